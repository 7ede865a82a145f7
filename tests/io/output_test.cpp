#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>

#include "common/base/error.hpp"
#include "common/io/input_file.hpp"
#include "common/io/output_file.hpp"
#include "common/io/png_writer.hpp"
#include "common/io/progress.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

using namespace warpbook;
namespace fs = std::filesystem;

namespace {

long count_files(const ScratchFolder& folder) {
    return std::distance(fs::directory_iterator(folder.path()), fs::directory_iterator());
}

// While it lives, writes past 1000 bytes fail as they would on a full disk.
class SmallDisk {
public:
    SmallDisk() : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit small{1000, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &small);
    }
    ~SmallDisk() {
        setrlimit(RLIMIT_FSIZE, &before_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    rlimit before_{};
    void (*handler_)(int);
};

// What a job that takes 0.8 seconds draws when its stderr is `descriptor`.
void run_job_with_stderr(int descriptor) {
    const int saved = dup(STDERR_FILENO);
    dup2(descriptor, STDERR_FILENO);
    {
        Progress progress("job", 80);
        for (int step = 0; step < 80; ++step) {
            progress.advance(step);
            usleep(10000);
        }
    }
    dup2(saved, STDERR_FILENO);
    close(saved);
}

}  // namespace

TEST_CASE("an output replaces the old file only on commit") {
    const ScratchFolder folder;
    const std::string path = folder.write(std::string(255, 'a'), "old");
    OutputFile(path).write("abandoned");
    CHECK(read_whole_file(path) == "old");
    CHECK(count_files(folder) == 1);
    write_text_file(path, "new");
    CHECK(read_whole_file(path) == "new");
    CHECK(count_files(folder) == 1);
}

TEST_CASE("a full disk is reported and costs nothing") {
    const ScratchFolder folder;
    const std::string path = folder.write("result", "old");
    std::vector<std::uint8_t> noise(256 * 256);
    for (std::size_t i = 0; i < noise.size(); ++i) noise[i] = i * i * i % 65521;
    const auto on_small_disk = [](auto write) {
        const SmallDisk disk;
        write();
    };
    CHECK_THROWS_AS(on_small_disk([&] { write_text_file(path, std::string(2000, 'x')); }), Failure);
    CHECK_THROWS_WITH(on_small_disk([&] { write_png(path, {256, 256}, 1, noise.data()); }),
                      mentions("result': File too large"));
    CHECK(read_whole_file(path) == "old");
    CHECK(count_files(folder) == 1);
}

TEST_CASE("an output follows links and keeps permissions") {
    const ScratchFolder folder;
    const std::string link = folder.file("link");
    fs::create_symlink("real", link);
    write_text_file(link, "first");
    fs::permissions(link, fs::perms(0660));
    write_text_file(link, "second");
    CHECK(fs::is_symlink(link));
    CHECK(read_whole_file(folder.file("real")) == "second");
    CHECK(fs::status(link).permissions() == fs::perms(0660));
}

TEST_CASE("pipes and open descriptors are written, not replaced") {
    const ScratchFolder folder;
    const int log = open(folder.write("log", "before ").c_str(), O_WRONLY | O_APPEND);
    write_text_file("/dev/fd/" + std::to_string(log), "after");
    close(log);
    CHECK(read_whole_file(folder.file("log")) == "before after");

    REQUIRE(mkfifo(folder.file("pipe").c_str(), 0600) == 0);
    const int reader = open(folder.file("pipe").c_str(), O_RDONLY | O_NONBLOCK);
    write_text_file(folder.file("pipe"), "abc");
    char bytes[8];
    CHECK(read(reader, bytes, sizeof bytes) == 3);
    close(reader);
}

TEST_CASE("an unwritable path is refused before the work") {
    const ScratchFolder folder;
    require_writable(folder.file("fine.png"));
    CHECK(count_files(folder) == 0);
    CHECK_THROWS_WITH(require_writable(folder.file("no/a.png")), mentions("does not exist"));
    CHECK_THROWS_WITH(require_writable(folder.file("no/")), mentions("does not exist"));
    CHECK_THROWS_WITH(require_writable(folder.path()), mentions("is a directory"));
    CHECK_THROWS_AS(require_writable(folder.write("file", "") + "/a.png"), InputError);
    CHECK_THROWS_AS(require_writable(""), InputError);
}

TEST_CASE("a read-only file is not replaced") {
    if (geteuid() == 0) return skip("root may write to any file");
    const ScratchFolder folder;
    fs::permissions(folder.write("kept", "old"), fs::perms::owner_read);
    CHECK_THROWS_WITH(write_text_file(folder.file("kept"), "new"), mentions("Permission denied"));
}

TEST_CASE("an extension is lower case and belongs to the last name") {
    CHECK(extension_of("out/Plate.v2.PNG") == ".png");
    CHECK(extension_of("out.d/plate").empty());
}

TEST_CASE("a progress line tells the time left and fits the terminal") {
    CHECK(progress_line("heat", 0.25, 30, 0) == "heat  25%, 1 min 30 s left");
    CHECK(progress_line("heat", 0.5, 7260, 40) == "heat [#####-----]  50%, 2 h 1 min left");
    CHECK(progress_line("heat", 0, 1, 0) == "heat   0%");
    CHECK(progress_line("a long label", 0.5, 1, 10).size() == 10);
}

TEST_CASE("progress stays out of the log of a short job") {
    const ScratchFolder folder;
    const int log = open(folder.write("log", "").c_str(), O_WRONLY);
    run_job_with_stderr(log);
    close(log);
    CHECK(read_whole_file(folder.file("log")).empty());
}

TEST_CASE("progress draws on a terminal and then erases itself") {
    const int screen = posix_openpt(O_RDWR | O_NOCTTY);
    if (screen < 0 || unlockpt(screen) != 0) return skip("there is no pseudo-terminal");
    const int terminal = open(ptsname(screen), O_WRONLY | O_NOCTTY);
    setenv("TERM", "xterm", 1);
    run_job_with_stderr(terminal);
    close(terminal);
    std::string drawn;
    for (char letter = 0; read(screen, &letter, 1) == 1;) drawn += letter;
    close(screen);
    CHECK(drawn.starts_with("\rjob ["));
    CHECK(drawn.find("  0%") == std::string::npos);
    CHECK(drawn.ends_with("\r\x1b[K"));
}

TEST_CASE("no result replaces an input or a source file, under any of its names") {
    namespace fs = std::filesystem;
    const ScratchFolder folder;
    const std::string input = folder.write("in.csv", "input");
    const std::string source = folder.write("kernel.CU", "source");
    fs::create_symlink(input, folder.file("soft.csv"));
    fs::create_hard_link(input, folder.file("hard.csv"));
    fs::create_symlink(source, folder.file("report.json"));
    const InputFile opened(folder.file("soft.csv"));
    for (const char* name : {"in.csv", "./in.csv", "soft.csv", "hard.csv"}) {
        CHECK_THROWS_WITH(write_text_file(folder.file(name), ""),
                          mentions("would replace the input"));
    }
    for (const char* name : {"kernel.CU", "report.json", "new.hpp"}) {
        CHECK_THROWS_WITH(write_text_file(folder.file(name), ""), mentions("a source file"));
    }
    CHECK(read_whole_file(input) + read_whole_file(source) == "inputsource");
    write_text_file(input, "next", Writing::update);
    CHECK(read_whole_file(input) == "next");
}
