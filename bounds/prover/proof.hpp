#pragma once

#include "proofs-check/certificate/proof/text.hpp"
#include "proofs-check/replay/rules.hpp"

namespace armbound::inline proving {

struct ProofTree;
/// Null if none was found. Subtrees may be shared.
using Proof = std::shared_ptr<const ProofTree>;

struct ProofTree {
  Step step;
  std::vector<Proof> premises;
  /// The method that this step begins, for the report; or null.
  const char* method = nullptr;
};

inline Proof tree_of(const Step& step, std::vector<Proof> premises = {}) {
  return std::make_shared<const ProofTree>(ProofTree{step, std::move(premises)});
}

using Tactic = std::function<Proof(const Goal&)>;

/// The same proof, or null, under the name of a method.
Proof named(const char* method, const Proof& proof);
/// The names in it, in the order in which they are first used.
std::vector<std::string> methods_of(const Proof& proof);

/// Gives the text of an unknown, or leaves it to the printer.
using Naming = std::function<std::optional<std::string>(const Unknown&)>;
/// As a certificate spells it, unless some unknowns have other names.
std::string text_of(const Fraction& x, const Naming& naming = {});
std::string text_of(const Condition& condition, const Naming& naming = {});
/// Throws Unproved if it is past the limits of a certificate.
std::vector<WrittenStep> written(const Proof& proof);

/// What `work` returns, or nothing if it throws Unproved. Of work that returns nothing, whether it
/// came to its end.
template <class Work>
auto attempt(const Work& work) {
  using Result = decltype(work());
  if constexpr (std::is_void_v<Result>) {
    return attempt([&] {
      work();
      return true;
    });
  } else {
    try {
      return work();
    } catch (const Unproved&) {
      return Result{};
    }
  }
}

}  // namespace armbound::proving
