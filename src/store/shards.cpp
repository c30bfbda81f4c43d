#include "src/store/shards.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "proofs-check/error.hpp"
#include "src/io/text.hpp"
#include "src/simulate/engine/sampler.hpp"

namespace armbound {
namespace {

/// Reads "I/N", where 1 <= I <= N <= runs.
Shard shard_named(std::string_view which, std::uint64_t runs) {
  Shard shard{.number = 0, .count = 0};
  const std::string_view count = which.substr(which.find('/') + 1);
  std::from_chars(which.data(), which.data() + which.size(), shard.number);
  std::from_chars(count.data(), count.data() + count.size(), shard.count);
  if (which.find_first_not_of("0123456789/") != std::string_view::npos ||
      std::ranges::count(which, '/') != 1 || shard.number < 1 || shard.number > shard.count) {
    throw InputError("the shard {} is not I/N, with I from 1 to N", excerpt(which));
  }
  if (shard.count > runs)
    throw InputError("{} runs cannot be cut into {} shards", runs, shard.count);
  return shard;
}

std::uint64_t runs_in(const Batch& batch) { return std::stoull(batch.job.at("runs")); }

Shard read_shard(const std::string& path) {
  const std::string text = read_text(path);
  return naming(display_name(path), [&] {
    const Json json = Json::parse(text);
    if (json.at("format").text() == "armbound-simulate")
      throw InputError("it is a whole result, and not the output of --shard");
    Batch batch = read_batch(json);
    Shard shard = shard_named(json.at("shard").text(), runs_in(batch));
    shard.batch = std::move(batch);
    shard.target = json.at("target").text();
    if (const auto estimated = json.find("means_are_estimates"))
      shard.means_are_estimates = estimated->boolean();
    const Json labels = json.at("labels");
    if (labels.size() != 0 && labels.size() != shard.batch.tally.pulls.size())
      labels.refuse("there must be one for each arm");
    for (std::size_t arm = 0; arm < labels.size(); ++arm)
      shard.labels.emplace_back(labels.at(arm).text());
    return shard;
  });
}

/// All that the shards of one job have in common.
JobFields identity_of(const Shard& shard) {
  JobFields fields = shard.batch.job;
  fields["version of armbound"] = shard.batch.program;
  if (!shard.labels.empty()) fields["labels"] = fmt::format("{}", fmt::join(shard.labels, "\n"));
  return fields;
}

void require_same_job(JobFields a, const std::string& a_path, JobFields b,
                      const std::string& b_path) {
  JobFields both = a;
  both.insert(b.begin(), b.end());
  for (const auto& [name, text] : both) {
    if (a[name] == b[name]) continue;
    const auto shown = [](const std::string& value) {
      return value.empty() ? "none" : excerpt(value);
    };
    throw InputError("{} and {} are of different jobs: their {} is {} and {}", a_path, b_path, name,
                     shown(a[name]), shown(b[name]));
  }
}

/// Where a file's runs lie.
struct Span {
  std::uint64_t first;
  std::uint64_t end;
  std::uint64_t number;
  std::uint64_t count;
  std::string path;

  auto operator<=>(const Span&) const = default;
};

void require_cover(std::vector<Span> spans, std::uint64_t runs) {
  constexpr std::size_t kMostNamed = 20;
  std::ranges::sort(spans);
  const std::uint64_t count = spans.front().count;
  const bool is_even =
      std::ranges::all_of(spans, [&](const Span& span) { return span.count == count; });
  spans.push_back({runs, runs, count + 1});
  std::vector<std::string> missing;
  Span last{0, 0, 0};
  for (const Span& span : spans) {
    if (span.first < last.end) {
      throw InputError("{} (shard {}/{}) and {} (shard {}/{}) overlap", last.path, last.number,
                       last.count, span.path, span.number, span.count);
    }
    if (span.first > last.end && missing.size() <= kMostNamed) {
      std::string name = fmt::format("runs {} to {}", last.end + 1, span.first);
      if (is_even && span.number > last.number + 1) {
        name = fmt::format("shard {}/{}", last.number + 1, count);
        if (span.number > last.number + 2) name += fmt::format(" to {}/{}", span.number - 1, count);
      }
      missing.push_back(missing.size() < kMostNamed ? name : "and more");
    }
    last = span;
  }
  if (!missing.empty()) throw InputError("missing: {}", fmt::join(missing, ", "));
}

}  // namespace

Shard play_shard(const Bandit& bandit, const Experiment& experiment, std::string_view which,
                 const Orientation& orientation) {
  const Runs all = runs_of(bandit, experiment);
  Shard shard = shard_named(trim(which), experiment.runs);
  const Runs part = all.share(shard.number - 1, shard.count);
  Experiment alone = experiment;
  alone.runs = part.end - part.first;
  require_feasible(bandit, alone);
  shard.batch = {fields_of(bandit, experiment, orientation), part.first, part.end,
                 tally_with(experiment.runner, part)};
  shard.target = simd_target();
  if (experiment.progress) experiment.progress({experiment.runs, 0, experiment.runs});
  return shard;
}

std::string shard_text(const Shard& shard) {
  JsonWriter json;
  begin_batch(json, shard.batch);
  json.key("shard").string(fmt::format("{}/{}", shard.number, shard.count));
  if (shard.means_are_estimates) json.key("means_are_estimates").boolean(true);
  return json.members("target", shard.target, "labels", shard.labels).end_object().finish();
}

Shard merge_shards(const std::vector<std::string>& paths) {
  if (paths.empty()) throw InputError("give the FILE of every shard");
  Shard whole;
  std::vector<Span> spans;
  std::set<std::string> targets;
  for (const std::string& path : paths) {
    Shard shard = read_shard(path);
    spans.push_back({shard.batch.first, shard.batch.end, shard.number, shard.count, path});
    targets.insert(shard.target);
    if (spans.size() == 1) {
      whole = std::move(shard);
      continue;
    }
    require_same_job(identity_of(whole), paths.front(), identity_of(shard), path);
    whole.batch.tally.merge(shard.batch.tally);
    whole.means_are_estimates = whole.means_are_estimates || shard.means_are_estimates;
  }
  require_cover(std::move(spans), runs_in(whole.batch));
  whole.number = whole.count = 1;
  whole.batch.first = 0;
  whole.batch.end = runs_in(whole.batch);
  whole.target = fmt::format("{}", fmt::join(targets, "+"));
  return whole;
}

}  // namespace armbound
