#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "proofs-check/error.hpp"
#include "proofs-check/file.hpp"

namespace armbound {

/// A UTF-8 file, or standard input for "-", without its byte-order mark. Throws InputError.
std::string read_text(const std::string& path);
/// The same for a file whose encoding the user may name, as iconv does; empty for UTF-8.
std::string read_encoded_text(const std::string& path, const std::string& encoding);
/// To end a refusal of bytes in such a file.
constexpr const char* kEncodingHint =
    "; the file is not UTF-8, so name its encoding, as in --encoding windows-1252";

/// `text` without white space at either end. No-break spaces count as white space.
std::string_view trim(std::string_view text);

/// Takes the first line off `text`, and returns it with its ending: LF, CRLF or CR.
std::string_view take_line(std::string_view& text);

/// The parts between separators, trimmed.
std::vector<std::string_view> split_at(std::string_view text, char separator);

/// A cell in quotes, for a message or a note: short, on one line, and UTF-8 whatever it held.
std::string quoted_name(std::string_view cell);

/// `text` with A to Z in lower case.
std::string lower_case(std::string_view text);

/// `text` with a space for each control character, so that it stays on its line.
std::string on_one_line(std::string_view text);

bool is_utf8(std::string_view text);
/// Whether it is one or more of 0 to 9, and nothing else.
bool is_digits(std::string_view text);

/// The columns that one line of text takes in a terminal.
std::size_t width_of(std::string_view text);

/// The same for any two texts that differ only in how their accents are encoded.
std::string composed(std::string_view text);
/// The same, and blind too to case.
std::string caseless(std::string_view text);
/// The same, and blind too to the width of letters, to ligatures and to the kind of a space.
std::string formless(std::string_view text);
/// What is left of a label without the slips of typing: case, spacing and a final point.
std::string outline_of(std::string_view label);

}  // namespace armbound
