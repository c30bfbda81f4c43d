#include "src/store/batch.hpp"

#include <fmt/format.h>

#include <boost/crc.hpp>

#include <sstream>

#include "proofs-check/error.hpp"
#include "proofs-check/numeric/parse.hpp"
#include "src/simulate/engine/job.hpp"

namespace armbound {
namespace {

constexpr std::string_view kRunsFormat = "armbound-runs";
using Wide = Tally::Wide;

Wide wide_in(const Json& json) {
  const std::string_view digits = json.text();
  Wide value = 0;
  for (const char digit : digits) value = 10 * value + static_cast<unsigned>(digit - '0');
  if (fmt::format("{}", value) != digits) json.refuse("expected a whole number");
  return value;
}

std::uint64_t count_in(const Json& json, std::uint64_t most) {
  const Wide value = wide_in(json);
  if (value > most) json.refuse(fmt::format("it cannot be above {}", most));
  return static_cast<std::uint64_t>(value);
}

Json list_of(const Json& json, std::size_t size) {
  if (json.size() != size) json.refuse(fmt::format("expected {} items", size));
  return json;
}

Tally read_tally(const Json& json, Tally tally, std::uint64_t runs) {
  tally.errors = count_in(json.at("errors"), runs);
  tally.capped = count_in(json.at("capped"), runs - tally.errors);
  const Json lengths = json.at("lengths");
  std::uint64_t counted = 0;
  Wide pulls_left = 0;
  for (std::size_t i = 0; i < lengths.size(); ++i) {
    const Json pair = list_of(lengths.at(i), 2);
    const std::uint64_t length = count_in(pair.at(0), kMostPulls);
    const std::uint64_t count = count_in(pair.at(1), runs - counted);
    tally.lengths[length] += count;
    counted += count;
    pulls_left += Wide{length} * count;
  }
  if (counted != runs) lengths.refuse(fmt::format("they do not count {} runs", runs));
  const Json pulls = list_of(json.at("pulls"), tally.pulls.size());
  for (std::size_t arm = 0; arm < pulls.size(); ++arm) {
    const Json pair = list_of(pulls.at(arm), 2);
    tally.pulls[arm] = {wide_in(pair.at(0)), wide_in(pair.at(1))};
    pulls_left -= tally.pulls[arm].sum;
  }
  if (pulls_left != 0) pulls.refuse("they do not add up to the lengths of the runs");
  const Json regrets = list_of(json.at("regrets"), tally.regrets.size());
  NumberReader numbers;
  for (std::size_t i = 0; i < regrets.size(); ++i) {
    const Json pair = list_of(regrets.at(i), 2);
    tally.regrets[i] = {numbers.read(pair.at(0).text()), numbers.read(pair.at(1).text())};
  }
  return tally;
}

/// Of the contents, however the JSON is laid out. docs/formats.md defines it.
std::string checksum_of(const Batch& batch) {
  boost::crc_32_type crc;
  const auto add = [&](const auto&... values) {
    for (const std::string& line : {fmt::format("{}\n", values)...})
      crc.process_bytes(line.data(), line.size());
  };
  add(batch.program);
  for (const auto& [name, text] : batch.job) add(name, text);
  add(batch.first, batch.end, batch.tally.errors, batch.tally.capped);
  for (const auto& [length, count] : batch.tally.lengths) add(length, count);
  for (const auto& [sum, squares] : batch.tally.pulls) add(sum, squares);
  for (const auto& [sum, squares] : batch.tally.regrets) add(sum.to_string(), squares.to_string());
  return fmt::format("{:08x}", crc.checksum());
}

/// "CODE COUNT CODE COUNT ...", for each checkpoint.
std::vector<std::string> rounded_lines(const Tally& tally) {
  std::vector<std::string> lines;
  for (const Histogram& regrets : tally.rounded_regrets) {
    std::vector<std::uint64_t> numbers;
    for (const auto& [code, count] : regrets) numbers.insert(numbers.end(), {code, count});
    lines.push_back(fmt::to_string(fmt::join(numbers, " ")));
  }
  return lines;
}

std::string checksum_of(const std::vector<std::string>& lines) {
  const std::string text = fmt::format("{}\n", fmt::join(lines, "\n"));
  boost::crc_32_type crc;
  crc.process_bytes(text.data(), text.size());
  return fmt::format("{:08x}", crc.checksum());
}

void read_rounded(const Json& json, Batch& batch) {
  std::vector<Histogram>& all = batch.tally.rounded_regrets;
  const Json counts = list_of(json.at("counts"), all.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    std::istringstream numbers{std::string(counts.at(i).text())};
    Wide runs = 0;
    for (std::uint64_t code = 0, count = 0; numbers >> code >> count; runs += count)
      all[i][code] += count;
    if (runs != batch.end - batch.first) counts.at(i).refuse("they do not count the runs");
  }
  if (json.at("checksum").text() != checksum_of(rounded_lines(batch.tally)))
    json.refuse("it was damaged or edited: its checksum does not match");
}

}  // namespace

std::string_view program_version() { return ARMBOUND_VERSION; }

void begin_batch(JsonWriter& json, const Batch& batch) {
  const Tally& tally = batch.tally;
  const auto pairs = [&](std::string_view name, const auto& items, auto shown) {
    json.key(name).list(items, [&](const auto& item) {
      const auto& [first, second] = item;
      json.value(std::array{shown(first), shown(second)});
    });
  };
  json.begin_object().members("format", kRunsFormat, "version", 1, "program", batch.program);
  json.key("job").begin_object();
  for (const auto& [name, text] : batch.job) json.members(name, text);
  json.end_object().members("first", batch.first, "end", batch.end);
  json.key("tally").begin_object().members("errors", tally.errors, "capped", tally.capped);
  pairs("lengths", tally.lengths, std::identity());
  pairs("pulls", tally.pulls, [](Wide x) { return fmt::format("{}", x); });
  pairs("regrets", tally.regrets, std::identity());
  json.end_object().members("checksum", checksum_of(batch));
  if (tally.rounded_regrets.empty()) return;
  const std::vector<std::string> lines = rounded_lines(tally);
  json.key("rounded_regrets").object("counts", lines, "checksum", checksum_of(lines));
}

std::string batch_text(const Batch& batch) {
  JsonWriter json;
  begin_batch(json, batch);
  return json.end_object().finish();
}

Batch read_batch(const Json& json) {
  if (const Json format = json.at("format"); format.text() != kRunsFormat)
    format.refuse(fmt::format("it is {}, and not {}", excerpt(format.text()), kRunsFormat));
  if (const Json version = json.at("version"); version.text() != "1")
    version.refuse(fmt::format("{} needs a later armbound", excerpt(version.text())));
  Batch batch{.program = std::string(json.at("program").text())};
  const Json job = json.at("job");
  constexpr std::size_t kMostFields = 100;
  if (job.keys().size() > kMostFields) job.refuse("it has too many fields");
  for (const std::string_view name : job.keys()) batch.job.emplace(name, job.at(name).text());
  const auto [bandit, experiment, orientation] = job_from(batch.job);
  batch.end = count_in(json.at("end"), experiment.runs);
  batch.first = count_in(json.at("first"), batch.end);
  batch.tally =
      read_tally(json.at("tally"), {bandit.instance.size(), regret_times(experiment).size()},
                 batch.end - batch.first);
  if (json.at("checksum").text() != checksum_of(batch))
    throw InputError("it was damaged or edited: its checksum does not match");
  if (const std::optional<Json> rounded = json.find("rounded_regrets")) {
    read_rounded(*rounded, batch);
  } else {
    batch.tally.rounded_regrets.clear();
  }
  return batch;
}

}  // namespace armbound
