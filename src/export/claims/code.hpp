#pragma once

#include <compare>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace armbound::coq {

/// An expression of Coq: a head applied to parts. It is immutable, and shares its parts.
class Code {
 public:
  /// Where it is printed. All but the first may get a definition of their own.
  enum Kind { kInline, kTerm, kFormula, kTheorem };

  /// Throws InputError if it is nested too deeply.
  Code(Kind kind, std::string head, std::vector<Code> parts = {});

  [[nodiscard]] Kind kind() const { return node_->kind; }
  [[nodiscard]] const std::string& head() const { return node_->head; }
  [[nodiscard]] bool is(std::string_view name) const { return node_->head == name; }
  [[nodiscard]] const std::vector<Code>& parts() const { return node_->parts; }
  const Code& operator[](std::size_t i) const { return node_->parts.at(i); }
  /// Equal for copies of one object.
  [[nodiscard]] const void* identity() const { return node_.get(); }

  /// With what `change` makes of its outermost parts for which that is not null.
  [[nodiscard]] Code changed(const std::function<const Code*(const Code&)>& change) const;
  [[nodiscard]] bool has(const std::function<bool(const Code&)>& test) const;

  /// By structure, so not for theorems, whose sharing it ignores.
  friend std::strong_ordering operator<=>(const Code& a, const Code& b);
  friend bool operator==(const Code& a, const Code& b) { return std::is_eq(a <=> b); }

 private:
  struct Node {
    Kind kind;
    std::string head;
    std::vector<Code> parts;
    std::size_t hash;
    std::size_t depth;
  };
  std::shared_ptr<const Node> node_;
};

inline Code word(std::string text) { return {Code::kInline, std::move(text)}; }
inline Code boolean(bool value) { return word(value ? "true" : "false"); }
inline Code list_of(std::vector<Code> items) { return {Code::kInline, "[", std::move(items)}; }
inline Code pair_of(const Code& a, const Code& b) { return {Code::kInline, "(", {a, b}}; }
inline Code some(const Code& x) { return {Code::kInline, "Some", {x}}; }
/// The same code, printed after this comment.
Code remarked(const Code& theorem, const std::string& comment);

struct Listing {
  /// A definition for each theorem, and for each term or formula that is used twice.
  std::string definitions;
  /// What stands for each root after them.
  std::vector<std::string> roots;
  std::set<std::string> heads;
};

/// The names that it defines begin with the prefix.
Listing listing_of(const std::vector<Code>& roots, const std::string& prefix = "");

}  // namespace armbound::coq
