#include "src/io/text.hpp"

#include <unicase.h>
#include <uniconv.h>
#include <unictype.h>
#include <uninorm.h>
#include <unistr.h>
#include <uniwidth.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <map>
#include <memory>
#include <new>

#include "proofs-check/limits.hpp"

namespace armbound {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::string_view kNoBreakSpaces[]{"\xC2\xA0", "\xE2\x80\xAF"};

bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

const std::uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const std::uint8_t*>(text.data());
}

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; });
}

/// Takes over what libunistring allocated. `size` is read once that has returned.
std::string owned(std::uint8_t* bytes, const std::size_t& size) {
  const std::unique_ptr<std::uint8_t, void (*)(void*)> owner(bytes, std::free);
  if (bytes == nullptr) throw std::bad_alloc();
  return {bytes, bytes + size};
}

std::string folded_to(uninorm_t form, std::string_view text) {
  if (is_ascii(text) || !is_utf8(text)) return lower_case(text);
  std::size_t size = 0;
  return owned(u8_casefold(bytes_of(text), text.size(), nullptr, form, nullptr, &size), size);
}

/// Python spells a few encodings in ways that iconv does not know.
std::string iconv_name(const std::string& encoding) {
  static const std::map<std::string, std::string> names{{"latin-1", "latin1"},
                                                        {"mac-roman", "macintosh"},
                                                        {"utf-8-sig", "utf-8"},
                                                        {"utf-16-le", "utf-16le"},
                                                        {"utf-16-be", "utf-16be"}};
  const auto found = names.find(lower_case(encoding));
  return found == names.end() ? encoding : found->second;
}

std::string decoded(const std::string& bytes, const std::string& encoding,
                    const std::string& path) {
  std::size_t size = 0;
  const std::string name = iconv_name(encoding);
  std::uint8_t* text = u8_conv_from_encoding(name.c_str(), iconveh_error, bytes.data(),
                                             bytes.size(), nullptr, nullptr, &size);
  if (text != nullptr || errno == ENOMEM) return owned(text, size);
  if (errno == EILSEQ)
    throw InputError("{} is not in the --encoding {}", display_name(path), excerpt(encoding));
  throw InputError(
      "--encoding {} is unknown: give a name that `iconv -l` lists, such as UTF-16, UTF-16LE, "
      "windows-1252 or latin1",
      excerpt(encoding));
}

std::string without_mark(std::string text, const std::string& path, std::string_view remedy) {
  if (text.find('\0') != std::string::npos) {
    throw InputError(
        "{} is not UTF-8 text: it holds a NUL byte, as UTF-16 files and workbooks do; {}",
        display_name(path), remedy);
  }
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  return text;
}

}  // namespace

std::string read_text(const std::string& path) {
  return without_mark(read_file(path, limits::kInputBytes), path, "save it as UTF-8");
}

std::string read_encoded_text(const std::string& path, const std::string& encoding) {
  std::string text = read_file(path, limits::kInputBytes);
  if (!encoding.empty() && !text.empty()) text = decoded(text, encoding, path);
  return without_mark(std::move(text), path, "give --encoding UTF-16, or export a workbook as CSV");
}

std::string_view trim(std::string_view text) {
  for (std::size_t before = 0; text.size() != before;) {
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    before = text.size();
    for (const std::string_view space : kNoBreakSpaces) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

std::string_view take_line(std::string_view& text) {
  const std::size_t end =
      std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin();
  const std::string_view line =
      text.substr(0, end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
  text.remove_prefix(line.size());
  return line;
}

std::vector<std::string_view> split_at(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t begin = 0; begin <= text.size();) {
    const std::size_t end = std::min(text.find(separator, begin), text.size());
    parts.push_back(trim(text.substr(begin, end - begin)));
    begin = end + 1;
  }
  return parts;
}

std::string quoted_name(std::string_view cell) {
  std::string name(cell);
  if (!is_utf8(name))
    std::ranges::replace_if(
        name, [](unsigned char c) { return c >= 0x80; }, '?');
  return excerpt(on_one_line(name));
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string on_one_line(std::string_view text) {
  std::string line;
  while (!text.empty()) {
    ucs4_t character = 0;
    const int size = u8_mbtouc(&character, bytes_of(text), text.size());
    const bool is_control = uc_is_cntrl(character) || uc_is_property_bidi_control(character) ||
                            uc_is_property_not_a_character(character);
    line += is_control ? " " : text.substr(0, size);
    text.remove_prefix(size);
  }
  return line;
}

bool is_utf8(std::string_view text) { return u8_check(bytes_of(text), text.size()) == nullptr; }

bool is_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; });
}

std::size_t width_of(std::string_view text) {
  return is_ascii(text) ? text.size() : u8_width(bytes_of(text), text.size(), "UTF-8");
}

std::string composed(std::string_view text) {
  if (is_ascii(text) || !is_utf8(text)) return std::string(text);
  std::size_t size = 0;
  return owned(u8_normalize(UNINORM_NFC, bytes_of(text), text.size(), nullptr, &size), size);
}

std::string caseless(std::string_view text) { return folded_to(UNINORM_NFC, text); }
std::string formless(std::string_view text) { return folded_to(UNINORM_NFKC, text); }

std::string outline_of(std::string_view label) {
  if (label.ends_with('.')) label.remove_suffix(1);
  std::string outline = formless(label);
  std::erase_if(outline, [](unsigned char c) { return c <= ' '; });
  return outline;
}

}  // namespace armbound
