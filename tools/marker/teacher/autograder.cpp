#include <fmt/core.h>
#include <sys/stat.h>
#include <zip.h>

#include <filesystem>
#include <memory>

#include "common/base/error.hpp"
#include "common/io/input_file.hpp"
#include "common/io/output_file.hpp"
#include "tools/marker/commands.hpp"
#include "tools/marker/teacher/course_copy.hpp"
#include "tools/shared/scratch_folder.hpp"

namespace warpbook::exercise {
namespace {

namespace fs = std::filesystem;

void zip_contents(const std::string& folder, const std::string& zip_file) {
    std::unique_ptr<zip_t, decltype(&zip_discard)> zip(
        zip_open(zip_file.c_str(), ZIP_CREATE, nullptr), zip_discard);
    if (!zip) throw Failure("cannot make " + zip_file);
    const auto fail = [&] { throw Failure("cannot write the zip: {}", zip_strerror(zip.get())); };
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (!entry.is_regular_file()) continue;
        const std::string name = entry.path().lexically_relative(folder);
        zip_source_t* source = zip_source_file(zip.get(), entry.path().c_str(), 0, -1);
        const zip_int64_t index = zip_file_add(zip.get(), name.c_str(), source, ZIP_FL_ENC_UTF_8);
        // The scripts must stay executable.
        const auto mode = static_cast<zip_uint32_t>(entry.status().permissions()) | S_IFREG;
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

// `grade --gradescope submissions.zip` is an easy slip, and would cost the class its work.
void require_no_other_zip(const std::string& zip_file) {
    std::error_code error;
    if (!fs::is_regular_file(zip_file, error) || fs::is_empty(zip_file, error)) return;
    const std::unique_ptr<zip_t, decltype(&zip_discard)> zip(
        zip_open(zip_file.c_str(), ZIP_RDONLY, nullptr), zip_discard);
    if (!zip || zip_name_locate(zip.get(), "exercises.txt", 0) < 0) {
        throw InputError(
            "cannot write '{}': it exists, and is not an earlier autograder; choose another name",
            zip_file);
    }
}

}  // namespace

int write_autograder(const std::string& root, const std::string& zip_file,
                     const std::vector<std::string>& names) {
    const std::vector<Exercise> exercises = choose_exercises(root, names);
    require_no_other_zip(zip_file);
    OutputFile output(zip_file);

    const ScratchFolder staging;
    const std::string source = staging.path() + "/source";
    copy_course(root, exercises, CopyFor::marking, source + "/warpbook");
    for (const char* script : {"/setup.sh", "/run_autograder"}) {
        fs::copy_file(root + "/tools/marker/teacher/gradescope" + script, source + script);
        fs::permissions(source + script, static_cast<fs::perms>(0755));
    }
    std::string list;
    int points = 0;
    for (const Exercise& exercise : exercises) {
        list += exercise.name + "\n";
        points += exercise.rubric.max_points();
    }
    write_text_file(source + "/exercises.txt", list);

    zip_contents(source, staging.path() + "/autograder.zip");
    InputFile zip(staging.path() + "/autograder.zip");
    output.write(zip.read(0, zip.size()));
    output.commit();
    fmt::print(
        "Wrote {}, which marks {} exercise{}. Set the assignment's autograder points to {}.\n",
        zip_file, exercises.size(), exercises.size() == 1 ? "" : "s", points);
    return 0;
}

}  // namespace warpbook::exercise
