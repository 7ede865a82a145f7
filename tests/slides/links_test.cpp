// A lesson leans on its links: to the glossary, to the source, and to its pictures.

#include <filesystem>
#include <sstream>

#include "tests/support/catch.hpp"
#include "tests/support/links.hpp"
#include "tests/support/process.hpp"

namespace fs = std::filesystem;

TEST_CASE("every link leads somewhere") {
    const Finished pages = run_program({"git", "-C", WARPBOOK_SOURCE_DIR, "ls-files", "*.md"});
    if (pages.out.empty() || !fs::exists(WARPBOOK_SOURCE_DIR "/.ci")) {
        return skip("this is not the course's own checkout, and may leave exercises out");
    }
    std::istringstream names(pages.out);
    for (std::string name; std::getline(names, name);) {
        if (name.starts_with("tests/")) continue;  // one deck there is faulty on purpose
        INFO(name);
        CHECK_THAT(broken_links(WARPBOOK_SOURCE_DIR "/" + name), Catch::Matchers::Equals(""));
    }
}

TEST_CASE("a broken link is noticed") {
    const ScratchFolder folder;
    folder.write("docs/words.md", "# Words\n### Grid-stride `loop`\n");
    CHECK(broken_links(folder.write(
              "page.md",
              "# Top\n[a](docs/words.md#grid-stride-loop) [b](#top) [c](gone.md)\n"
              "![d](docs/words.md#warp)\n```\nf[0](x)\n```\n")) == "gone.md\ndocs/words.md#warp\n");
}
