#include "proofs-check/certificate/write.hpp"

#include "proofs-check/error.hpp"
#include "proofs-check/numeric/parse.hpp"
#include "proofs-check/problems/kinds.hpp"
#include "proofs-check/problems/mirror.hpp"

namespace armbound {
namespace {

/// Whether it leaves out a programme, a piece or an allocation.
bool is_abridged(const Problem& problem, const Certificate::General& witnesses) {
  std::size_t masses = 0;
  for (const ProgrammeWitness& witness : witnesses) {
    if (witness.allocation.empty() && !witness.masses.empty()) return true;
    masses += witness.masses.size();
  }
  if (kind_of(problem).abridge == nullptr) return false;
  try {
    const Programmes full = programmes_of(problem);
    return full.all.size() != witnesses.size() || full.pieces() != masses;
  } catch (const InputError&) {
    return true;  // in full, it is past the limits
  }
}

/// The first that can hold it.
int version_of(const Certificate& certificate) {
  if (const auto* witnesses = std::get_if<Certificate::General>(&certificate.body))
    return is_abridged(certificate.problem, *witnesses) ? 5 : 1;
  const auto* regret = std::get_if<Certificate::LaiRobbins>(&certificate.body);
  return regret != nullptr && regret->finite ? 2 : 1;
}

void write_body(JsonWriter& json, long bits, const Certificate::BestArm& body) {
  json.key("witness").object("precision", bits, "allocation", body.allocation, "radius",
                             body.radius);
  if (body.weights)
    json.key("weights").list(*body.weights, [&](const ClaimedEnds& w) { json.value(w.text); });
}

void write_body(JsonWriter& json, long bits, const Certificate::Kinf& /*body*/) {
  json.key("witness").object("precision", bits);
}

void write_body(JsonWriter& json, long bits, const Certificate::LaiRobbins& body) {
  if (!body.finite) return write_body(json, bits, Certificate::Kinf());
  const auto& [horizon, envelope, regret, arms, shares] = *body.finite;
  json.key("finite_horizon").begin_object();
  json.members("horizon", std::to_string(horizon), "envelope", envelope, "claim", regret.text);
  json.key("arms").list(arms, [&](const auto& arm) {
    arm ? json.object("alternative", arm->alternative, "pulls", arm->pulls.text) : json.null();
  });
  json.end_object().key("witness").object("precision", bits, "shares", shares);
}

void write_body(JsonWriter& json, long bits, const Certificate::General& body) {
  json.key("witness").begin_object().members("precision", bits);
  json.key("programmes").list(body, [&](const ProgrammeWitness& one) {
    json.object("allocation", one.allocation, "masses", one.masses, "hints", one.hints);
  });
  json.end_object();
}

ClaimedEnds claim_of(const Interval& x, int digits) {
  NumberReader exact(limits::kCertificateNumbers);
  const auto end = [&](const std::string& text) {
    return text == "inf" ? std::nullopt : std::optional(exact.read(text));
  };
  ClaimedEnds claim{.text = to_enclosure(x, digits)};
  claim.lo = end(claim.text.lo);
  claim.hi = end(claim.text.hi);
  return claim;
}

template <class Body>
std::string text_of(Problem problem, const Interval& claim, int digits, long precision, Body body) {
  ClaimedEnds ends = claim_of(claim, digits);
  return certificate_text({std::move(problem), std::move(ends), precision, std::move(body)});
}

}  // namespace

void write_field(JsonWriter& json, const Problem::Fields::value_type& entry) {
  const auto& [rank, rows] = entry.second;
  json.key(entry.first);
  if (entry.first == kMinimises) return static_cast<void>(json.boolean(true));
  rank == 0 ? json.value(rows[0][0]) : rank == 1 ? json.value(rows[0]) : json.value(rows);
}

void write_instance(JsonWriter& json, const Instance& instance) {
  const Problem arms("", instance);
  json.begin_object().key("family").string(arms.family);
  for (const auto& field : arms.fields) write_field(json, field);
  json.end_object();
}

void write_problem(JsonWriter& json, const Problem& problem) {
  json.begin_object().key("kind").string(problem.kind);
  if (problem.kind == kKinf) {
    for (const char* key : {"support", "probabilities", "range", "mean"})
      write_field(json, *problem.fields.find(key));
  } else {
    json.key("family").string(problem.family);
    for (const auto& field : problem.fields) write_field(json, field);
  }
  json.end_object();
}

std::string certificate_text(const Certificate& certificate) {
  JsonWriter json;
  json.begin_object().members("format", "armbound-certificate", "version", version_of(certificate));
  write_problem(json.key("problem"), certificate.problem);
  json.members("claim", certificate.claim.text);
  const auto bits = static_cast<long>(certificate.precision.to_double());
  std::visit([&](const auto& body) { write_body(json, bits, body); }, certificate.body);
  return json.end_object().finish();
}

std::string best_arm_certificate(const Instance& instance, const BestArmWitness& witness,
                                 const BestArmConstant& claim, int digits) {
  Certificate::BestArm body{witness.allocation, witness.radius};
  if (!claim.weights.empty()) body.weights.emplace();
  for (const Interval& weight : claim.weights) body.weights->push_back(claim_of(weight, digits));
  return text_of(Problem(kBestArm, instance), claim.c_star, digits, witness.precision,
                 std::move(body));
}

std::string lai_robbins_certificate(const Instance& instance, long precision, const Interval& claim,
                                    int digits) {
  return text_of(Problem(kLaiRobbins, instance), claim, digits, precision,
                 Certificate::LaiRobbins());
}

std::string finite_horizon_certificate(const Instance& instance, const Interval& constant,
                                       const HorizonWitness& witness, int digits) {
  const HorizonBound bound = check_finite_horizon(instance, witness);
  Certificate::Horizon finite{witness.horizon, witness.envelope, claim_of(bound.regret, digits)};
  finite.arms.resize(instance.size());
  for (std::size_t arm = 0; arm < instance.size(); ++arm) {
    if (!witness.arms[arm]) continue;
    const auto& [alternative, below, above] = *witness.arms[arm];
    finite.arms[arm] = Certificate::Horizon::Arm{alternative, claim_of(bound.pulls[arm], digits)};
    finite.shares.push_back({below, above});
  }
  return text_of(Problem(kLaiRobbins, instance), constant, digits, witness.precision,
                 Certificate::LaiRobbins{std::move(finite)});
}

std::string kinf_certificate(const KinfQuestion& question, long precision, const Interval& claim,
                             int digits) {
  return text_of(question.problem(), claim, digits, precision, Certificate::Kinf());
}

std::string programme_certificate(const Problem& problem,
                                  const std::vector<ProgrammeWitness>& witnesses, long precision,
                                  const Interval& claim, int digits) {
  return text_of(problem, claim, digits, precision, witnesses);
}

}  // namespace armbound
