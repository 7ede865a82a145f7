#include "tools/marker/zip_file.hpp"

#include <sys/stat.h>
#include <zip.h>

#include <filesystem>
#include <memory>

#include "common/base/error.hpp"
#include "common/io/output_file.hpp"
#include "tools/marker/files.hpp"
#include "tools/shared/scratch_folder.hpp"

namespace warpbook::exercise {
namespace {

using OpenZip = std::unique_ptr<zip_t, decltype(&zip_discard)>;

void pack(const std::string& folder, const std::string& zip_file) {
    OpenZip zip(zip_open(zip_file.c_str(), ZIP_CREATE, nullptr), zip_discard);
    if (!zip) throw Failure("cannot make " + zip_file);
    const auto fail = [&] { throw Failure("cannot write the zip: {}", zip_strerror(zip.get())); };
    for (const std::string& name : files_under(folder)) {
        const std::filesystem::path file = std::filesystem::path(folder) / name;
        zip_source_t* source = zip_source_file(zip.get(), file.c_str(), 0, -1);
        const zip_int64_t index = zip_file_add(zip.get(), name.c_str(), source, ZIP_FL_ENC_UTF_8);
        // Scripts must stay executable.
        const auto mode = static_cast<zip_uint32_t>(status(file).permissions()) | S_IFREG;
        if (index < 0 || zip_file_set_external_attributes(zip.get(), index, 0, ZIP_OPSYS_UNIX,
                                                          mode << 16) != 0) {
            fail();
        }
    }
    zip_t* const written = zip.release();  // zip_close frees it, unless it fails
    if (zip_close(written) != 0) {
        zip.reset(written);
        fail();
    }
}

}  // namespace

void write_zip(const std::string& folder, const std::string& zip_file) {
    OutputFile output(zip_file);
    const ScratchFolder scratch;
    pack(folder, scratch.file("packed.zip"));
    output.write(scratch.read("packed.zip"));
    output.commit();
}

std::vector<std::string> paths_in_zip(const std::string& zip_file) {
    const OpenZip zip(zip_open(zip_file.c_str(), ZIP_RDONLY, nullptr), zip_discard);
    std::vector<std::string> paths;
    for (zip_int64_t i = 0; zip && i < zip_get_num_entries(zip.get(), 0); ++i) {
        const char* path = zip_get_name(zip.get(), i, ZIP_FL_ENC_GUESS);
        paths.emplace_back(path != nullptr ? path : "");
    }
    return paths;
}

}  // namespace warpbook::exercise
