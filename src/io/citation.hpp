#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "src/io/text.hpp"

namespace armbound {

/// A list for a note, which is cut short if it is long.
class Citation {
 public:
  static constexpr std::size_t kMostCited = 6;

  void add(std::string item) {
    if (size_++ < kMostCited) cited_.push_back(std::move(item));
  }
  /// The name of the row may be empty.
  void add_line(std::size_t line, std::string_view name) {
    if (size_ >= kMostCited) return add("");
    add(name.empty() ? std::to_string(line) : fmt::format("{} ({})", line, quoted_name(name)));
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  /// "a, b and c".
  [[nodiscard]] std::string text() const {
    std::string all;
    for (std::size_t i = 0; i < cited_.size(); ++i)
      all.append(i == 0 ? "" : i + 1 == size_ ? " and " : ", ").append(cited_[i]);
    return size_ > kMostCited ? fmt::format("{} and {} more", all, size_ - kMostCited) : all;
  }
  /// "lines 5 ('a') and 6".
  [[nodiscard]] std::string lines() const { return (size_ == 1 ? "line " : "lines ") + text(); }

 private:
  std::size_t size_ = 0;
  std::vector<std::string> cited_;
};

}  // namespace armbound
