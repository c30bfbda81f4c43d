#include "proofs-check/certificate/reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "proofs-check/error.hpp"
#include "proofs-check/problems/bounded.hpp"
#include "proofs-check/problems/kinds.hpp"

namespace armbound {
namespace {

/// A certificate has the first version that can hold it, so that older checkers read all they can.
void require_version(const Json& root) {
  const Json version = root.at("version");
  if (version.text() == "5" && root.at("witness").find("programmes")) return;
  if (version.text() != "1" && version.text() != "2" && version.text() != "5")
    version.refuse("this checker reads versions 1 to 5, not " + excerpt(version.text()));
  const bool has_horizon = root.find("finite_horizon").has_value();
  const std::string_view needed = has_horizon ? "2" : "1";
  if (version.text() == needed) return;
  version.refuse(fmt::format("a certificate {} 'finite_horizon' has version {}, not {}",
                             has_horizon ? "with" : "without", needed, excerpt(version.text())));
}

Certificate read_by_kind(const Json& root, CertificateReader& read) {
  const Json kind = root.at("problem").at("kind");
  if (kind.text() == kBestArm) return read_best_arm(root, read);
  if (kind.text() == kLaiRobbins) return read_lai_robbins(root, read);
  if (kind.text() == kKinf) return read_kinf(root, read);
  if (find_kind(kind.text()) != nullptr) return read_general(root, read);
  kind.refuse(fmt::format("{} is not a kind of problem, such as 'best-arm' or 'lai-robbins'",
                          excerpt(kind.text())));
}

}  // namespace

void allow_only(const Json& object, std::initializer_list<std::string_view> known) {
  for (const std::string_view key : object.keys()) {
    if (std::ranges::find(known, key) != known.end()) continue;
    object.refuse(fmt::format("unexpected key {}", excerpt(key)));
  }
}

Rational CertificateReader::number(const Json& json) {
  const std::string_view text = json.text();
  return blaming(json, [&] { return numbers_.read(text); });
}

ClaimedEnds CertificateReader::claim(const Json& json) {
  allow_only(json, {"lo", "hi"});
  const auto end = [&](const Json& text) {
    return text.text() == "inf" ? std::nullopt : std::optional(number(text));
  };
  const Json lo = json.at("lo");
  const Json hi = json.at("hi");
  const Enclosure text{std::string(lo.text()), std::string(hi.text())};
  return {end(lo), end(hi), text};
}

Problem CertificateReader::arms(const Json& json) {
  const Family family = family_named(json.at("family").text());
  const SpreadKind spread = facts_of(family).spread;
  const std::string_view key = spread == SpreadKind::kFixed ? "means" : spread_key(family);
  allow_only(json, {"kind", "family", "means", key});
  std::vector<Rational> parameters;
  if (spread == SpreadKind::kVariance) parameters = numbers(json.at(key));
  if (spread == SpreadKind::kShape) parameters = {number(json.at(key))};
  const Instance instance(family, numbers(json.at("means")), std::move(parameters));
  return {std::string(json.at("kind").text()), instance};
}

Json certificate_root(std::string_view text) {
  Json root = Json::parse(text);
  if (const Json format = root.at("format"); format.text() != "armbound-certificate")
    format.refuse(fmt::format("{} is not 'armbound-certificate'", excerpt(format.text())));
  return root;
}

Verdict verify(std::string_view certificate) {
  const Json root = certificate_root(certificate);
  if (root.at("version").text() == "3") return verify_claim(root, certificate.size());
  if (root.at("version").text() == "4") return verify_minimax(root);
  require_version(root);
  CertificateReader read;
  Certificate parsed = read_by_kind(root, read);
  parsed.claim = read.claim(root.at("claim"));
  parsed.precision = read.number(root.at("witness").at("precision"));
  return std::visit([&](const auto& body) { return check_body(parsed, body); }, parsed.body);
}

}  // namespace armbound
