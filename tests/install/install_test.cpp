// Installs this build, moves the installation, and uses it with the checkout and the build hidden.

#include <cstdio>

#include "common/cuda/device.hpp"
#include "tests/display/virtual_screen.hpp"
#include "tests/support/catch.hpp"

namespace {

using Words = std::vector<std::string>;

constexpr const char* example = WARPBOOK_SOURCE_DIR "/tests/install/example";

std::string example_file(const std::string& name) {
    return read_whole_file(example + ("/" + name));
}

Words hidden(const Words& command) {
    Words words = {"bwrap", "--dev-bind", "/", "/", "--die-with-parent"};
    words.insert(words.end(), {"--tmpfs", WARPBOOK_SOURCE_DIR, "--tmpfs", WARPBOOK_BUILD_DIR});
    words.insert(words.end(), command.begin(), command.end());
    return words;
}

// It does not work in some containers. There the tests run with the checkout in sight.
const Finished& trial_of_bubblewrap() {
    static const Finished trial = run_program(hidden({"true"}));
    return trial;
}

Words hidden_if_possible(const Words& command) {
    return trial_of_bubblewrap().status == 0 ? hidden(command) : command;
}

class Installation {
public:
    explicit Installation(const Words& components = {"warpsim", "course"}) {
        const std::string first = folder.file("first");
        // By component, which leaves the build's install_manifest.txt alone.
        for (const std::string& component : components) {
            succeeded(run_program({"sh", "-c", "umask 022 && exec env -u DESTDIR \"$@\"", "sh",
                                   WARPBOOK_CMAKE, "--install", WARPBOOK_BUILD_DIR, "--prefix",
                                   first, "--component", component}));
        }
        REQUIRE(std::rename(first.c_str(), prefix.c_str()) == 0);
    }

    [[nodiscard]] std::string program(const std::string& name) const {
        return prefix + "/bin/" + name;
    }

    // Runs a command in `folder`, and returns all that it printed.
    std::string run(Words command, int status = 0) {
        command.insert(command.begin(), {"env", "-C", folder.path()});
        const Finished finished = run_program(hidden_if_possible(command));
        std::string text = finished.out + finished.err;
        INFO(text);
        REQUIRE(finished.status == status);
        check_no_build_paths(text);
        return text;
    }

    static void check_no_build_paths(const std::string& text) {
        CHECK_THAT(text, !mentions(WARPBOOK_SOURCE_DIR "/"));
        CHECK_THAT(text, !mentions(WARPBOOK_BUILD_DIR "/"));
    }

    ScratchFolder folder;
    std::string prefix = folder.file("moved prefix");
};

}  // namespace

TEST_CASE("these tests cannot see the checkout or the build folder") {
    if (trial_of_bubblewrap().status != 0) {
        return skip("bubblewrap does not work here: " + trial_of_bubblewrap().err);
    }
    for (const char* file : {WARPBOOK_SOURCE_DIR "/course", WARPBOOK_BIN_DIR "/warpsim"}) {
        succeeded(run_program({"test", "-e", file}));
        CHECK(run_program(hidden({"test", "-e", file})).status == 1);
    }
}

TEST_CASE("every user may read an installation and run its programs") {
    Installation here;
    CHECK(here.run({"find", here.prefix, "-mindepth", "1", "!", "-perm", "-o=r", "-o", "-perm",
                    "-u=x", "!", "-perm", "-o=x"})
              .empty());
    CHECK_THAT(read_whole_file(here.prefix + "/share/doc/warpbook/copyright"), mentions("MIT"));
    // This asks the program of each chapter.
    CHECK_THAT(here.run({here.program("warpbook-bench"), "--list"}), mentions("heat"));
}

TEST_CASE("installed programs show the recorded figures") {
    if (!warpbook::on_simulator) {
        return skip("a build for the GPU measures instead");
    }
    Installation here;
    CHECK_THAT(here.run({here.program("warpbook-heat"), "--bench"}), mentions("H100"));
    CHECK_THAT(here.run({here.program("warpbook-bench")}), mentions("H100"));
}

TEST_CASE("an installed demo opens its window") {
    SKIP_IF_ANY(why_no_virtual_screen());
    Installation here;
    const std::string heat = here.program("warpbook-heat");
    here.run({heat, "--size", "96x64", "--output", "heat.png"});
    const Picture expected = warpbook::read_colour_image(here.folder.file("heat.png"));
    const VirtualScreen screen({640, 800});
    BackgroundProgram demo =
        screen.start(hidden_if_possible({heat, "--size", "96x64", "--paused"}));
    const auto is_shown = [&] {
        bool shown = false;
        for (int zoom = 1; zoom <= 8; ++zoom) {
            shown = shown || screen.shows(expected, zoom);
        }
        return shown;
    };
    CHECK(eventually([&] { return is_shown() || !demo.running(); }));
    INFO(demo.err());
    CHECK(demo.running());
}

TEST_CASE("an installed --explain quotes the installed kernels") {
    if (!WARPBOOK_TRACES) {
        return skip("this build has no traced programs");
    }
    Installation here;
    for (const std::string chapter : {"raytrace", "heat", "histogram", "banks", "stencil"}) {
        Words command = {here.program("warpbook-" + chapter), "--explain", "--json", "trace.json"};
        if (chapter != "banks") {
            command.insert(command.end(), {"--size", "16x8"});
        }
        here.run(command);
        const std::string json = read_whole_file(here.folder.file("trace.json"));
        CHECK_THAT(json, mentions("moved prefix/share/warpbook/chapters/"));
        Installation::check_no_build_paths(json);
    }
    CHECK_THAT(here.run({here.program("warpbook-banks"), "--problem", "transpose", "--variant",
                         "tile", "--explain", "--html", "tile.html"}),
               mentions("tile[lane][column]"));
    const std::string page = read_whole_file(here.folder.file("tile.html"));
    CHECK_THAT(page, mentions("tile[lane][column]"));
    Installation::check_no_build_paths(page);
}

TEST_CASE("without its traced program an installed --explain says how to get it") {
    Installation here({"course"});
    here.run({"rm", "-rf", here.prefix + "/libexec"});
    CHECK_THAT(here.run({here.program("warpbook-heat"), "--explain"}, 1),
               mentions("-DWARPBOOK_EXPLAIN=ON"));
}

TEST_CASE("an installed warpsim runs and traces a user's file") {
    Installation here({"warpsim"});
    std::string source = example_file("reverse.cu");
    here.folder.write("right.cu", source);
    here.run({"ln", "-s", here.program("warpsim"), "link"});
    CHECK(here.run({"./link", "run", "right.cu"}) == "reversed\n");
    here.run({"ln", "-s", here.program("warpsim-nvcc"), "nvcc"});
    CHECK(here.run({"./nvcc", "-run", "right.cu"}) == "reversed\n");
    if (!WARPSIM_TRACES) {
        return skip("this warpsim cannot trace");
    }
    const std::string barrier = "__syncthreads();";
    here.folder.write("racy.cu", source.erase(source.find(barrier), barrier.size()));
    const std::string report = here.run({here.program("warpsim"), "trace", "racy.cu"}, 1);
    CHECK_THAT(report, mentions("racy.cu:9") && mentions("race"));
    CHECK_THAT(report, mentions("tile[count - 1 - threadIdx.x]"));
}

TEST_CASE("another project finds warpsim and tests its kernel") {
    const std::string manual = read_whole_file(WARPBOOK_SOURCE_DIR "/docs/warpsim.md");
    Installation here({"warpsim"});
    for (const std::string name : {"CMakeLists.txt", "reverse.cu"}) {
        CHECK_THAT(manual, mentions(example_file(name)));
        here.folder.write("my project/" + name, example_file(name));
    }
    if (!WARPSIM_TRACES) {
        return skip("this warpsim cannot trace");
    }
    here.run({WARPBOOK_CMAKE, "-S", "my project", "-B", "my build", "-G", WARPBOOK_GENERATOR,
              "-DCMAKE_PREFIX_PATH=" + here.prefix + ";" WARPBOOK_BOOST_DIR});
    here.run({WARPBOOK_CMAKE, "--build", "my build"});
    const std::string log = here.run({WARPBOOK_CTEST, "--test-dir", "my build", "--verbose"});
    // run() has checked CTest's exit status. Its own wording changes between releases.
    CHECK_THAT(log, mentions("1: reversed") && mentions("2: reversed"));
    CHECK_THAT(log, mentions("reverse.cu:"));  // the trace's report
}

TEST_CASE("a build for this processor alone is not packaged") {
    if (WARPBOOK_PORTABLE) {
        return skip("this build is portable");
    }
    const ScratchFolder folder;
    const std::string config = WARPBOOK_BUILD_DIR "/CPackConfig.cmake";
    const Finished run = run_program({WARPBOOK_CPACK, "--config", config, "-B", folder.path()});
    CHECK(run.status != 0);
    CHECK_THAT(run.err, mentions("-DWARPBOOK_PORTABLE=ON"));
}
