#pragma once

#include <string>
#include <string_view>

namespace warpsim {

// Every refusal begins with these words.
inline constexpr std::string_view refusal_start = "warpsim does not simulate ";

// The list has spaces between its entries. An entry that ends in * is a prefix.
bool is_listed(std::string_view list, std::string_view word);

// The refusal for a header or a name of CUDA's that warpsim lacks; empty for any other. A name
// may end in the ( or < that follows it, and a member's begins with ::.
std::string refusal_of_header(std::string_view header);
std::string refusal_of_name(std::string_view name);

}  // namespace warpsim
