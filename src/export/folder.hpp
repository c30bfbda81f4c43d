#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace armbound {

/// The place of one exported theorem: DIR/NAME.v, beside the library and a Makefile.
class CoqFolder {
 public:
  /// Throws InputError unless Coq can take a file of this name.
  explicit CoqFolder(const std::string& output);

  /// The one command that checks the theorem, for a shell.
  [[nodiscard]] std::string command() const;

  /// Creates the folder if need be, and returns the names of the files that the theorem needs,
  /// its own last. `source` names the certificate in a comment.
  ///
  /// Only the theorem's own file is ever replaced. Throws InputError, before it writes anything, if
  /// another file is in the way.
  [[nodiscard]] std::vector<std::string> write(std::string_view theorem,
                                               std::string_view source) const;

 private:
  std::filesystem::path folder_;
  std::string name_;
};

}  // namespace armbound
