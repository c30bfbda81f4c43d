#include "benchmarks/measure.hpp"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <memory>
#include <stdexcept>

namespace armbound::benchmark {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

rusage run_process(std::vector<std::string> arguments, const File& output) {
  if (!output) throw std::runtime_error("there is no file for the output of " + arguments[0]);
  std::vector<char*> words(arguments.size() + 1);
  std::transform(arguments.begin(), arguments.end(), words.begin(),
                 [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(output.get()), STDOUT_FILENO);
  pid_t child = 0;
  int status = posix_spawnp(&child, words.front(), &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  rusage usage{};
  if (status != 0 || wait4(child, &status, 0, &usage) != child || status != 0)
    throw std::runtime_error(arguments[0] + " " + arguments[1] + " failed");
  return usage;
}

}  // namespace

double nanoseconds_each(const std::function<double()>& work) {
  double least = HUGE_VAL;
  for (int repeat = 0; repeat < 3; ++repeat) {
    const auto start = std::chrono::steady_clock::now();
    const double items = work();
    const std::chrono::duration<double, std::nano> spent = std::chrono::steady_clock::now() - start;
    least = std::min(least, spent.count() / items);
  }
  return least;
}

ProcessCost run_armbound(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), ARMBOUND_PROGRAM);
  const File nowhere(std::fopen("/dev/null", "w"), std::fclose);
  rusage usage{};
  const double nanoseconds = nanoseconds_each([&] {
    usage = run_process(arguments, nowhere);
    return 1;
  });
  return {nanoseconds, static_cast<double>(usage.ru_maxrss) * 1024 / 1e6};
}

std::optional<double> printed_by_python(const std::string& script) {
  if (std::string_view(ARMBOUND_PYTHON_PROGRAM).empty()) return std::nullopt;
  const File output(std::tmpfile(), std::fclose);
  run_process({"env", std::string("PYTHONPATH=") + ARMBOUND_PYTHON_PATH, ARMBOUND_PYTHON_PROGRAM,
               "-B", ARMBOUND_BENCHMARK_DIR + ("/" + script)},
              output);
  std::array<char, 64> text{};
  std::rewind(output.get());
  return std::stod(std::string(text.data(), std::fread(text.data(), 1, text.size(), output.get())));
}

Instance ladder(long arms) {
  std::vector<Rational> means{{1, 2}};
  for (long i = 0; i + 1 < arms; ++i) {
    means.push_back(Rational(45, 100) - Rational(2 * i, 5 * std::max(1L, arms - 2)));
  }
  return {Family::kBernoulli, means};
}

Instance bernoulli(const std::vector<long>& percentages) {
  std::vector<Rational> means;
  means.reserve(percentages.size());
  for (const long percentage : percentages) means.emplace_back(percentage, 100);
  return {Family::kBernoulli, means};
}

std::string Results::verdict(bool met) {
  all_met_ = all_met_ && met;
  return met ? "met" : "MISSED";
}

void Results::time(const std::string& work, double nanoseconds, std::optional<double> most_units) {
  const std::string shown = nanoseconds < 1e3   ? fmt::format("{:.3g} ns", nanoseconds)
                            : nanoseconds < 1e6 ? fmt::format("{:.3g} us", nanoseconds / 1e3)
                                                : fmt::format("{:.4g} ms", nanoseconds / 1e6);
  const double units = nanoseconds / unit_;
  table_.add({work, shown,
              units < 100 ? fmt::format("{:.3g}", units) : fmt::format("{:.0f}", units),
              most_units ? fmt::format("<= {:g}", *most_units) : "",
              most_units ? verdict(units <= *most_units) : ""});
}

void Results::show(const std::string& what, double value) {
  table_.add({what, fmt::format("{:.3g}", value)});
}

void Results::at_most(const std::string& what, double value, double target) {
  table_.add({what, fmt::format("{:.{}g}", value, value < 1000 ? 3 : 6), "",
              fmt::format("<= {:g}", target), verdict(value <= target)});
}

void Results::at_least(const std::string& what, double value, double target) {
  table_.add({what, fmt::format("{:.3g}", value), "", fmt::format(">= {:g}", target),
              verdict(value >= target)});
}

}  // namespace armbound::benchmark
