#pragma once

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

inline Finished run_warpsim(const std::string& setting, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"env", setting, WARPBOOK_BIN_DIR "/warpsim"});
    return run_program(arguments);
}

inline const std::string translated = "WARPSIM_CLANG=off";

// Repeats the test: with the translator, and with clang where there is one.
#if HAS_CLANG
#define BOTH_WAYS GENERATE(as<std::string>(), translated, "WITH_CLANG=1")
#else
#define BOTH_WAYS translated
#endif
