#include "bounds/identification/kl_lucb.hpp"
#include "proofs-check/certificate/certificate.hpp"
#include "src/cli/results.hpp"
#include "src/options/experiment.hpp"
#include "src/report/bounds.hpp"

namespace armbound {
namespace {

int run_identify(const Request& request, const Host& host) {
  Report report = open_report(request, "identify");
  const std::optional<std::string> certificate = request.output_path(flag::kCertificate);
  const std::optional<Rational> delta = request.find(flag::kDelta);
  if (delta) require_delta(*delta);
  const GivenProblem given = read_problem(request, Aim::kIdentification, report);
  const std::optional<Rational> confidence = read_confidence(request, given);
  if (!given.problem.is_plain())
    return solve_and_print(host, report, given.problem, delta, certificate);
  const GivenArms arms{given.problem.instance(), given.labels, given.sample_sizes};
  const Instance& instance = arms.instance;
  const bool is_lowest = report.orientation().prefers_lowest();
  Identification result = identify(instance, report.digits(), report.orientation().better());
  if (certificate && is_lowest) {
    result.c_star = save_general_certificate(*certificate, given.problem, report.digits());
  } else if (certificate) {
    save_certificate(*certificate,
                     best_arm_certificate(instance, result.witness, result, report.digits()));
  }
  report_identification(report, instance, result);
  if (delta) report_time_bounds(report, result.c_star, *delta);
  // KL-LUCB's bound and the range of c* are derived for the highest arm.
  const bool has_upper_bound = delta && !is_lowest;
  if (has_upper_bound)
    report_bounds(report, {kl_lucb_bound(instance, *delta, report.digits())}, "upper_bounds");
  if (confidence)
    report_sampling_error(report, arms, *confidence,
                          is_lowest ? SamplingDetail::kSeparation : SamplingDetail::kRangeOfCStar);
  if (certificate) {
    std::vector<ResultPart> parts{{"c_star", "c*", true}};
    if (!result.weights.empty()) {
      parts.insert(parts.end(), {{"weights", "the weights", !is_lowest},
                                 {"alternatives", "the hardest alternatives"}});
    }
    if (delta) parts.push_back(kDeltaBoundsPart);
    if (has_upper_bound) parts.push_back({"upper_bounds", "KL-LUCB's bound"});
    if (confidence) parts.push_back(kConfidencePart);
    report_coverage(report, parts);
  }
  return print(host, report);
}

}  // namespace

Command identify_command() {
  return {
      "identify", "The best-arm constant c*, the optimal weights and bounds on the stopping time",
      "--family bernoulli --means 0.5,0.45,0.43,0.4 --delta 0.01",
      with_problem_options({flag::kDelta.with_help("Add the bounds at this probability of error"),
                            flag::kConfidence, flag::kCertificate},
                           Aim::kIdentification),
      run_identify};
}

}  // namespace armbound
