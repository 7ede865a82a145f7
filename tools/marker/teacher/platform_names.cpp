#include "tools/marker/teacher/platform_names.hpp"

#include <algorithm>
#include <string_view>
#include <vector>

#include "common/io/text.hpp"

namespace warpbook::exercise {
namespace {

using Platform = PlatformName::Platform;

// All three platforms join their fields with underscores, which a field may also hold.
class Fields {
public:
    explicit Fields(std::string_view name) {
        for (std::size_t start = 0; start <= name.size();) {
            const std::size_t end = std::min(name.find('_', start), name.size());
            fields_.emplace_back(name.substr(start, end - start));
            start = end + 1;
        }
    }

    [[nodiscard]] std::size_t size() const { return fields_.size(); }
    std::string operator[](std::size_t i) const { return i < size() ? fields_[i] : ""; }

    [[nodiscard]] bool is_number(std::size_t i, std::size_t least_digits = 1) const {
        const std::string field = (*this)[i];
        return field.size() >= least_digits && field.find_first_not_of("0123456789") == field.npos;
    }

    [[nodiscard]] std::string joined(std::size_t first, std::size_t end = SIZE_MAX) const {
        std::string text;
        for (std::size_t i = first; i < std::min(end, size()); ++i) {
            text.append(i > first ? "_" : "").append(fields_[i]);
        }
        return text;
    }

private:
    std::vector<std::string> fields_;
};

// Full Name_ID_assignsubmission_file, which is a folder or the start of a file's name.
std::optional<PlatformName> moodle(const Fields& fields) {
    for (std::size_t i = 2; i < fields.size(); ++i) {
        if (fields[i] != "assignsubmission" || !fields.is_number(i - 1)) continue;
        return PlatformName{.platform = Platform::moodle,
                            .student = fields.joined(0, i),
                            .name = fields.joined(0, i - 1),
                            .id = fields[i - 1],
                            .original = fields.joined(i + 2)};
    }
    return std::nullopt;
}

// Title_USERNAME_attempt_TIME_original. The word "attempt" is in the teacher's language.
std::optional<PlatformName> blackboard(const Fields& fields) {
    for (std::size_t i = 2; i < fields.size(); ++i) {
        const std::string time = fields[i].substr(0, fields[i].find('.'));
        std::string shape = time;
        std::ranges::replace_if(shape, [](char c) { return c >= '0' && c <= '9'; }, '9');
        const bool is_time = shape == "9999-99-99-99-99-99" && i > 2;
        if (!is_time && !(fields[i - 1] == "attempt" && shape.starts_with("9999-"))) continue;
        return PlatformName{.platform = Platform::blackboard,
                            .student = fields.joined(0, i - 1),
                            .id = fields[i - 2],
                            .serial = time,
                            .original = fields.joined(i + 1)};
    }
    return std::nullopt;
}

// lastfirst_[LATE_]USERID_FILEID_original, or [LATE_]anon_ID_FILEID_original. Text that was typed
// into the page has text.html or link.html after the ID.
std::optional<PlatformName> canvas(const Fields& fields) {
    const std::size_t after_late = fields[0] == "LATE" ? 1 : 0;
    const bool anonymous = fields[after_late] == "anon";
    for (std::size_t i = 1; i + 1 < fields.size(); ++i) {
        const bool is_id = anonymous ? i == after_late + 1 : fields.is_number(i);
        const bool is_file = fields.is_number(i + 1, anonymous ? 1 : 4) && i + 2 < fields.size();
        const bool is_typed =
            fields.joined(i + 1) == "text.html" || fields.joined(i + 1) == "link.html";
        if (!is_id || !(is_file || is_typed)) continue;

        const bool late_follows = i > 1 && lower_case(fields[i - 1]) == "late";
        const std::string name =
            fields.joined(anonymous ? after_late : 0, late_follows ? i - 1 : i);
        // Padded, so that numbers compare as text does.
        const std::string number = std::string(20, '0') + fields[i + 1];
        return PlatformName{.student = name + "_" + fields[i],
                            .name = anonymous ? "" : name,
                            .id = fields[i],
                            .late = late_follows || after_late > 0 ? "yes" : "no",
                            .serial = is_file ? number.substr(number.size() - 20) : "",
                            .original = fields.joined(is_file ? i + 2 : i + 1)};
    }
    return std::nullopt;
}

}  // namespace

std::optional<PlatformName> read_platform_name(const std::string& name) {
    constexpr std::size_t longest_name = 1024;  // a zip's may be far longer than any platform's
    if (name.size() > longest_name) return std::nullopt;
    const Fields fields(name);
    // Canvas's pattern comes last, because the others' titles and numbers can look like it.
    for (const auto read : {moodle, blackboard, canvas}) {
        if (std::optional<PlatformName> found = read(fields)) return found;
    }
    return std::nullopt;
}

}  // namespace warpbook::exercise
