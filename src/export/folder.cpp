#include "src/export/folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <system_error>

#include "src/export/coq.hpp"
#include "src/export/library.hpp"
#include "src/io/output_file.hpp"
#include "src/io/text.hpp"

namespace armbound {
namespace {

namespace fs = std::filesystem;

bool is_coq_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool is_in_coq_name(char c) { return is_coq_letter(c) || (c >= '0' && c <= '9') || c == '_'; }

/// Whether the text loads a library or a module of this name.
bool loads_module(std::string_view text, std::string_view name) {
  while (!text.empty()) {
    std::string line(take_line(text));
    if (!line.starts_with("From ") && !line.starts_with("Require ")) continue;
    std::ranges::replace_if(line, std::not_fn(is_in_coq_name), ' ');
    if (std::ranges::count(split_at(line, ' '), name) > 0) return true;
  }
  return false;
}

void require_free_module(std::string_view text, const std::string& name) {
  if (!loads_module(text, name)) return;
  throw InputError("--output: Coq needs the name {} for something else", excerpt(name));
}

bool is_present(const fs::path& path) {
  std::error_code unknown;
  return fs::exists(fs::symlink_status(path, unknown));
}

bool holds_exactly(const fs::path& path, std::string_view text) {
  std::error_code unknown;
  return fs::file_size(path, unknown) == text.size() && read_file(path, text.size()) == text;
}

/// Those of the files that are not there yet.
std::vector<CoqFile> missing_from(const fs::path& folder, std::vector<CoqFile> files) {
  std::erase_if(files, [&](const CoqFile& file) {
    const fs::path path = folder / file.name;
    if (!is_present(path)) return false;
    if (holds_exactly(path, file.text)) return true;
    throw InputError(
        "{} is not the file that this version of armbound writes, and is left as it is: export "
        "to another folder, or remove it",
        path.string());
  });
  // Make reads these in preference to a Makefile, which they may be where case does not count.
  for (const char* name : {"GNUmakefile", "makefile"}) {
    const fs::path path = folder / name;
    if (is_present(path) && !holds_exactly(path, coq_makefile().text))
      throw InputError("make would run {}, and not Coq: export to another folder", path.string());
  }
  return files;
}

std::string as_shell_word(const std::string& word) {
  const auto is_plain = [](char c) {
    return is_in_coq_name(c) || c == '/' || c == '.' || c == '-';
  };
  if (std::ranges::all_of(word, is_plain)) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

}  // namespace

CoqFolder::CoqFolder(const std::string& output)
    : folder_(fs::path(output).parent_path()), name_(fs::path(output).stem()) {
  constexpr std::size_t kLongestName = 200;
  if (folder_.empty()) folder_ = ".";
  if (fs::path(output).extension() != ".v")
    throw InputError("--output {} does not end in .v, as in proof/bound.v", excerpt(output));
  if (!is_coq_letter(name_.front()) || !std::ranges::all_of(name_, is_in_coq_name) ||
      name_.size() > kLongestName) {
    throw InputError(
        "--output: Coq cannot name a file {}. Begin with a letter, and use at most {} of A-Z, "
        "a-z, 0-9 and _",
        excerpt(name_), kLongestName);
  }
  for (const CoqFile& file : coq_library()) {
    // Some file systems do not tell cases apart.
    if (lower_case(file.name) == lower_case(name_ + ".v"))
      throw InputError("--output: {} is a file of armbound's Coq library", file.name);
    require_free_module(file.text, name_);
  }
}

std::string CoqFolder::command() const { return "make -C " + as_shell_word(folder_); }

std::vector<std::string> CoqFolder::write(std::string_view theorem, std::string_view source) const {
  require_free_module(theorem, name_);
  std::vector<CoqFile> needed = coq_files_for(theorem);
  needed.push_back(coq_makefile());
  const std::vector<CoqFile> missing = missing_from(folder_, needed);
  const fs::path path = folder_ / (name_ + ".v");

  std::error_code error;
  fs::create_directories(folder_, error);
  if (error) {
    throw WriteError(fmt::format("cannot create {}: {}", folder_.string(), error.message()),
                     error.value());
  }
  require_writable(path);
  for (const CoqFile& file : missing) write_file(folder_ / file.name, file.text);
  const std::string origin =
      coq_comment(fmt::format("Exported by armbound {} from {}", ARMBOUND_VERSION, source));
  write_file(path, fmt::format("{}\n(* To check it, run `make` in this folder. That needs coq, "
                               "libcoq-interval and libcoq-coquelicot. *)\n\n{}",
                               origin, theorem));

  std::vector<std::string> names;
  names.reserve(needed.size() + 1);
  for (const CoqFile& file : needed) names.emplace_back(file.name);
  names.push_back(name_ + ".v");
  return names;
}

}  // namespace armbound
