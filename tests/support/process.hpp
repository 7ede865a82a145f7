#pragma once

#include <string>
#include <vector>

#include "tools/shared/scratch_folder.hpp"

using warpbook::ScratchFolder;

// What a finished program left behind. A program killed by signal N has status 128 + N.
struct Finished {
    int status = 0;
    std::string out;
    std::string err;
};

// Runs a program, found on PATH if need be, without a shell. To change its environment or folder,
// run it through `env`: {"env", "-C", folder, "-u", "DISPLAY", "NAME=value", program, ...}.
Finished run_program(const std::vector<std::string>& arguments);

// Ends the test unless the program's status was 0, and then shows what it printed.
Finished succeeded(Finished run);

// The program must have had this status, and these words on stderr.
void check_ending(const Finished& run, int status, const std::string& words);

std::string read_whole_file(const std::string& path);
