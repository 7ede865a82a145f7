#pragma once

#include <cstddef>
#include <cstdio>
#include <string>
#include <string_view>

namespace warpbook {

// A new result may replace neither a file that the run reads nor a source file. An update may: it
// is the next version of the very file that it replaces, as progress.json is after a check.
enum class Writing { result, update };

// A file that appears whole or not at all. Bytes go to a temporary name beside the target, and
// commit() renames it. Without a commit, nothing is left behind and an older file stays intact.
//
// A symbolic link is followed, and a replaced file keeps its permissions. What cannot be replaced
// (a pipe, a terminal, /dev/stdout) is written directly.
class OutputFile {
public:
    // Throws InputError if the path cannot be written, or must not be.
    explicit OutputFile(const std::string& path, Writing writing = Writing::result);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    // These throw Failure, on a full disk for example.
    void write(const void* bytes, std::size_t count);
    void write(std::string_view text) { write(text.data(), text.size()); }
    void commit();

private:
    void require_open() const;
    void discard();
    [[noreturn]] void fail();

    std::string path_;       // as the user spelled it, for messages
    std::string target_;     // with links followed; empty when the path is written directly
    std::string temporary_;  // empty while the new file has no name
    std::FILE* stream_ = nullptr;
};

// An OutputFile for text that is already in memory.
void write_text_file(const std::string& path, std::string_view text,
                     Writing writing = Writing::result);

// Throws the InputError that OutputFile would, without touching the path. Call it before a long
// run, so that a mistyped folder does not cost the result.
void require_writable(const std::string& path, Writing writing = Writing::result);

// Whether the path is a pipe, a terminal, or an open descriptor such as /dev/stdout.
[[nodiscard]] bool is_stream(const std::string& path);

[[nodiscard]] bool is_same_file(const std::string& one, const std::string& other);

// ".png" for "out/Plate.PNG"; empty when the name has no extension.
[[nodiscard]] std::string extension_of(const std::string& path);

}  // namespace warpbook
