#pragma once

#include <initializer_list>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace warpbook {

inline constexpr std::size_t max_json_bytes = 64 << 20;

// A value in a JSON document. Asking for what it does not hold throws an InputError that names the
// file and the field: "rubric.json: goals[1].at_most must be a number". A copy refers to the same
// value, as a pointer does. nlohmann-json does the work, and is slow to compile, so only json.cpp
// includes it.
class Json {
public:
    Json();               // null
    Json(double number);  // NaN and infinity, which JSON lacks, are written as null
    Json(int number) : Json(static_cast<double>(number)) {}
    Json(bool flag);
    Json(const std::string& text);
    Json(const char* text) : Json(std::string(text)) {}
    static Json list(const std::vector<Json>& items);
    static Json texts(const std::vector<std::string>& items);
    static Json object(std::initializer_list<std::pair<const char*, Json>> fields = {});

    static Json read(const std::string& path);
    static Json parse(const std::string& text, const std::string& name);

    [[nodiscard]] bool has(const std::string& key) const;
    [[nodiscard]] Json operator[](const std::string& key) const;
    [[nodiscard]] std::vector<Json> items() const;
    [[nodiscard]] std::vector<std::string> keys() const;

    [[nodiscard]] bool is_null() const;
    [[nodiscard]] bool is_number() const;

    [[nodiscard]] std::string text() const;
    [[nodiscard]] double number() const;
    [[nodiscard]] int integer(int least, int most) const;
    [[nodiscard]] bool flag() const;

    // The place of this text among the choices.
    [[nodiscard]] int one_of(const std::vector<std::string>& choices) const;

    // Refuses any other key, so that a misspelt one is not ignored.
    void allow_only(std::initializer_list<std::string_view> known) const;

    [[noreturn]] void refuse(const std::string& complaint) const;

    // These change an object, and so the document that it is part of.
    void set(const std::string& key, const Json& value);
    void erase(const std::string& key);

    // The text of a file, with keys in alphabetical order. Each innermost list or object has a
    // line, so that a diff can be read. Bytes that are not UTF-8 become U+FFFD.
    [[nodiscard]] std::string written() const;

private:
    [[nodiscard]] Json part(nlohmann::json& value, std::string field) const;
    void require_object() const;

    std::shared_ptr<nlohmann::json> value_;  // keeps the whole document alive
    std::string file_;
    std::string field_;
};

}  // namespace warpbook
