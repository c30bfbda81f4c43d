#pragma once

#include <algorithm>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "proofs-check/interruption.hpp"
#include "proofs-check/theorems/exact/weight.hpp"

namespace armbound::counting {

/// The weights of the states that have the same pulls, as Weights or Intervals. A row of them
/// differs only in one arm's successes, and is kept from its first reached state to its last.
template <class T>
class Block {
 public:
  using Weights = std::span<const Packed<T>>;

  /// Weights to be added to a row, from this many successes on.
  struct Piece {
    Weights weights;
    std::uint32_t row;
    int first;
  };
  /// All that leads into a block, and the blocks that hold it.
  struct Inflow {
    std::vector<Piece> pieces;
    std::vector<std::shared_ptr<Block>> sources;
  };
  struct Row {
    int first = std::numeric_limits<int>::max();
    int last = -1;
    int pieces = 0;
    std::size_t start = 0;
  };

  Block() = default;

  /// Adds the pieces up. `rows` comes with an empty entry for each row, and says where they lie.
  /// `spare` passes memory from a block that is done with to a later one, as fresh pages are slow.
  Block(Inflow&& inflow, std::vector<Row>& rows, std::vector<Packed<T>>& spare) {
    for (const Piece& piece : inflow.pieces) {
      Row& row = rows[piece.row];
      row.first = std::min(row.first, piece.first);
      row.last = std::max(row.last, piece.first + static_cast<int>(piece.weights.size()) - 1);
      ++row.pieces;
    }
    std::size_t size = 0;
    int additions = 0;
    for (Row& row : rows) {
      row.start = size;
      if (row.pieces > 0) size += row.last - row.first + 1;
      additions = std::max(additions, row.pieces - 1);
    }
    // A state takes at most one term from each piece of its row, and the first is not rounded.
    for (const auto& source : inflow.sources) {
      roundings_ = std::max({roundings_, source->roundings_, source->roundings_of_kept_});
    }
    roundings_ += additions;

    if (size <= spare.capacity() && spare.capacity() <= size + size / 16) weights_.swap(spare);
    spare = std::vector<Packed<T>>();
    if (weights_.capacity() == 0) weights_.reserve(size + size / 32);
    weights_.assign(size, {});
    for (const Piece& piece : inflow.pieces) {
      interruption_point();
      Packed<T>* sum = &weights_[rows[piece.row].start + (piece.first - rows[piece.row].first)];
      for (const Packed<T>& term : piece.weights) {
        *sum = sum->is_zero() ? term : *sum + term;
        ++sum;
      }
    }
    for (const auto& source : inflow.sources) {
      if (source.use_count() == 1) spare = std::move(source->weights_);
    }
    inflow = {};
  }

  /// Those of a row, from `first` to `last` successes.
  [[nodiscard]] Weights weights(const Row& row, long first, long last) const {
    return Weights(weights_).subspan(row.start + (first - row.first), last - first + 1);
  }

  /// Some of its weights, to compute with.
  void read(Weights weights, std::vector<T>& out) const {
    out.clear();
    for (const Packed<T>& weight : weights) out.push_back(unpack(weight, roundings_));
  }

  /// Holds other weights, for as long as its own.
  Weights keep(const std::vector<T>& weights) {
    std::vector<Packed<T>>& packed = kept_.emplace_back();
    packed.reserve(weights.size());
    for (const T& weight : weights) packed.push_back(pack(weight, roundings_of_kept_));
    return packed;
  }

 private:
  std::vector<Packed<T>> weights_;
  double roundings_ = 0;
  std::vector<std::vector<Packed<T>>> kept_;
  double roundings_of_kept_ = 0;
};

}  // namespace armbound::counting
