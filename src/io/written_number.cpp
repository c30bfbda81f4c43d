#include "src/io/written_number.hpp"

#include <unictype.h>
#include <unistr.h>

#include <algorithm>
#include <array>

#include "src/io/currencies.hpp"
#include "src/io/text.hpp"

namespace armbound {
namespace {

constexpr std::string_view kDecimalDigits = "0123456789";
constexpr std::size_t kGroupSize = 3;

/// The cell with ASCII for every kind of digit, space, minus and apostrophe. Not NFKC, which would
/// turn a square into a last digit.
std::string with_ascii_signs(std::string_view cell) {
  constexpr ucs4_t kFullWidth = 0xFEE0;
  std::string text;
  while (!cell.empty()) {
    ucs4_t c = static_cast<unsigned char>(cell.front());
    const int size =
        c < 0x80 ? 1 : u8_mbtouc(&c, reinterpret_cast<const uint8_t*>(cell.data()), cell.size());
    if (c < 0x80) {
      text += cell.front();
    } else if (const int digit = uc_decimal_value(c); digit >= 0) {
      text += kDecimalDigits[digit];
    } else if (c > kFullWidth + ' ' && c <= kFullWidth + '~') {
      text += static_cast<char>(c - kFullWidth);
    } else if (uc_is_general_category(c, UC_SPACE_SEPARATOR)) {
      text += ' ';
    } else if (c == U'−' || c == U'–' || c == U'’') {
      text += c == U'’' ? '\'' : '-';
    } else if (!uc_is_property_bidi_control(c)) {
      text += cell.substr(0, size);
    }
    cell.remove_prefix(size);
  }
  return text;
}

/// Whether the digits are in threes or, as in India, in twos before the last three.
bool is_in_groups(std::string_view whole, char separator) {
  if (whole.front() == '0' || whole.find(std::string(2, separator)) != std::string_view::npos)
    return false;
  const std::vector<std::string_view> groups = split_at(whole, separator);
  const std::size_t size = separator == ',' && groups.size() > 2 ? groups[1].size() : kGroupSize;
  return std::ranges::all_of(groups, is_digits) && (size == 2 || size == kGroupSize) &&
         groups.front().size() <= size && groups.back().size() == kGroupSize &&
         std::all_of(groups.begin() + 1, groups.end() - 1,
                     [&](std::string_view group) { return group.size() == size; });
}

/// For digits with one mark among them.
bool could_be_thousands(std::string_view figures, std::size_t mark) {
  return mark > 0 && mark <= kGroupSize && figures.size() == mark + 1 + kGroupSize &&
         figures.front() != '0';
}

/// Digits and separators, with no exponent.
bool read_figures(std::string_view figures, WrittenNumber& number) {
  std::string_view whole = figures;
  std::string_view decimals;
  const std::size_t last = figures.find_last_not_of(kDecimalDigits);
  const bool has_mark = last != std::string_view::npos &&
                        (figures[last] == '.' || figures[last] == ',') &&
                        figures.find(figures[last]) == last;
  if (has_mark) {
    number.mark = figures[last];
    whole = figures.substr(0, last);
    decimals = figures.substr(last + 1);
  }
  const std::size_t first = whole.find_first_not_of(kDecimalDigits);
  number.is_grouped = first != std::string_view::npos;
  number.is_doubtful = has_mark && !number.is_grouped && could_be_thousands(figures, last);
  const char separator = number.is_grouped ? whole[first] : '\0';
  if (number.is_grouped) {
    if (std::string_view(".,' ").find(separator) == std::string_view::npos ||
        !is_in_groups(whole, separator)) {
      return false;
    }
    if (separator == '.' || separator == ',') number.mark = other_mark(separator);
  }
  std::ranges::remove_copy(whole, std::back_inserter(number.plain), separator);
  if (has_mark) number.plain.append(".").append(decimals);
  return true;
}

/// From the first digit to the last.
bool read_magnitude(std::string_view body, WrittenNumber& number) {
  if (std::ranges::count(body, '/') == 1) {
    if (const std::size_t at = body.find_first_of(".,"); at != std::string_view::npos)
      number.mark = body[at];
    std::ranges::replace_copy(body, std::back_inserter(number.plain), ',', '.');
    return body.find_first_not_of("0123456789.,/eE+-") == std::string_view::npos;
  }
  const std::size_t e = body.find_first_of("eE");
  if (!read_figures(body.substr(0, e), number)) return false;
  if (e == std::string_view::npos) return true;
  number.is_doubtful = false;
  number.plain += body.substr(e);
  return is_digits(body.substr(e + (body[e + 1] == '+' || body[e + 1] == '-' ? 2 : 1)));
}

/// Takes every `sign` out of the text, and counts them.
std::size_t take_all(std::string& text, char sign) { return std::erase(text, sign); }

/// What stands around the digits: a sign or brackets, and % or a currency or the unit.
bool read_surroundings(std::string before, std::string after, std::string_view unit,
                       WrittenNumber& number) {
  // In prices, 5.- is five and no cents.
  if (after.starts_with(".-") || after.starts_with(",-")) {
    after.erase(0, after.find_first_not_of('-', 1));
  } else if (number.mark == 0 && (after.starts_with('.') || after.starts_with(','))) {
    number.mark = after.front();
    after.erase(0, 1);
  }
  const std::size_t brackets = take_all(before, '(');
  const std::size_t minuses = brackets + take_all(before, '-') + take_all(after, '-');
  const std::size_t percents = take_all(before, '%') + take_all(after, '%');
  if (take_all(after, ')') != brackets || minuses + take_all(before, '+') > 1 || percents > 1)
    return false;
  if (minuses > 0) number.plain.insert(0, 1, '-');
  if (percents > 0) number.plain += '%';
  take_all(before, ' ');
  take_all(after, ' ');
  if (before.empty() && after.empty()) return true;
  number.currency = currency_around(before, after);
  return percents == 0 && (!number.currency.empty() || (before.empty() && after == unit));
}

/// Excel's accounting format shows 0 as a dash beside the currency.
std::optional<WrittenNumber> accounting_zero(std::string text) {
  take_all(text, ' ');
  if (take_all(text, '-') != 1 || text.empty()) return std::nullopt;
  WrittenNumber zero{.plain = "0", .currency = currency_around(text, "")};
  if (zero.currency.empty()) return std::nullopt;
  return zero;
}

}  // namespace

void WrittenNumber::take_as_thousands() {
  std::erase(plain, '.');
  mark = other_mark(mark);
  is_doubtful = false;
  is_grouped = true;
}

std::optional<WrittenNumber> written_number(std::string_view cell, std::string_view unit) {
  // Long tables are mostly of cells like 12 and 0.5, so those take a short cut.
  const std::size_t point = cell.find('.');
  if (is_digits(cell.substr(0, point))) {
    if (point == std::string_view::npos) return WrittenNumber{std::string(cell)};
    if (is_digits(cell.substr(point + 1)))
      return WrittenNumber{std::string(cell), '.', could_be_thousands(cell, point)};
  }
  const std::string text = with_ascii_signs(cell);
  std::size_t begin = text.find_first_of(kDecimalDigits);
  if (begin == std::string::npos) return accounting_zero(text);
  const std::size_t end = text.find_last_of(kDecimalDigits) + 1;
  // The point of .5 is the number's, and that of Rs.5 the currency's.
  const bool follows_word = begin > 1 && text[begin - 2] >= 'a' && text[begin - 2] <= 'z';
  if (begin > 0 && (text[begin - 1] == '.' || text[begin - 1] == ',') && !follows_word) --begin;
  WrittenNumber number;
  if (!read_magnitude(std::string_view(text).substr(begin, end - begin), number) ||
      !read_surroundings(text.substr(0, begin), text.substr(end), unit, number)) {
    return std::nullopt;
  }
  return number;
}

bool is_missing(std::string_view cell) {
  constexpr std::array<std::string_view, 12> kWords{"-",   "--",   "---",  "–",   "—",    "na",
                                                    "n/a", "#n/a", "<na>", "nan", "null", "\\n"};
  if (cell.empty()) return true;
  return cell.size() <= 4 && !is_digits(cell.substr(0, 1)) &&
         std::ranges::count(kWords, lower_case(cell)) > 0;
}

}  // namespace armbound
