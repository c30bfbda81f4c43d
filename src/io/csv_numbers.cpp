#include "src/io/csv_numbers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "src/io/text.hpp"

namespace armbound {
namespace {

double last_place_of(std::string_view plain) {
  if (std::ranges::any_of(plain, [](char c) { return c == '/' || c == 'e' || c == 'E'; })) return 0;
  const std::size_t point = plain.find('.');
  const std::size_t percent = plain.ends_with('%') ? 1 : 0;
  const std::size_t decimals = point == std::string::npos ? 0 : plain.size() - point - 1 - percent;
  return std::pow(10.0, -static_cast<double>(decimals + 2 * percent));
}

}  // namespace

bool agree_within(double a, double b, double unit) {
  constexpr double kNoise = 1e-12;
  return std::abs(a - b) <= std::max(0.9 * unit, kNoise * std::abs(b));
}

Rational CsvNumbers::number(std::size_t column) {
  const std::string& cell = table_.cell(column);
  std::optional<WrittenNumber> written = written_number(cell, table_.unit_of(column));
  if (!written && is_missing(cell)) {
    if (table_.file().missing != CsvFile::Missing::kZero) table_.refuse_missing(column);
    written = {"0"};
  }
  if (!written) {
    refuse(column, fmt::format("is not a number such as 0.25, 1e-5, 1/3, 4.5% or $1,234.50{}",
                               is_utf8(cell) ? table_.skip_hint(table_.line()) : kEncodingHint));
  }
  if (!written->currency.empty()) require_one_currency(column, written->currency);
  settle_mark(column, *written);
  last_ = std::move(written->plain);
  try {
    return reader_.read(last_);
  } catch (const InputError& error) {
    // The message begins with the rewritten text; show the cell as it was typed.
    refuse(column, std::string_view(error.what()).substr(excerpt(last_).size() + 1));
  }
}

Rational CsvNumbers::number(std::size_t column, RoundedColumn& rounded) {
  Rational value = number(column);
  rounded.values.push_back(value.to_double());
  const double unit = last_place();
  rounded.finest = std::min(rounded.finest, unit);
  rounded.coarsest = std::max(rounded.coarsest, unit);
  return value;
}

long CsvNumbers::count(std::size_t column) {
  const std::string& cell = table_.cell(column);
  const char* end = cell.data() + cell.size();
  long whole = -1;  // left so by an empty cell or an overflow
  if (std::from_chars(cell.data(), end, whole).ptr == end && whole >= 0 && whole <= kLargestCount) {
    last_ = cell;
    return whole;
  }
  const Rational value = number(column);
  if (was_percentage()) refuse(column, "is a percentage, not a count");
  if (value.sign() < 0 || !value.is_integer())
    refuse(column, "is not a count: a whole number, 0 or more");
  if (value > kLargestCount) refuse(column, "is more than the limit of 1e18 for a count");
  return mpz_get_si(mpq_numref(value.raw()));
}

std::optional<CsvNumbers::Glimpse> CsvNumbers::glimpse(std::size_t column,
                                                       const std::string& cell) {
  std::optional<WrittenNumber> written = written_number(cell, table_.unit_of(column));
  if (!written) return std::nullopt;
  settle_mark(column, *written);
  const std::string& plain = written->plain;
  double value = 0;
  std::from_chars(plain.data(), plain.data() + plain.size(), value);
  if (!std::isfinite(value)) return std::nullopt;
  return Glimpse{written->is_percentage() ? value / 100 : value, last_place_of(plain)};
}

double CsvNumbers::last_place() const { return last_place_of(last_); }

void CsvNumbers::settle_mark(std::size_t column, WrittenNumber& written) {
  if (!written.is_doubtful) return;
  if (!marks_) marks_.emplace(table_);
  if (marks_->parts_thousands(column, written.mark)) written.take_as_thousands();
}

void CsvNumbers::require_one_currency(std::size_t column, const std::string& currency) {
  if (currency == currency_) return;
  if (!currency_.empty()) {
    refuse(column,
           fmt::format("is in another currency, as {}: convert the amounts to one", first_amount_));
  }
  currency_ = currency;
  first_amount_ = fmt::format("line {} has {}", table_.line(), excerpt(table_.cell(column)));
}

void CsvNumbers::refuse(std::size_t column, std::string_view why) const {
  table_.refuse_cell(column, fmt::format("{} {}", excerpt(table_.cell(column)), why));
}

}  // namespace armbound
