#include "src/export/library.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "src/io/text.hpp"

namespace armbound {
namespace {

/// Reads the same lines as the Makefile.
void add_required(std::string_view text, std::vector<CoqFile>& files) {
  constexpr std::string_view kRequire = "Require Import ";
  while (!text.empty()) {
    std::string_view line = take_line(text);
    if (!line.starts_with(kRequire)) continue;
    line.remove_prefix(kRequire.size());
    if (!line.starts_with("Armbound")) continue;
    for (const std::string_view word : split_at(line.substr(0, line.find('.')), ' ')) {
      const std::string name = std::string(word) + ".v";
      if (word.empty() || std::ranges::count(files, name, &CoqFile::name) > 0) continue;
      const auto file = std::ranges::find(coq_library(), name, &CoqFile::name);
      if (file == coq_library().end()) throw std::logic_error("the Coq library has no " + name);
      add_required(file->text, files);
      files.push_back(*file);
    }
  }
}

}  // namespace

const std::vector<CoqFile>& coq_library() {
  static const std::vector<CoqFile> files{
#include "coq_library.inc"
  };
  return files;
}

CoqFile coq_makefile() {
  constexpr CoqFile kMakefile[]{
#include "coq_makefile.inc"
  };
  return kMakefile[0];
}

std::vector<CoqFile> coq_files_for(std::string_view text) {
  std::vector<CoqFile> files;
  add_required(text, files);
  return files;
}

}  // namespace armbound
