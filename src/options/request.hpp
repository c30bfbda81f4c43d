#pragma once

#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "proofs-check/error.hpp"
#include "src/options/option.hpp"

namespace armbound {

/// What a command is asked to do: the values of its options, each read once, as its type. Members
/// throw InputError, naming the options.
class Request {
 public:
  /// Reads those of the options that are given.
  Request(const Options& options, const GivenOptions& given);

  [[nodiscard]] bool contains(const std::string& name) const { return values_.contains(name); }
  [[nodiscard]] bool has(const AnyOption& option) const { return contains(option.name); }
  /// The value of an option that is required.
  template <class Value>
  [[nodiscard]] const Value& at(const Option<Value>& option) const {
    if (!has(option)) throw InputError(option.name + " is required");
    return std::any_cast<const Value&>(values_.at(option.name));
  }
  template <class Value>
  [[nodiscard]] std::optional<Value> find(const Option<Value>& option) const {
    return has(option) ? std::optional(at(option)) : std::nullopt;
  }
  /// Leaves `target` as it is unless the option is given.
  template <class Value, class Target>
  void copy(const Option<Value>& option, Target& target) const {
    if (has(option)) target = at(option);
  }
  template <class Value>
  [[nodiscard]] Request with(const Option<Value>& option, std::type_identity_t<Value> value) const {
    Request changed = *this;
    changed.values_[option.name] = std::move(value);
    return changed;
  }

  [[nodiscard]] Request without(const Options& options) const {
    Request changed = *this;
    for (const AnyOption& option : options) changed.values_.erase(option.name);
    return changed;
  }

  /// If any of `options` is given, `needed` must be too.
  void require_with(const Options& options, const AnyOption& needed) const;
  /// At most one may be given.
  void require_apart(const Options& options) const;
  /// None may be given, since it "cannot be used with" what is `chosen`.
  void refuse(const Options& options, std::string_view chosen) const;

  /// The file to write, if the option is given. Fails early if it could not be written.
  [[nodiscard]] std::optional<std::string> output_path(const Option<std::string>& option) const;
  /// The file that `output` names must be none that this request reads.
  void require_unread(const AnyOption& output, const std::string& path) const;

 private:
  std::map<std::string, std::any> values_;
  /// Each file to be read, after the name of its option.
  std::vector<std::pair<std::string, std::string>> inputs_;
};

}  // namespace armbound
