#pragma once

#include <string_view>
#include <vector>

// The files of coq/, which the build puts into the program.

namespace armbound {

struct CoqFile {
  /// Such as "ArmboundBandits.v".
  std::string_view name;
  std::string_view text;
};

/// Every file of the library.
const std::vector<CoqFile>& coq_library();
CoqFile coq_makefile();

/// Those that a text requires, and those that they do, each after all that it needs. Throws
/// std::logic_error if the library lacks one.
std::vector<CoqFile> coq_files_for(std::string_view text);

}  // namespace armbound
