#include "src/options/request.hpp"

#include <filesystem>

#include "src/io/output_file.hpp"

namespace armbound {

Request::Request(const Options& options, const GivenOptions& given) {
  for (const AnyOption& option : options) {
    if (!given.contains(option.name)) continue;
    const Given& value = given.at(option.name);
    if (option.form.must_be_filled && value.is_blank()) throw InputError(option.name + " is empty");
    values_[option.main_name()] = option.read(option, value);
    if (option.form.item != Form::kInputFile) continue;
    for (const Given& path :
         option.form.repeats ? std::get<Given::List>(value.value) : Given::List(1, value))
      inputs_.emplace_back(option.name, path.text());
  }
}

void Request::require_with(const Options& options, const AnyOption& needed) const {
  for (const AnyOption& option : options) {
    if (has(option) && !has(needed)) throw InputError("{} needs {}", option.name, needed.name);
  }
}

void Request::require_apart(const Options& options) const {
  for (auto first = options.begin(); first != options.end(); ++first) {
    if (has(*first)) refuse({first + 1, options.end()}, first->name);
  }
}

void Request::refuse(const Options& options, std::string_view chosen) const {
  for (const AnyOption& option : options) {
    if (has(option)) throw InputError("{} cannot be used with {}", option.name, chosen);
  }
}

std::optional<std::string> Request::output_path(const Option<std::string>& option) const {
  std::optional<std::string> path = find(option);
  if (!path) return path;
  if (path == "-") throw InputError(option.name + " needs a file, not standard output");
  require_unread(option, *path);
  require_writable(*path);
  return path;
}

void Request::require_unread(const AnyOption& output, const std::string& path) const {
  for (const auto& [name, input] : inputs_) {
    std::error_code missing;
    if (std::filesystem::equivalent(path, input, missing))
      throw InputError("{} would overwrite the file given to {}", output.name, name);
  }
}

}  // namespace armbound
