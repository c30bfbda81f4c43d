#include <algorithm>
#include <charconv>
#include <sstream>

#include "proofs-check/certificate/reader.hpp"
#include "proofs-check/certificate/write.hpp"
#include "proofs-check/error.hpp"
#include "proofs-check/numeric/parse.hpp"
#include "src/simulate/engine/question.hpp"
#include "src/simulate/engine/setting_text.hpp"
#include "src/store/batch.hpp"

namespace armbound {
namespace {

/// Calls `visit(name, member)` on each member that the result depends on.
template <class AnyExperiment, class Visit>
void for_each_field(AnyExperiment& experiment, Visit visit) {
  visit("algorithm", experiment.algorithm);
  for (const ExperimentSetting& setting : experiment_settings()) {
    if (setting.role == ExperimentSetting::Role::kMachine) continue;
    setting.visit(experiment, [&](auto& member) { visit(std::string(setting.name), member); });
  }
}

/// Reads leniently. The caller compares what was read with its text.
class FieldReader {
 public:
  static void read(const std::string& text, std::string& value) { value = text; }
  static void read(const std::string& /*text*/, bool& value) { value = true; }
  template <NamedRule Rule>
  static void read(const std::string& text, Rule& value) {
    const auto words = words_for(value);
    value = static_cast<Rule>(std::find(words.begin(), words.end() - 1, text) - words.begin());
  }
  static void read(const std::string& text, std::uint64_t& value) {
    std::from_chars(text.data(), text.data() + text.size(), value);
  }
  void read(const std::string& text, Rational& value) { value = numbers_.read(text); }
  void read(const std::string& text, Hypothesis& value) {
    const std::size_t comma = text.find(',');
    read(text.substr(0, comma), value.weight);
    read(text.substr(comma + 1), value.means);
  }
  template <class Value>
  void read(const std::string& text, std::optional<Value>& value) {
    read(text, value.emplace());
  }
  template <class Item>
  void read(const std::string& text, std::vector<Item>& items) {
    std::istringstream list(text);
    for (std::string item; std::getline(list, item, kSeparator<Item>);) {
      if (items.size() == limits::kArms) throw InputError("a list of the job is too long");
      read(item, items.emplace_back());
    }
  }

 private:
  NumberReader numbers_{limits::kCertificateNumbers};
};

const char* parameter_name(Family family) {
  return facts_of(family).spread == SpreadKind::kShape ? "shape" : "variance";
}

}  // namespace

JobFields fields_of(const Bandit& bandit, const Experiment& experiment,
                    const Orientation& orientation) {
  if (experiment.custom) throw InputError("the runs of a custom algorithm cannot be stored");
  JobFields fields;
  const auto put = [&](const std::string& name, const auto& member) {
    if (std::string text = setting_text(member); !text.empty()) fields[name] = std::move(text);
  };
  put(kMinimises, orientation.minimises());
  if (bandit.traits == 0) {
    const Instance instance = orientation.turned(bandit.instance);
    put("family", std::string(name_of(instance.family())));
    put("means", instance.means());
    put(parameter_name(instance.family()), instance.parameters());
  } else {
    JsonWriter json;
    write_problem(json, orientation.turned(problem_of(bandit, experiment)));
    put("problem", json.finish());
  }
  const Experiment stated = orientation.turned(experiment);
  for_each_field(stated, put);
  return fields;
}

StoredJob job_from(JobFields fields) {
  FieldReader reader;
  const auto take = [&](const std::string& name, auto& member) {
    if (fields.contains(name)) reader.read(fields[name], member);
  };
  const auto arms = [&]() -> Problem {
    if (CertificateReader read; fields.contains("problem"))
      return read_problem(Json::parse(fields["problem"]), read);
    const Family family = family_named(fields["family"]);
    std::vector<Rational> means;
    std::vector<Rational> parameters;
    take("means", means);
    take(parameter_name(family), parameters);
    return {"", Instance(family, means, parameters)};
  };
  Problem stated = arms();
  if (fields.contains(kMinimises)) stated.set_number(kMinimises, 1);
  Experiment experiment;
  for_each_field(experiment, take);
  const Orientation orientation(stated);
  StoredJob job{orientation.simulated(std::move(stated)),
                orientation.simulated(std::move(experiment)), orientation};
  JobFields understood = fields_of(job.bandit, job.experiment, orientation);
  for (const auto& [name, text] : understood) {
    if (!fields.contains(name)) throw InputError("the job has no {}", name);
  }
  for (const auto& [name, text] : fields) {
    if (understood[name] == text) continue;
    throw InputError("the job's {} cannot be {} in this version", excerpt(name), excerpt(text));
  }
  return job;
}

}  // namespace armbound
