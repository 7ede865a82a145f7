#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "report.hpp"

// Just enough to write JSON. Every traced program links this, and the simulator's first build would
// wait longer for a JSON library than for all the reports.

namespace warpsim::report {

// Valid whatever the bytes are, and safe inside a <script> element.
std::string json_string(std::string_view text);

// The items are JSON already.
std::string json_array(const std::vector<std::string>& items, std::string_view separator = ", ");

template <class Item, class Convert>
std::string json_of_each(const std::vector<Item>& items, Convert convert,
                         std::string_view separator = ", ") {
    std::vector<std::string> converted;
    converted.reserve(items.size());
    for (const Item& item : items) {
        converted.push_back(convert(item));
    }
    return json_array(converted, separator);
}

class JsonObject {
public:
    JsonObject& json(std::string_view key, std::string_view value);
    JsonObject& text(std::string_view key, std::string_view value);
    JsonObject& integer(std::string_view key, std::uint64_t value);
    JsonObject& flag(std::string_view key, bool value);
    JsonObject& extent(std::string_view key, const Extent& value);

    [[nodiscard]] std::string str() const { return "{" + members_ + "}"; }

private:
    std::string members_;
};

// These two are the same in the JSON report and in the page.
JsonObject to_json(const Finding& finding);
JsonObject to_json(const WorstRequest& worst);

}  // namespace warpsim::report
