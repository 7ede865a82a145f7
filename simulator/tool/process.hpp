#pragma once

// Running compilers and programs, and the folder that their files go in.

#include <string>
#include <vector>

namespace warpsim {

using Command = std::vector<std::string>;

inline Command operator+(Command command, const Command& more) {
    command.insert(command.end(), more.begin(), more.end());
    return command;
}

class TemporaryFolder {
public:
    TemporaryFolder();
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    [[nodiscard]] std::string file(const std::string& name) const { return path_ + "/" + name; }

    // Returns the path of the file.
    [[nodiscard]] std::string write(const std::string& name, const std::string& text) const;

private:
    std::string path_;
};

// From now on Ctrl-C or a kill ends the children, and leaves warpsim the time to remove its
// folders.
void pass_on_interruptions();

// Runs a command without a shell. A signal N that ends it gives status 128 + N.
int execute(const Command& command);

struct Outcome {
    bool succeeded = true;
    std::string output;  // All that the commands wrote, one command after the other.
};

// Runs one or two commands side by side.
Outcome capture(const std::vector<Command>& commands);

// Prints compilers' messages in the user's terms. Throws InputError if they did not succeed.
void report_compilation(const Outcome& outcome);

inline void compile(const std::vector<Command>& commands) {
    report_compilation(capture(commands));
}

}  // namespace warpsim
