#include "src/io/currencies.hpp"

#include <unictype.h>
#include <unistr.h>

#include <algorithm>
#include <map>

#include "src/io/text.hpp"

namespace armbound {
namespace {

constexpr std::string_view kCurrencyCodes =
    "AED ARS AUD BDT BGN BHD BRL BTC CAD CHF CLP CNY COP CZK DKK DZD EGP ETB EUR GBP GEL GHS HKD "
    "HUF IDR ILS INR IQD IRR ISK JOD JPY KES KRW KWD KZT LKR MAD MXN MYR NGN NOK NPR NZD OMR PEN "
    "PHP PKR PLN PYG QAR RON RSD RUB SAR SEK SGD THB TND TRY TWD TZS UAH UGX USD UYU VND XAF XOF "
    "ZAR";
/// Other signs, each before the name under which it is compared. A point after one is ignored.
constexpr std::string_view kCurrencySigns =
    "$=USD US$=USD $US=USD €=EUR £=GBP ￡=GBP ₹=INR Rs=INR ¥=JPY ￥=JPY JP¥=JPY 円=JPY CN¥=CNY "
    "元=CNY RMB=CNY ₩=KRW ￦=KRW 원=KRW A$=AUD AU$=AUD C$=CAD CA$=CAD $CA=CAD NZ$=NZD HK$=HKD "
    "S$=SGD MX$=MXN NT$=TWD R$=BRL zł=PLN Kč=CZK Ft=HUF Fr=CHF lei=RON лв=BGN ₽=RUB "
    "руб=RUB "
    "₴=UAH грн=UAH ₺=TRY TL=TRY ₪=ILS Rp=IDR RM=MYR kr=kr ₫=VND đ=VND VNĐ=VND ₲=PYG";

std::string_view currency_named(std::string_view name) {
  static const auto known = [] {
    std::map<std::string_view, std::string_view> all;
    for (const std::string_view code : split_at(kCurrencyCodes, ' ')) all[code] = code;
    for (const std::string_view sign : split_at(kCurrencySigns, ' '))
      all[sign.substr(0, sign.find('='))] = sign.substr(sign.find('=') + 1);
    return all;
  }();
  if (name.size() > 2 && name.ends_with('.')) name.remove_suffix(1);
  const auto found = known.find(name);
  return found == known.end() ? "" : found->second;
}

/// The bytes of the symbol of a currency with which the text begins; 0 if there is none.
std::size_t symbol_size(std::string_view text) {
  if (text.empty()) return 0;
  ucs4_t c = 0;
  const int size = u8_mbtouc(&c, reinterpret_cast<const uint8_t*>(text.data()), text.size());
  return uc_is_general_category(c, UC_CURRENCY_SYMBOL) ? size : 0;
}

}  // namespace

std::string currency_around(std::string_view before, std::string_view after) {
  std::string all = std::string(before).append(after);
  if (before.empty() || after.empty()) {
    if (const std::string_view name = currency_named(all); !name.empty()) return std::string(name);
    if (symbol_size(all) == all.size()) return all;
  }
  // A code beside a symbol, as in $5 CAD, says which of that symbol's currencies it is.
  constexpr std::size_t kCode = 3;
  const std::size_t symbol = symbol_size(all);
  if (symbol == 0 && (all.size() <= kCode || symbol_size(all.substr(kCode)) + kCode != all.size()))
    return "";
  std::string code = symbol == 0 ? all.substr(0, kCode) : all.substr(symbol);
  return code.size() == kCode && currency_named(code) == code ? code : "";
}

bool is_priced_with_point(std::string_view currency) {
  constexpr std::string_view kWithPoint =
      "USD GBP JPY CNY INR KRW AUD NZD HKD SGD KWD BHD JOD OMR BTC";
  return std::ranges::count(split_at(kWithPoint, ' '), currency) > 0;
}

bool is_priced_whole(std::string_view currency) {
  constexpr std::string_view kWhole = "VND IDR CLP COP PYG KRW HUF ISK IRR UGX TZS XAF XOF";
  return std::ranges::count(split_at(kWhole, ' '), currency) > 0;
}

}  // namespace armbound
