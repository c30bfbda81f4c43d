#include "src/report/decision.hpp"

#include <locale>

#include "bounds/search/crossing.hpp"
#include "src/report/arms.hpp"

namespace armbound {
namespace {

constexpr int kPlainDigits = 3;

/// What a model of the rewards takes for granted, and its exact test.
struct Wording {
  std::string rewards;
  std::string_view exact_test;
  std::string_view mean = "mean";
};

Wording wording_of(const Model& sample) {
  if (std::holds_alternative<const UnknownVarianceModel*>(sample.form()))
    return {"normal", "Hsu's t test, which allows unequal variances"};
  const Instance* const arms = instance_in(sample);
  if (arms == nullptr) {
    return {fmt::format("between {} and {}", sample.lowest.value().to_string(),
                        sample.highest.value().to_string())};
  }
  const FamilyFacts& facts = arms->facts();
  switch (facts.rewards) {
    case RewardKind::kBinary:
      return {"a success or a failure", "Fisher's exact test", "rate"};
    case RewardKind::kCounts:
      return {fmt::format("a {} count", facts.name), "the exact conditional test"};
    case RewardKind::kPositive:
      return {fmt::format("of the {} family{}", facts.name,
                          facts.spread == SpreadKind::kShape ? ", with the shape given" : ""),
              "the exact F test"};
    case RewardKind::kReal:
      break;
  }
  return {"normal, with the standard deviation given", "the z test"};
}

std::string with_capital(std::string text) {
  text[0] = std::toupper(text[0], std::locale::classic());
  return text;
}

class AdviceWriter {
 public:
  AdviceWriter(Report& report, const Advice& advice)
      : report_(report),
        advice_(advice),
        decision_(advice.decision),
        words_(wording_of(*advice.data.sample)) {}

  void write_json() {
    JsonWriter& json = report_.json();
    json.members("stop", decision_.stops(), "best", decision_.leader + 1, "delta", advice_.delta,
                 "looks", is_one_look() ? "one" : "any", "test", test(), "conditions",
                 conditions());
    json.key("arms").begin_array();
    for (std::size_t arm = 0; arm < size(); ++arm) {
      json.begin_object().members("trials", advice_.data.trials[arm], "mean", mean(arm), "beaten",
                                  static_cast<bool>(decision_.is_beaten[arm]));
      if (has_p_value(arm))
        json.members("p_value", to_enclosure(decision_.p_values[arm], report_.glance_digits()));
      json.end_object();
    }
    json.end_array().key("plan");
    if (decision_.stops()) {
      json.null();
      return;
    }
    json.begin_object().members("is_estimate", true, "is_new_experiment", is_one_look());
    if (advice_.trials) {
      json.key("trials").list(*advice_.trials, [&](double count) { json.value(whole(count)); });
      json.members("total", whole(sum_of(*advice_.trials)));
    } else {
      json.key("trials").null().key("total").null().members("reason", obstacle());
    }
    if (advice_.floor) {
      report_.enclosure("c_star", advice_.floor->c_star);
      report_.begin_enclosure("lower_bound", advice_.floor->trials.value)
          .members("vacuous", advice_.floor->trials.vacuous)
          .end_object();
    }
    json.end_object();
  }

  void write_text() {
    write_answer();
    write_table();
    if (!decision_.stops()) write_plan();
    report_.paragraph(
        "{} at most {}%. The test is {}, and assumes {}.",
        is_one_look() ? "The chance that this one look names an arm that is not the best, or "
                        "that only ties for best, is"
                      : "You may ask again after any new data. The chance that you are ever told "
                        "to name an arm that is not the best, or that only ties for best, is",
        (100 * advice_.delta).to_string(), test(), conditions());
  }

 private:
  [[nodiscard]] std::size_t size() const { return decision_.is_beaten.size(); }
  [[nodiscard]] bool is_one_look() const { return advice_.looks == Looks::kOne; }
  [[nodiscard]] std::string named(const std::vector<std::size_t>& arms) const {
    return name_arms(arms, report_.labels());
  }
  static std::uint64_t whole(double count) { return static_cast<std::uint64_t>(count); }

  [[nodiscard]] std::optional<Rational> mean(std::size_t arm) const {
    if (advice_.data.trials[arm].sign() == 0) return std::nullopt;
    return advice_.data.sample->means[arm];
  }
  [[nodiscard]] bool has_p_value(std::size_t arm) const {
    return !decision_.p_values.empty() && arm != decision_.leader && mean(arm);
  }

  [[nodiscard]] std::string_view test() const {
    return decision_.p_values.empty() ? "a sequential mixture test" : words_.exact_test;
  }

  [[nodiscard]] std::string conditions() const {
    return fmt::format(
        "that every arm that was tried is listed, losers included; that trials are independent, "
        "each is {}, and no arm's true {} changes{}",
        words_.rewards, words_.mean,
        is_one_look() ? "; and that the numbers of trials were fixed before any data were seen"
                      : "");
  }

  [[nodiscard]] std::string obstacle() const {
    if (!advice_.untried.empty()) {
      return fmt::format(
          "{} {} no data. Try {} first, or leave {} out: with --csv, by --skip-untried",
          named(advice_.untried), advice_.untried.size() > 1 ? "have" : "has",
          advice_.untried.size() > 1 ? "them" : "it", advice_.untried.size() > 1 ? "them" : "it");
    }
    if (!advice_.level.empty()) {
      return fmt::format("{} are level. If they truly are, there is no winner to find",
                         named(advice_.level));
    }
    return "the lead is too small for this test, even with 1e18 trials";
  }

  void write_answer() {
    const std::string leader = named({decision_.leader});
    const std::string delta = advice_.delta.to_string();
    if (decision_.stops()) {
      return report_.paragraph("Yes: you may name {} as the winner, with the {} {}, at delta = {}.",
                               leader, report_.orientation().minimises() ? "lowest" : "highest",
                               words_.mean, delta);
    }
    std::vector<std::size_t> open;
    for (std::size_t arm = 0; arm < size(); ++arm) {
      if (arm != decision_.leader && !decision_.is_beaten[arm]) open.push_back(arm);
    }
    const bool leads = mean(decision_.leader) && advice_.level.empty();
    report_.paragraph(
        "{}: these data name no winner at delta = {}.{}", is_one_look() ? "No" : "Not yet", delta,
        leads ? fmt::format(" {} has the {} observed {}, but {} could be as good or better.",
                            with_capital(leader),
                            report_.orientation().minimises() ? "lowest" : "highest", words_.mean,
                            named(open))
              : "");
  }

  void write_table() {
    constexpr std::size_t kMostShown = 200;
    Table::Row headings{">trials", std::string(words_.mean), "standing"};
    if (!decision_.p_values.empty()) headings.emplace_back("p-value");
    if (advice_.trials) headings.emplace_back(is_one_look() ? ">new trials" : ">more trials");
    ArmTable table(report_, headings);
    std::size_t shown = 0;
    for (std::size_t arm = 0; arm < size(); ++arm) {
      const bool leads = arm == decision_.leader;
      if (size() > kMostShown && !leads && (decision_.is_beaten[arm] || shown >= kMostShown))
        continue;
      const std::optional<Rational> value = mean(arm);
      Table::Row row{advice_.data.trials[arm].to_string(), value ? rounded(*value) : "",
                     !value                     ? "no data"
                     : decision_.is_beaten[arm] ? "beaten"
                     : !leads                   ? "in the running"
                     : decision_.stops()        ? "winner"
                     : advice_.level.empty()    ? "leads"
                                                : "in the running"};
      if (!decision_.p_values.empty()) {
        row.push_back(has_p_value(arm) ? "<= " + rounded_up(decision_.p_values[arm], kPlainDigits)
                                       : "");
      }
      if (advice_.trials) row.push_back(std::to_string(whole((*advice_.trials)[arm])));
      table.add(arm, std::move(row));
      ++shown;
    }
    report_.table(table.table());
    if (shown < size())
      report_.paragraph("These are {} of {} arms; --json lists them all.", shown, size());
    if (decision_.p_values.empty()) return;
    report_.paragraph(
        "Each p-value compares an arm with the leader, and is multiplied by {} to pay for picking "
        "the leader from the data.",
        size());
  }

  [[nodiscard]] std::string rounded(const Rational& value) const {
    const std::string exact = value.to_string();
    return exact.size() <= 8 && exact.find('/') == std::string::npos
               ? exact
               : certified_digits(Interval(value, 128), report_.glance_digits());
  }

  void write_plan() {
    if (!advice_.trials) {
      report_.paragraph("There is no estimate of the data needed: {}.", obstacle());
    } else if (is_one_look()) {
      report_.paragraph(
          "An estimate, and no promise: if the true {0}s are those above, a new experiment of "
          "about {1} trials, shared out as shown, would beat each rival four times in five or "
          "more. Do not add to these data and look once more: to go on until there is a winner, "
          "use --looks any from the start.",
          words_.mean, fmt::group_digits(whole(sum_of(*advice_.trials))));
    } else {
      report_.paragraph(
          "An estimate, and no promise: about {1} more trials, shared out as shown, would name the "
          "winner if the {0}s stayed as they are. They will move, and a smaller lead takes far "
          "more.",
          words_.mean, fmt::group_digits(whole(sum_of(*advice_.trials))));
    }
    if (!advice_.floor_failure.empty())
      report_.paragraph("There is no certified lower bound: {}.", advice_.floor_failure);
    if (!advice_.floor || advice_.floor->trials.vacuous) return;
    const double least = advice_.floor->trials.value.lower_double();
    if (least < 1) return;
    report_.paragraph(
        "For comparison, a certified floor: if the arms are truly just like these data, any method "
        "that tests until it can name a winner, with this chance of error, needs at least {} "
        "trials in all, on average. To have more than that is not enough in itself.",
        least < 1e15 ? fmt::format("{}", fmt::group_digits(whole(least)))
                     : rounded_down(advice_.floor->trials.value, kPlainDigits));
  }

  Report& report_;
  const Advice& advice_;
  const Decision& decision_;
  Wording words_;
};

}  // namespace

void report_advice(Report& report, const Advice& advice) {
  AdviceWriter writer(report, advice);
  report.is_json() ? writer.write_json() : writer.write_text();
}

}  // namespace armbound
