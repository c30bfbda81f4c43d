#include <boost/math/special_functions/gamma.hpp>

#include "tests/src/simulate/plain.hpp"
#include "tests/support/draws.hpp"

namespace armbound::test {
namespace {

/// The largest distance between a sample's distribution function and `cdf`, at 200 sample points,
/// times the root of the sample's size. It passes 2.3 with probability under 1e-4.
double distance(std::vector<double> sample, const std::function<double(double)>& cdf) {
  std::sort(sample.begin(), sample.end());
  const auto size = static_cast<double>(sample.size());
  double largest = 0;
  for (std::size_t i = 0; i < sample.size(); i += sample.size() / 200) {
    const auto seen = std::upper_bound(sample.begin(), sample.end(), sample[i]) - sample.begin();
    largest = std::max(largest, std::abs(static_cast<double>(seen) / size - cdf(sample[i])));
  }
  return largest * std::sqrt(size);
}

std::vector<double> second_arm(Family family, const std::string& mean, const char* parameters) {
  return rewards(Arms(instance(family, "1," + mean, parameters)), 7, 3, 1, 0, 200'000);
}

std::vector<double> figures(const Simulation& result) {
  std::vector<double> all{static_cast<double>(result.total_pulls), result.error_rate.estimate.mean,
                          estimate_from(result.stopping_times).standard_error.value()};
  for (const Estimate& pulls : result.pulls) all.push_back(pulls.standard_error.value());
  return all;
}

}  // namespace

TEST_CASE("the generator is Philox4x32-10, in every lane") {
  Draws draws(1);
  for (int i = 0; i < 1000; ++i) {
    const auto any = [&](long most) { return static_cast<std::uint64_t>(draws.between(0, most)); };
    const std::uint64_t seed = any(1L << 62) * 4;
    const Counter at{static_cast<Stream>(any(3)), static_cast<std::uint32_t>(any(4095)),
                     any(1L << 31), any(10'000), any(1L << 47)};
    CHECK(uniform_at(seed, at) == reference_uniform(seed, at));
  }
  const Arms arms(instance(Family::kExponential, "5,1"));
  constexpr std::uint64_t kSeed = 0xfedc'ba98'7654'3210;
  constexpr std::uint64_t kFirst = (std::uint64_t{3} << 32) - 20;
  for_each_target([&] {
    const std::vector<double> drawn = rewards(arms, kSeed, 999'999'999, 1, kFirst, 64);
    for (std::size_t i = 0; i < drawn.size(); ++i) {
      const double u = reference_uniform(kSeed, {Stream::kReward, 0, 999'999'999, 1, kFirst + i});
      CHECK(std::abs(drawn[i] / -std::log(u) - 1) < 1e-14);
    }
  });
}

TEST_CASE("looking ahead gives the sums of the rewards that pulls would") {
  const Experiment seeded{.seed = 0xfedc'ba98'7654'3210};
  for_each_target([&] {
    for (const Instance& truth : easy_instances()) {
      const Arms arms(truth);
      const auto sampler = make_sampler(arms, seeded.seed);
      Board board(arms.size(), seeded);
      board.run[5] = 77;
      // The counter's second word changes on the way.
      constexpr std::uint64_t kFirst = (std::uint64_t{1} << 32) - 301;
      std::vector<double> sums(700 + Sampler::kMostExtra + 1, 3);
      for (std::size_t drawn = 0; drawn < 700;) {
        drawn += sampler->look_ahead(board, 5, 1, static_cast<double>(kFirst + drawn),
                                     drawn == 0 ? 1 : 700 - drawn, &sums[drawn]);
      }
      std::vector<double> expected = rewards(arms, seeded.seed, 77, 1, kFirst, 700);
      expected.insert(expected.begin(), 3);
      std::partial_sum(expected.begin(), expected.end(), expected.begin());
      sums.resize(701);
      expected.resize(701);
      CHECK(sums == expected);
    }
  });
}

TEST_CASE("each sampler has its distribution") {
  constexpr double kBar = 2.3;
  CHECK(distance(second_arm(Family::kBernoulli, "0.23", ""),
                 [](double x) { return x < 1 ? 0.77 : 1; }) < kBar);
  CHECK(distance(second_arm(Family::kGaussian, "-2", "1,9"),
                 [](double x) { return std::erfc(-(x + 2) / 3 / std::sqrt(2.0)) / 2; }) < kBar);
  CHECK(distance(second_arm(Family::kExponential, "4", ""),
                 [](double x) { return -std::expm1(-x / 4); }) < kBar);
  for (const char* shape : {"0.1", "0.7", "1", "2.5", "400"}) {
    INFO("shape " << shape);
    const double a = std::stod(shape);
    CHECK(distance(second_arm(Family::kGamma, "3", shape),
                   [&](double x) { return boost::math::gamma_p(a, x * a / 3); }) < kBar);
  }
  for (const char* mean : {"0.02", "3", "9.99", "10", "47.5", "1e6"}) {
    INFO("mean " << mean);
    CHECK(distance(second_arm(Family::kPoisson, mean, ""),
                   [&](double k) { return boost::math::gamma_q(k + 1, std::stod(mean)); }) < kBar);
  }
  for (const char* mean : {"0.02", "1", "7.5", "1e12"}) {
    INFO("mean " << mean);
    const double rate = std::log1p(1 / std::stod(mean));
    const std::vector<double> counts = second_arm(Family::kGeometric, mean, "");
    CHECK(distance(counts, [&](double k) { return -std::expm1(-(k + 1) * rate); }) < kBar);
    CHECK(std::ranges::all_of(counts, [](double k) { return k >= 0 && k == std::floor(k); }));
  }
  CHECK(second_arm(Family::kGeometric, "0", "") == std::vector<double>(200'000, 0));
  CHECK(second_arm(Family::kPoisson, "0", "") == std::vector<double>(200'000, 0));
  CHECK(second_arm(Family::kBernoulli, "0", "") == std::vector<double>(200'000, 0));
  CHECK(second_arm(Family::kBernoulli, "1", "") == std::vector<double>(200'000, 1));
}

TEST_CASE("a seed gives one result on any number of threads and any fused instruction set") {
  for (const Instance& arms :
       {instance(Family::kBernoulli, "0.6,0.4,0.3"), instance(Family::kGamma, "3,1,2", "0.8")}) {
    Experiment experiment{.delta = Rational(1, 3), .stopping = Stopping::kHeuristic, .runs = 203};
    const Simulation first = simulate(arms, experiment);
    for (const std::uint64_t threads : {1, 3, 64}) {
      experiment.threads = threads;
      CHECK(figures(simulate(arms, experiment)) == figures(first));
    }
    for_each_target([&] {
      const Simulation other = simulate(arms, experiment);
      const bool fused = other.target.starts_with("AVX") || other.target == "Neon";
      const double ratio = figures(other).front() / figures(first).front();
      CHECK((fused ? figures(other) == figures(first) : std::abs(ratio - 1) < 0.05));
    });
    ++experiment.seed;
    CHECK(figures(simulate(arms, experiment)) != figures(first));
  }
}

TEST_CASE("capped runs are counted, and a run may stop on its last pull") {
  const Instance tie = instance(Family::kBernoulli, "0.5,0.5");
  const Simulation capped =
      simulate(tie, {.delta = Rational(1, 1000), .runs = 70, .max_pulls = 300});
  CHECK(capped.capped_runs == 70);
  CHECK(capped.stopping_times == Histogram{{300, 70}});
  CHECK(capped.error_rate.count == 0);

  const Instance plain = instance(Family::kBernoulli, "1,0");
  Experiment experiment{.delta = Rational(1, 10), .runs = 40};
  experiment.max_pulls = simulate(plain, experiment).stopping_times.rbegin()->first;
  CHECK(simulate(plain, experiment).capped_runs == 0);
  --*experiment.max_pulls;
  CHECK(simulate(plain, experiment).capped_runs == 40);
}

TEST_CASE("jobs that cannot be done are refused at once") {
  const auto refused = [](const Instance& arms, Experiment experiment = {}) {
    experiment.delta = Rational(1, 10);
    return refusal([&] { simulate(arms, experiment); });
  };
  const Instance easy = instance(Family::kBernoulli, "0.9,0.1");
  CHECK_MENTIONS(refused(instance(Family::kBernoulli, "0.5,0.5")), "tie");
  CHECK_MENTIONS(refused(instance(Family::kBernoulli, "0.5,0.499999999")), "days");
  CHECK_MENTIONS(refused(instance(Family::kBernoulli, "1e-1000,0")), "1e308");
  CHECK_MENTIONS(refused(instance(Family::kGaussian, "1e20,0", "1")), "arm 1");
  CHECK_MENTIONS(refused(easy, {.runs = 0}), "--runs");
  CHECK_MENTIONS(refused(easy, {.algorithm = "tas"}), "track-and-stop");
}

TEST_CASE("a progress callback can abandon a job") {
  const Experiment endless{.delta = ten_to(-30),
                           .max_pulls = 1'000'000'000'000,
                           .progress = [](const Progress&) { throw InputError("enough"); }};
  CHECK(refusal([&] { simulate(instance(Family::kBernoulli, "0.5,0.5"), endless); }) == "enough");
}

TEST_CASE("summaries of a sample") {
  const Histogram sample{{1, 2}, {4, 1}, {10, 1}};
  CHECK(estimate_from(sample).mean == 4);
  CHECK(std::abs(estimate_from(sample).standard_error.value() - std::sqrt(18.0 / 4)) < 1e-15);
  CHECK_FALSE(estimate_from(Histogram{{5, 1}}).standard_error);
  CHECK(percentile(sample, 50) == 1);
  CHECK(percentile(sample, 51) == 4);
  CHECK(percentile(sample, 99) == 10);
  // With no success in n trials the upper limit u has (1 - u)^n = 0.025; with one in two, the lower
  // limit has that for 0.975.
  CHECK(proportion_of(0, 50).lower == 0);
  CHECK(std::abs(std::pow(1 - proportion_of(0, 50).upper, 50) - 0.025) < 1e-12);
  CHECK(std::abs(std::pow(1 - proportion_of(1, 2).lower, 2) - 0.975) < 1e-12);
  CHECK(proportion_of(2, 2).upper == 1);
}

}  // namespace armbound::test
