#include "tests/exercise/lab.hpp"

#include <zip.h>

#include "common/exercise/problem.hpp"

using namespace warpbook;
using namespace warpbook::exercise;

namespace {

Call make_sevens(Extent /*size*/, Random& /*random*/) {
    return Call().output("out", std::vector<unsigned>{7}, {1});
}
const AddProblem sevens("test-sevens", make_sevens);

// No test may see the private exercises of the teacher who runs it.
[[maybe_unused]] const int hidden = unsetenv("WARPBOOK_EXERCISES");

}  // namespace

std::string zip_of(const Files& files) {
    const ScratchFolder folder;
    zip_t* zip = zip_open(folder.file("a.zip").c_str(), ZIP_CREATE, nullptr);
    for (const auto& [name, bytes] : files) {
        zip_file_add(zip, name.c_str(), zip_source_buffer(zip, bytes.data(), bytes.size(), 0), 0);
    }
    REQUIRE(zip_close(zip) == 0);
    return read_whole_file(folder.file("a.zip"));
}
