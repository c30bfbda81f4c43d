#include "src/export/certificate.hpp"

#include "proofs-check/certificate/reader.hpp"
#include "proofs-check/error.hpp"
#include "src/export/constants/theorem.hpp"

namespace armbound {

CoqTheorem export_certificate(std::string_view certificate, std::vector<Rational> deltas) {
  const auto refuse_deltas = [&](std::string_view what) {
    if (!deltas.empty()) throw InputError("--delta is for a certificate of c*, not of {}", what);
  };
  if (deltas.size() > coq_limits::kDeltas)
    throw InputError("--delta has more than the limit of {} values", coq_limits::kDeltas);
  const Json root = certificate_root(certificate);
  if (root.at("version").text() == "3") {
    refuse_deltas("a claim");
    return export_claim(certificate);
  }
  const ExportedConstant constant = read_constant(root, certificate);
  if (constant.is_regret()) refuse_deltas("the Lai-Robbins constant");
  if (deltas.empty()) deltas = {Rational(1, 100)};
  return constant_theorem(constant, deltas);
}

}  // namespace armbound
