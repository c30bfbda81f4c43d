#pragma once

#include <string>
#include <string_view>

namespace armbound {

/// The currency that these texts, before and after a number and without spaces, name: "USD" for
/// "$", "US$" and "USD" alike. Empty if they are anything else, such as the "$" and "M" of $5M.
std::string currency_around(std::string_view before, std::string_view after);

/// Whether prices in this currency have a decimal point in the countries that use it.
bool is_priced_with_point(std::string_view currency);
/// Whether its unit is so small that no price has three decimals.
bool is_priced_whole(std::string_view currency);

}  // namespace armbound
