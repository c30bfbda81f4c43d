#include "src/cli/results.hpp"
#include "src/options/data.hpp"
#include "src/options/experiment.hpp"
#include "src/report/decision.hpp"

namespace armbound {
namespace {

/// In the order of `Looks`.
const Option kLooks{"--looks",
                    "any|one",
                    takes::kChoice,
                    "any (default): valid however often you look, and however the arms were\n"
                    "chosen. one: sharper, for numbers of trials that were fixed in advance",
                    {"any", "one"}};

int run_decide(const Request& request, const Host& host) {
  Report report = open_report(request, "decide");
  // Only the plan takes the sample means as true, and it says so itself.
  report.set_estimated(false);
  if (request.has(flag::kMinimise)) report.set_orientation(Orientation::unturned());
  const Rational delta = request.find(flag::kDelta).value_or(Rational(1, 20));
  require_delta(delta);
  request.require_with({flag::kSkipUntried}, flag::kCsv);
  GivenData given =
      data_of(request, [&](const auto& notes) { report.set_notes("input_notes", notes); });
  report.set_labels(given.labels);
  report_advice(report, naming_arms(given.labels, [&] {
                  return advise(directed(given.arms, request), std::move(given.trials), delta,
                                static_cast<Looks>(request.find(kLooks).value_or(0)),
                                report.digits());
                }));
  return print(host, report);
}

}  // namespace

Command decide_command() {
  std::vector<OptionGroup> groups = data_options(/*with_other_models=*/true);
  groups.insert(groups.begin(),
                {"Options",
                 {flag::kDelta.with_help("The chance of a wrong winner to allow (default 0.05)"),
                  kLooks, flag::kSkipUntried}});
  groups.push_back(kOutputOptions);
  return {"decide", "Whether data name a winner, and if not, about how much more they need",
          "--successes 820,960,850,790 --trials 20000 --delta 0.05 --looks one", std::move(groups),
          run_decide};
}

}  // namespace armbound
