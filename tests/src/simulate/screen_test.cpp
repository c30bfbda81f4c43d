// The errors that screens allow for, on the plain C++ target, which rounds most often.

#include <numbers>

#include "src/simulate/simd/beta_noise.hpp"
#include "src/simulate/simd/limits.hpp"
#include "src/simulate/simd/shares.hpp"
#include "tests/src/simulate/plain.hpp"

namespace armbound::test {

namespace lanes = armbound::HWY_NAMESPACE;
namespace hn = hwy::HWY_NAMESPACE;

TEST_CASE("rough normals are within their stated error") {
  Draws draws(3);
  double worst = 0;
  int tame = 0;
  for (int i = 0; i < 200'000; ++i) {
    // Radii at both ends of their range are the hardest.
    const auto small = static_cast<std::uint32_t>(draws.between(0, 1L << draws.between(13, 31)));
    const std::uint32_t first = draws.one_in(2) ? small : ~small;
    const auto second = static_cast<std::uint32_t>(draws.between(0, 0xFFFF'FFFF));
    const lanes::RoughNormals rough(
        lanes::RoughNormals::squared_diameter(hn::Set(lanes::kHalves, first)),
        hn::Set(lanes::kHalves, second));
    if (lanes::any(rough.is_wild)) continue;
    ++tame;
    const double radius = std::sqrt(-2 * std::log((first + 0.5) * 0x1p-32));
    const double angle = 2 * std::numbers::pi * ((second + 0.5) * 0x1p-32 - 0.5);
    worst = std::max({worst, std::abs(hn::GetLane(rough.values[0]) - radius * std::cos(angle)),
                      std::abs(hn::GetLane(rough.values[1]) - radius * std::sin(angle))});
  }
  CHECK(tame > 100'000);
  CHECK(worst < lanes::RoughNormals::kError / 2);
}

TEST_CASE("the rough divergence is within its stated error, in every family") {
  Draws draws(4);
  for (const Instance& truth : easy_instances()) {
    const Arms arms(truth);
    const PlainRun plain(arms, 1, 0);
    for (int i = 0; i < 300; ++i) {
      const double p = draws.fraction().to_double() * std::min(arms.highest, 5.0);
      const double change = (draws.one_in(2) ? 1 : -1) * (0.02 + draws.fraction().to_double()) *
                            std::min(p, arms.highest - p);
      const double room =
          std::min(std::min(p, p + change) - arms.lowest, arms.highest - std::max(p, p + change));
      if (std::abs(change) > room) continue;
      const double rough = lanes::with_family(arms.family, [&]<class Law>(Law) {
        return hn::GetLane(lanes::rough_divergence<Law>(lanes::all(p), lanes::all(change)));
      });
      const double exact =
          plain.divergence(0, p, static_cast<long double>(p) + change) * arms.dispersions[0];
      CHECK(std::abs(rough / exact - 1) <= lanes::kRoughness * std::pow(change / room, 4) + 1e-11);
    }
  }
}

TEST_CASE("w* in single precision is within its allowance of the certified one") {
  Draws draws(6);
  int held = 0;
  for (int i = 0; i < 400; ++i) {
    const Family family = draws.family();
    // Floats hold the means exactly. Every other instance has a near tie.
    std::vector<Rational> means{{draws.between(512, 900), 1024}};
    means.push_back(means[0] - Rational(draws.between(1, 100), i % 2 == 0 ? 1024 : 1 << 20));
    for (long arm = draws.between(0, 4); arm > 0; --arm)
      means.emplace_back(draws.between(1, 500), 1024);
    const Instance truth(
        family, means,
        std::vector<Rational>(facts_of(family).spread == SpreadKind::kFixed ? 0 : 1, 1));
    lanes::Shares<lanes::Floats> shares(means.size() - 1);
    shares.wanted.fill(1);
    shares.best_mean.fill(static_cast<float>(means[0].to_double()));
    for (std::size_t arm = 1; arm < means.size(); ++arm) {
      auto& rival = shares.rivals[arm - 1];
      rival.mean.fill(static_cast<float>(means[arm].to_double()));
      rival.gap.fill(shares.best_mean[0] - rival.mean[0]);
      rival.scale.fill(1);
      rival.share.fill(0.5);
    }
    const std::vector<double> ratios = Arms(truth).optimal_ratios(means);
    const double best_weight = 1 / std::accumulate(ratios.begin(), ratios.end(), 1.0);
    for (int step = 0; step < 40; ++step) {
      shares.step(family, 0, 1);
      if (!(shares.ratio_error[0] < 0.25)) continue;
      // No two weights move apart by more.
      double least = shares.best_weight[0] - best_weight;
      double most = least;
      for (std::size_t arm = 0; arm < ratios.size(); ++arm) {
        const double error =
            double{shares.rivals[arm].ratio[0]} * shares.best_weight[0] - ratios[arm] * best_weight;
        least = std::min(least, error);
        most = std::max(most, error);
      }
      INFO(describe(truth) << " step " << step);
      REQUIRE(most - least <= shares.weight_error[0]);
      ++held;
    }
  }
  CHECK(held > 10'000);
}

}  // namespace armbound::test
