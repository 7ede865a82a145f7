#include "tools/shared/json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "common/io/text.hpp"

namespace warpbook {
namespace {

// nlohmann-json gives every value a line. This joins the lines of each list or object that holds no
// other. A line break in a string is written as \n, so every real one belongs to the layout.
std::string with_innermost_joined(const std::string& spread) {
    std::string text;
    std::string joined;             // the innermost so far, on one line
    std::size_t start = text.npos;  // where its items begin in `text`
    for (const std::string& line : split_list(spread, '\n')) {
        const std::string words = line.substr(line.find_first_not_of(' '));
        text.append(line) += '\n';
        if (line.ends_with('[') || line.ends_with('{')) {
            start = text.size() - 1;
            joined.clear();
        } else if (words[0] != ']' && words[0] != '}') {
            joined.append(joined.empty() ? "" : " ").append(words);
        } else if (start != text.npos) {
            text.erase(std::exchange(start, text.npos)).append(joined).append(words) += '\n';
        }
    }
    return text;
}

}  // namespace

Json::Json() : value_(std::make_shared<nlohmann::json>()) {}

Json::Json(double number) : Json() {
    const bool whole = number == std::floor(number) && std::abs(number) < 1e18;
    *value_ = whole ? nlohmann::json(static_cast<std::int64_t>(number)) : nlohmann::json(number);
}

Json::Json(bool flag) : Json() {
    *value_ = flag;
}

Json::Json(const std::string& text) : Json() {
    *value_ = text;
}

Json Json::list(const std::vector<Json>& items) {
    Json list;
    *list.value_ = nlohmann::json::array();
    for (const Json& item : items) list.value_->push_back(*item.value_);
    return list;
}

Json Json::texts(const std::vector<std::string>& items) {
    return list({items.begin(), items.end()});
}

Json Json::object(std::initializer_list<std::pair<const char*, Json>> fields) {
    Json object;
    *object.value_ = nlohmann::json::object();
    for (const auto& [key, value] : fields) object.set(key, value);
    return object;
}

Json Json::read(const std::string& path) {
    return parse(read_text_file(path, max_json_bytes), path);
}

Json Json::parse(const std::string& text, const std::string& name) {
    try {
        Json document;
        *document.value_ = nlohmann::json::parse(text);
        document.file_ = name;
        return document;
    } catch (const nlohmann::json::exception& error) {
        const std::string message = error.what();  // begins with the library's "[code] "
        throw InputError("{} is not JSON: {}", name, message.substr(message.find("] ") + 2, 200));
    }
}

void Json::refuse(const std::string& complaint) const {
    throw InputError("{}: {} {}", file_, field_.empty() ? "the file" : field_, complaint);
}

void Json::require_object() const {
    if (!value_->is_object()) refuse("must be an object, in { }");
}

Json Json::part(nlohmann::json& value, std::string field) const {
    Json part = *this;
    part.value_ = {value_, &value};
    part.field_ = std::move(field);
    return part;
}

bool Json::has(const std::string& key) const {
    require_object();
    const auto found = value_->find(key);
    return found != value_->end() && !found->is_null();
}

Json Json::operator[](const std::string& key) const {
    if (!has(key)) refuse(fmt::format("lacks \"{}\"", key));
    return part(value_->at(key), field_.empty() ? key : field_ + "." + key);
}

std::vector<Json> Json::items() const {
    if (!value_->is_array()) refuse("must be a list, in [ ]");
    std::vector<Json> items;
    for (nlohmann::json& item : *value_) {
        items.push_back(part(item, fmt::format("{}[{}]", field_, items.size())));
    }
    return items;
}

std::vector<std::string> Json::keys() const {
    require_object();
    std::vector<std::string> keys;
    for (const auto& item : value_->items()) keys.push_back(item.key());
    return keys;
}

bool Json::is_null() const {
    return value_->is_null();
}

bool Json::is_number() const {
    return value_->is_number();
}

std::string Json::text() const {
    if (!value_->is_string()) refuse("must be text, in quotes");
    return value_->get<std::string>();
}

double Json::number() const {
    if (!value_->is_number()) refuse("must be a number");
    return value_->get<double>();
}

int Json::integer(int least, int most) const {
    const double value = number();
    if (value < least || value > most || value != static_cast<int>(value)) {
        refuse(fmt::format("must be a whole number from {} to {}", least, most));
    }
    return static_cast<int>(value);
}

bool Json::flag() const {
    if (!value_->is_boolean()) refuse("must be true or false");
    return value_->get<bool>();
}

int Json::one_of(const std::vector<std::string>& choices) const {
    const auto found = std::ranges::find(choices, text());
    if (found == choices.end()) {
        refuse(
            fmt::format("is {}; it must be one of: {}", quoted_excerpt(text()), listed(choices)));
    }
    return static_cast<int>(found - choices.begin());
}

void Json::allow_only(std::initializer_list<std::string_view> known) const {
    for (const std::string& key : keys()) {
        if (std::ranges::find(known, key) == known.end()) {
            refuse("has an unknown field, " + quoted_excerpt(key));
        }
    }
}

void Json::set(const std::string& key, const Json& value) {
    require_object();
    (*value_)[key] = *value.value_;
}

void Json::erase(const std::string& key) {
    require_object();
    value_->erase(key);
}

std::string Json::written() const {
    return with_innermost_joined(
        value_->dump(1, ' ', false, nlohmann::json::error_handler_t::replace));
}

}  // namespace warpbook
