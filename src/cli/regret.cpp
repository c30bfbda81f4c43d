#include "proofs-check/certificate/certificate.hpp"
#include "proofs-check/error.hpp"
#include "src/cli/results.hpp"
#include "src/options/experiment.hpp"
#include "src/report/bounds.hpp"

namespace armbound {
namespace {

const Option kEnvelope{"--envelope", "B", takes::kNumber,
                       "And the bound for policies whose regret at T is at most B"};

int run_regret(const Request& request, const Host& host) {
  Report report = open_report(request, "regret");
  const std::optional<std::string> certificate = request.output_path(flag::kCertificate);
  const std::optional<std::uint64_t> horizon = request.find(flag::kHorizon);
  const std::optional<Rational> envelope = request.find(kEnvelope);
  request.require_with({kEnvelope}, flag::kHorizon);
  const GivenProblem given = read_problem(request, Aim::kRegret, report);
  if (horizon && !given.problem.is_plain())
    throw InputError("--horizon needs a one-parameter family, one play and no structure");
  const std::optional<Rational> confidence = read_confidence(request, given);
  if (!given.problem.is_plain())
    return solve_and_print(host, report, given.problem, std::nullopt, certificate);
  const GivenArms arms{given.problem.instance(), given.labels, given.sample_sizes};
  const Instance& instance = arms.instance;
  const bool is_lowest = report.orientation().prefers_lowest();
  if (horizon && is_lowest) Orientation(given.problem).refuse("--horizon");
  // These come first, so that a refusal leaves no certificate behind.
  std::vector<StatedBound> bounds;
  std::optional<FiniteHorizon> finite;
  if (horizon) bounds = horizon_bounds(instance, *horizon, report.digits());
  if (envelope) finite = finite_horizon(instance, *horizon, *envelope, report.digits());
  Regret regret = lai_robbins(instance, report.digits(), report.orientation().better());
  if (certificate && is_lowest) {
    regret.constant = save_general_certificate(*certificate, given.problem, report.digits());
  } else if (certificate) {
    save_certificate(*certificate,
                     finite ? finite_horizon_certificate(instance, regret.constant, finite->witness,
                                                         report.digits())
                            : lai_robbins_certificate(instance, regret.precision, regret.constant,
                                                      report.digits()));
  }
  report_regret(report, instance, regret);
  if (!bounds.empty()) report_horizon(report, *horizon, bounds);
  if (finite) report_finite_horizon(report, instance, *envelope, *finite);
  if (confidence) report_sampling_error(report, arms, *confidence, SamplingDetail::kSeparation);
  if (certificate) {
    std::vector<ResultPart> parts{{"constant", "C", true},
                                  {"arms", "each arm's share of C and pulls per log T"}};
    if (!bounds.empty()) parts.push_back({"bounds", "the minimax and UCB bounds"});
    if (finite)
      parts.push_back({"finite_horizon", "the finite-horizon bound with its mean pulls", true});
    if (finite && !finite->why_impossible.empty())
      parts.push_back({"finite_horizon.impossible", "that no policy can meet the envelope"});
    if (confidence) parts.push_back(kConfidencePart);
    report_coverage(report, parts);
  }
  return print(host, report);
}

}  // namespace

Command regret_command() {
  return {
      "regret", "The Lai-Robbins constant, and bounds on regret at a finite horizon",
      "--family bernoulli --means 0.5,0.45,0.43,0.4",
      with_problem_options(
          {flag::kHorizon.with_help("Add the minimax bound and UCB's guarantee at this horizon"),
           kEnvelope, flag::kConfidence, flag::kCertificate},
          Aim::kRegret),
      run_regret};
}

}  // namespace armbound
