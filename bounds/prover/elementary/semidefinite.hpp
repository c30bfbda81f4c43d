#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace armbound::inline proving {

/// It is square.
using FloatMatrix = std::vector<std::vector<long double>>;

/// An unknown symmetric matrix, and the part that its entries have in some linear equations.
struct MatrixUnknown {
  struct Part {
    std::size_t equation;
    std::size_t row;
    std::size_t column;
    long double times;
  };
  std::size_t size;
  /// Each comes with its mirror image.
  std::vector<Part> parts;
};

/// Positive semidefinite matrices, of the greatest ranks, for which all the equations come to 0, in
/// floating point. Their diagonals average 1. Empty if there seem to be none.
std::optional<std::vector<FloatMatrix>> central_matrices(std::vector<MatrixUnknown> unknowns,
                                                         std::size_t equations);

}  // namespace armbound::proving
