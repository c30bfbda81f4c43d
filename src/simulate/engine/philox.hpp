#pragma once

#include <array>
#include <cstdint>

// Philox4x32-10 (Salmon, Moraes, Dror and Shaw 2011) turns a 128-bit counter and a 64-bit key, here
// the seed, into 128 random bits. simd/random.hpp has the same for a vector of counters.

namespace armbound {

/// What random numbers are for. Each purpose has counters of its own.
enum class Stream : std::uint32_t { kReward, kTie, kRanking, kPolicy, kPrior };

namespace philox {

constexpr int kRounds = 10;
constexpr std::array<std::uint64_t, 2> kMultipliers{0xD2511F53, 0xCD9E8D57};
constexpr std::array<std::uint64_t, 2> kKeySteps{0x9E3779B9, 0xBB67AE85};
constexpr std::uint64_t kWord = 0xFFFF'FFFF;

/// The half of the key that round `round` mixes into word 0 (`half` 0) or word 2 (`half` 1).
constexpr std::uint64_t round_key(std::uint64_t seed, int round, int half) {
  return ((seed >> (32 * half)) + round * kKeySteps[half]) & kWord;
}

/// The counter is (low 32 bits of the index, its next 16 bits with this tag above them, arm, run).
constexpr std::uint64_t tag(Stream stream, std::uint32_t attempt) {
  return static_cast<std::uint64_t>(stream) << 28 | std::uint64_t{attempt & 0xFFF} << 16;
}

}  // namespace philox

struct Counter {
  Stream stream;
  /// Numbers the draws, up to 4096, that one variate takes.
  std::uint32_t attempt;
  std::uint64_t run;
  std::uint64_t arm;
  /// The pull of the arm for a reward, else the time.
  std::uint64_t index;
};

/// The first uniform of a counter: an odd multiple of 2^-53 in (0, 1).
inline double uniform_at(std::uint64_t seed, const Counter& at) {
  using namespace philox;
  std::array<std::uint64_t, 4> words{at.index & kWord, at.index >> 32 | tag(at.stream, at.attempt),
                                     at.arm, at.run};
  for (int round = 0; round < kRounds; ++round) {
    const std::uint64_t first = kMultipliers[0] * words[0];
    const std::uint64_t second = kMultipliers[1] * words[2];
    words = {second >> 32 ^ words[1] ^ round_key(seed, round, 0), second & kWord,
             first >> 32 ^ words[3] ^ round_key(seed, round, 1), first & kWord};
  }
  return static_cast<double>((words[0] << 32 | words[1]) >> 11 | 1) * 0x1p-53;
}

/// Which of so many tied arms is taken, by its number among them.
inline std::size_t tie_break(std::uint64_t seed, std::uint64_t run, std::uint32_t draw, double time,
                             std::size_t ties) {
  if (ties == 1) return 0;
  const double coin =
      uniform_at(seed, {Stream::kTie, 0, run, draw, static_cast<std::uint64_t>(time)});
  return static_cast<std::size_t>(static_cast<double>(ties) * coin);
}

}  // namespace armbound
