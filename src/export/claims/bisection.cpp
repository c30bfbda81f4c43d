// The rule `bisection`.

#include "src/export/claims/target.hpp"

namespace armbound::coq {
namespace {

constexpr long kFirstBits = 40;

class Bisection {
 public:
  Bisection(Target& target, const Step& step)
      : target_(target), claim_(target.claim.value()), terms_(step.terms) {}

  Theorem run() {
    Fraction everything = claim_.x;
    for (const auto& [v, range] : region().box) everything = everything + Fraction::of(v);
    return subtree(target_.place.walls_of(everything));
  }

 private:
  [[nodiscard]] const Region& region() const { return target_.place.region(); }

  Theorem subtree(const Walls& walls) {
    const Fraction& cut = terms_.at(next_++);
    if (cut.top.is_zero()) return leaf(walls);
    const Rational at = -cut.top.constant_term();
    const std::size_t v = variable_in(cut + at);
    const Formula is_below = signed_as(kAtMost, wall_term(v, at));
    Walls below = walls;
    Walls above = walls;
    below.box[v].hi = above.box[v].lo = at;
    below.theorems.insert_or_assign({v, kAtMost}, assumption(is_below));
    above.theorems.insert_or_assign({v, kAtLeast}, assumption(negation_of(is_below)));
    const Theorem first = subtree(below);
    return either(is_below, first, subtree(above));
  }

  Theorem leaf(const Walls& walls) {
    for (const long bits : {kFirstBits, std::lround(terms_[0].top.lead().to_double())}) {
      if (const auto found = enclosed(claim_, walls, bits))
        return evident({*found}, target_.conclusion);
      for (const Region::Fact& fact : region().facts) {
        if (fact.role != Region::kAssumed) continue;
        if (const auto found = enclosed(fact.negated(), walls, bits)) {
          const Formula never = signed_as(0, left_of(found->claim));
          return evident({evident({*found, target_.place.prove(fact)}, never)}, target_.conclusion);
        }
      }
      if (const auto found = by_mean_value(walls, bits)) return *found;
    }
    throw Unproved("no enclosure shows it on a box");
  }

  std::optional<Theorem> enclosed(const Condition& c, const Walls& walls, long bits) {
    if (!shows(BoxEnclosure(walls.box, bits)(c.x.top), c.is_strict)) return std::nullopt;
    return target_.place.enclose(c.x.top, walls, bits);
  }

  /// The hypotheses of the region may fail elsewhere in a box. So each derivative is proved from
  /// what makes it smooth, which enclosures show.
  Theorem slope_theorem(std::size_t v, const Fraction& derivative) {
    if (const auto found = slopes_.find(v); found != slopes_.end()) return found->second;
    Place smooth = target_.place.everywhere();
    const auto assume_below = [&](const Fraction& x) {
      for (const auto& [factor, count] : x.bottom) smooth.assume({factor, true});
    };
    std::set<Unknown> atoms = claim_.x.unknowns(true);
    atoms.merge(derivative.unknowns(true));
    for (const Unknown& u : atoms) {
      if (u.atom) std::ranges::for_each(u.atom->arguments, assume_below);
      if (u.is(kLog) || u.is(kSqrt)) smooth.assume({u.atom->arguments[0], true});
    }
    assume_below(claim_.x);
    assume_below(derivative);
    return slopes_.emplace(v, derives(smooth, claim_.x, v, derivative)).first->second;
  }

  std::optional<Theorem> by_mean_value(const Walls& walls, long bits) {
    const Fraction& x = claim_.x;
    BoxEnclosure over(walls.box, bits);
    if (!over.is_smooth(x) || !BoxTest(Goal{region(), claim_})(walls.box, bits))
      return std::nullopt;
    std::vector<Code> centres;
    for (const Unknown& u : x.unknowns(true)) {
      if (u.atom) continue;
      const Fraction derivative = slope(region(), x, u.rank);
      const auto& [lo, hi] = walls.box.at(u.rank);
      const Interval rate = over(derivative);
      const Rational centre = rate.is_at_least(0)  ? *lo
                              : rate.is_at_most(0) ? *hi
                                                   : (*lo + *hi) / 2;
      centres.push_back(pair_of(Code(Code::kInline, "Ratio", ratio_of(centre)),
                                slope_theorem(u.rank, derivative).proof));
    }
    const Equation whole(x);
    const Formula claim = signed_as(signs_of(claim_), whole.left);
    Facts facts;
    std::vector<Code> arguments = Place::box_code(walls, x, bits, facts);
    arguments.insert(arguments.end(), {list_of(centres), claim[0], claim[1]});
    return core_sign(target_.place, whole, by_rule("by_mean_value", facts, arguments, claim));
  }

  Target& target_;
  const Condition claim_;
  const std::vector<Fraction>& terms_;
  std::size_t next_ = 1;
  std::map<std::size_t, Theorem> slopes_;
};

}  // namespace

Theorem follow_bisection(Target& target, const Proof& proof) {
  return Bisection(target, proof->step).run();
}

}  // namespace armbound::coq
