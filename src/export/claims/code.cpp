#include "src/export/claims/code.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_map>

#include "proofs-check/error.hpp"
#include "proofs-check/interruption.hpp"

namespace armbound::coq {
namespace {

constexpr std::size_t kDeepestCode = 10'000;
/// A longer term or formula gets a definition even if it is used once.
constexpr std::size_t kLongestInline = 70;
constexpr const char* kRemark = "(*";

/// Prints code with each distinct part once.
class Lister {
 public:
  std::size_t add(const Code& code) {
    if (const auto found = seen_.find(code.identity()); found != seen_.end()) return found->second;
    interruption_point();
    if (code.is(kRemark)) {
      const std::size_t inner = add(code[0]);
      if (entries_[inner].remark.empty()) entries_[inner].remark = code[1].head();
      return inner;
    }
    std::vector<std::size_t> parts;
    for (const Code& part : code.parts()) parts.push_back(add(part));
    const auto [place, is_new] = distinct_.try_emplace(std::pair(code.head(), parts), size());
    if (is_new) {
      for (const std::size_t part : parts) ++entries_[part].uses;
      entries_.push_back(Entry{code.kind(), code.head(), std::move(parts)});
    }
    return seen_[code.identity()] = place->second;
  }

  Listing finish(const std::vector<std::size_t>& roots, const std::string& prefix) {
    Listing listing;
    std::map<Code::Kind, long> counts;
    for (Entry& entry : entries_) {
      listing.heads.insert(entry.head);
      entry.text = applied(entry);
      const bool is_named =
          entry.kind == Code::kTheorem || entry.uses > 1 || entry.text.size() > kLongestInline;
      if (entry.kind == Code::kInline || entry.parts.empty() || !is_named) continue;
      const std::string name =
          fmt::format("{}{}{}", prefix, " eft"[entry.kind], ++counts[entry.kind]);
      if (!entry.remark.empty()) listing.definitions += entry.remark + "\n";
      listing.definitions += fmt::format("Definition {} := {}.\n", name, entry.text);
      entry.text = name;
    }
    for (const std::size_t root : roots) listing.roots.push_back(argument(root));
    return listing;
  }

 private:
  struct Entry {
    Code::Kind kind;
    std::string head;
    std::vector<std::size_t> parts;
    long uses = 0;
    std::string remark;
    std::string text;
  };

  [[nodiscard]] std::size_t size() const { return entries_.size(); }

  [[nodiscard]] std::string argument(std::size_t index) const {
    const std::string& text = entries_[index].text;
    const bool is_closed = text.find_first_of(" -") == std::string::npos || text.starts_with('[') ||
                           text.starts_with('(');
    return is_closed ? text : "(" + text + ")";
  }

  [[nodiscard]] std::string applied(const Entry& entry) const {
    const bool is_bracket = entry.head == "[" || entry.head == "(";
    std::vector<std::string> parts;
    for (const std::size_t part : entry.parts)
      parts.push_back(is_bracket ? entries_[part].text : argument(part));
    if (entry.head == "[") return fmt::format("[{}]", fmt::join(parts, "; "));
    if (entry.head == "(") return fmt::format("({})", fmt::join(parts, ", "));
    return parts.empty() ? entry.head : fmt::format("{} {}", entry.head, fmt::join(parts, " "));
  }

  std::unordered_map<const void*, std::size_t> seen_;
  std::map<std::pair<std::string, std::vector<std::size_t>>, std::size_t> distinct_;
  /// Each comes after its parts.
  std::vector<Entry> entries_;
};

}  // namespace

Code::Code(Kind kind, std::string head, std::vector<Code> parts) {
  std::size_t hash = std::hash<std::string>()(head);
  std::size_t depth = 0;
  for (const Code& part : parts) {
    hash = (hash ^ part.node_->hash) * 0x9E3779B97F4A7C15 + (hash >> 29);
    depth = std::max(depth, part.node_->depth + 1);
  }
  if (depth > kDeepestCode)
    throw InputError("the proof for Coq would be deeper than the limit of {}", kDeepestCode);
  node_ = std::make_shared<const Node>(Node{kind, std::move(head), std::move(parts), hash, depth});
}

Code Code::changed(const std::function<const Code*(const Code&)>& change) const {
  if (const Code* other = change(*this)) return *other;
  std::vector<Code> images;
  for (const Code& part : parts()) images.push_back(part.changed(change));
  const bool is_same = std::ranges::equal(images, parts(), {}, &Code::identity, &Code::identity);
  return is_same ? *this : Code(kind(), head(), std::move(images));
}

bool Code::has(const std::function<bool(const Code&)>& test) const {
  return test(*this) ||
         std::ranges::any_of(parts(), [&](const Code& part) { return part.has(test); });
}

std::strong_ordering operator<=>(const Code& a, const Code& b) {
  if (a.node_ == b.node_) return std::strong_ordering::equal;
  if (a.node_->hash != b.node_->hash) return a.node_->hash <=> b.node_->hash;
  return a.head() != b.head() ? a.head() <=> b.head() : a.parts() <=> b.parts();
}

Code remarked(const Code& theorem, const std::string& comment) {
  return {Code::kTheorem, kRemark, {theorem, word(comment)}};
}

Listing listing_of(const std::vector<Code>& roots, const std::string& prefix) {
  Lister lister;
  std::vector<std::size_t> numbers(roots.size());
  std::ranges::transform(roots, numbers.begin(), [&](const Code& x) { return lister.add(x); });
  return lister.finish(numbers, prefix);
}

}  // namespace armbound::coq
