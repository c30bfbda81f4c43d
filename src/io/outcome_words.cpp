#include "src/io/outcome_words.hpp"

#include "src/io/text.hpp"

namespace armbound {

std::optional<bool> truth_of(std::string_view cell) {
  const std::string word = outline_of(cell);
  if (word == "yes" || word == "y" || word == "true" || word == "t") return true;
  if (word == "no" || word == "n" || word == "false" || word == "f") return false;
  return std::nullopt;
}

}  // namespace armbound
