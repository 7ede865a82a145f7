#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>

namespace warpbook {

// A pipe has no size and cannot be read twice, so it is held in memory, up to this much.
inline constexpr std::size_t max_piped_bytes = std::size_t{2} << 30;

// Bytes of a known length, from a file or from memory, that can be read in any order. Knowing the
// length lets a decoder refuse a small file that claims a huge picture before it allocates.
class InputFile {
public:
    // Throws InputError if the path is missing, unreadable, a directory or a device.
    explicit InputFile(const std::string& path);

    // Bytes that are already in memory. `name` is for messages.
    InputFile(std::string name, std::string bytes);

    [[nodiscard]] std::uint64_t size() const { return size_; }

    // These throw InputError if the file ends too soon.
    void require(std::uint64_t offset, std::uint64_t count) const;
    void read(std::uint64_t offset, void* bytes, std::size_t count);
    [[nodiscard]] std::string read(std::uint64_t offset, std::size_t count);

    // Throws InputError if there are more than `max_bytes`.
    [[nodiscard]] std::string read_all(std::size_t max_bytes);

    // Throws an InputError that names the file: "cannot read 'a.png': CAUSE".
    [[noreturn]] void refuse(const std::string& cause) const;

private:
    struct Close {
        void operator()(std::FILE* stream) const { std::fclose(stream); }
    };

    void drain_pipe();

    std::string name_;
    std::unique_ptr<std::FILE, Close> stream_;  // null when the bytes are in memory_
    std::string memory_;
    std::uint64_t size_ = 0;
    std::uint64_t position_ = 0;
};

// The run remembers its inputs, so that no output replaces one (see output_file.hpp). An InputFile
// notes itself; call this for a file that will be read only later.
void note_input(const std::string& path);

// The name under which the run read this file, through whichever links; or "" if it is no input.
[[nodiscard]] std::string input_at(const std::string& path);

enum class ByteOrder { little, big };

// The unsigned integer stored in `count` bytes, at most four.
[[nodiscard]] std::uint32_t unpack(const char* bytes, int count, ByteOrder order);

}  // namespace warpbook
