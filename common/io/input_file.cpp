#include "common/io/input_file.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstring>
#include <map>
#include <mutex>
#include <optional>
#include <utility>

#include "common/base/error.hpp"

namespace warpbook {
namespace {

// Every name of a file, hard links included, leads to the same pair of numbers.
using Identity = std::pair<dev_t, ino_t>;

std::mutex inputs_mutex;
std::map<Identity, std::string> inputs;

// Empty for a pipe or a terminal, which has nothing to lose.
std::optional<Identity> identity_of(const std::string& path) {
    struct stat status = {};
    if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
    return Identity{status.st_dev, status.st_ino};
}

}  // namespace

void note_input(const std::string& path) {
    if (const auto identity = identity_of(path)) {
        const std::scoped_lock lock(inputs_mutex);
        inputs[*identity] = path;
    }
}

std::string input_at(const std::string& path) {
    const auto identity = identity_of(path);
    const std::scoped_lock lock(inputs_mutex);
    const auto input = identity ? inputs.find(*identity) : inputs.end();
    // The numbers of a deleted input may have gone to a new file.
    return input != inputs.end() && identity_of(input->second) == identity ? input->second : "";
}

InputFile::InputFile(const std::string& path)
    : name_(path), stream_(std::fopen(path.c_str(), "rbe")) {
    struct stat status = {};
    if (!stream_ || fstat(fileno(stream_.get()), &status) != 0) refuse(std::strerror(errno));
    if (S_ISDIR(status.st_mode)) refuse("it is a directory");
    if (S_ISCHR(status.st_mode) || S_ISBLK(status.st_mode)) refuse("it is a device, not a file");
    size_ = status.st_size;
    if (!S_ISREG(status.st_mode)) drain_pipe();
    note_input(path);
}

InputFile::InputFile(std::string name, std::string bytes)
    : name_(std::move(name)), memory_(std::move(bytes)), size_(memory_.size()) {}

void InputFile::drain_pipe() {
    std::string piece(std::size_t{1} << 16, '\0');
    while (!std::feof(stream_.get())) {
        const std::size_t count = std::fread(piece.data(), 1, piece.size(), stream_.get());
        if (std::ferror(stream_.get())) refuse(std::strerror(errno));
        if (memory_.size() + count > max_piped_bytes) {
            refuse(fmt::format("a pipe may bring at most {} GiB; save it to a file first",
                               max_piped_bytes >> 30));
        }
        memory_.append(piece, 0, count);
    }
    stream_.reset();
    size_ = memory_.size();
}

void InputFile::require(std::uint64_t offset, std::uint64_t count) const {
    if (offset > size_ || count > size_ - offset) {
        refuse(fmt::format("it is truncated: it has {} bytes and needs at least {}", size_,
                           offset + count));
    }
}

void InputFile::read(std::uint64_t offset, void* bytes, std::size_t count) {
    require(offset, count);
    if (count == 0) return;
    if (!stream_) {
        std::memcpy(bytes, memory_.data() + offset, count);
        return;
    }
    if (offset != position_ && fseeko(stream_.get(), offset, SEEK_SET) != 0) {
        refuse(std::strerror(errno));
    }
    if (std::fread(bytes, 1, count, stream_.get()) != count) {
        refuse(std::ferror(stream_.get()) ? std::strerror(errno) : "it shrank while being read");
    }
    position_ = offset + count;
}

std::string InputFile::read(std::uint64_t offset, std::size_t count) {
    require(offset, count);
    std::string bytes(count, '\0');
    read(offset, bytes.data(), count);
    return bytes;
}

std::string InputFile::read_all(std::size_t max_bytes) {
    if (size_ > max_bytes) {
        refuse(
            fmt::format("it is too large: the limit is {} bytes, and it has {}", max_bytes, size_));
    }
    return read(0, size_);
}

void InputFile::refuse(const std::string& cause) const {
    throw InputError("cannot read '{}': {}", name_, cause);
}

std::uint32_t unpack(const char* bytes, int count, ByteOrder order) {
    std::uint32_t value = 0;
    for (int i = 0; i < count; ++i) {
        const int index = order == ByteOrder::big ? i : count - 1 - i;
        value = value << 8 | static_cast<unsigned char>(bytes[index]);
    }
    return value;
}

}  // namespace warpbook
