#include <fmt/format.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "proofs-check/error.hpp"
#include "src/cli/commands.hpp"
#include "src/io/spelling.hpp"
#include "src/options/experiment.hpp"
#include "src/program/heap.hpp"
#include "src/program/ranks.hpp"

namespace armbound {
namespace {

/// Standard output and standard error, with a line of progress if the latter is a terminal.
Host terminal() {
  Host host{[](std::string_view text) {
              const std::size_t written = std::fwrite(text.data(), 1, text.size(), stdout);
              if (written == text.size() && std::fflush(stdout) == 0) return;
              throw std::system_error(errno, std::generic_category(), "cannot write the result");
            },
            [](std::string_view text) { fmt::print(stderr, "armbound: {}\n", text); }};
  if (isatty(STDERR_FILENO) == 0) return host;
  host.progress = [](const Progress& progress) {
    std::fputs("\r\x1b[K", stderr);
    if (progress.finished_runs == progress.runs) return;
    fmt::print(stderr, "{} of {} runs, {:.3g} pulls", progress.finished_runs, progress.runs,
               static_cast<double>(progress.pulls));
  };
  return host;
}

void declare(CLI::App& parser, const Command& command) {
  parser.footer(fmt::format("Example:\n  armbound {} {}", command.name, command.example));
  for (const OptionGroup& group : command.groups) {
    for (const AnyOption& option : group.options) {
      CLI::Option* declared =
          option.form.item == Form::kSwitch
              ? parser.add_flag(option.name, option.help)->disable_flag_override()
              : parser.add_option(option.name, CLI::callback_t(), option.help)
                    ->type_name(std::string(option.value));
      if (option.form.repeats) {
        declared->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
        if (declared->get_positional()) declared->expected(-1)->allow_extra_args();
      }
      declared->group(std::string(group.heading));
    }
  }
}

GivenOptions collect(const CLI::App& parser, const Command& command) {
  GivenOptions given;
  for (const AnyOption& option : command.options) {
    const std::vector<std::string>& words = parser.get_option(option.name)->results();
    if (words.empty()) continue;
    given[option.name] = option.form.repeats ? given_list(words) : Given{words.front()};
  }
  return given;
}

void require_option(const Command& command, std::string_view flag) {
  if (command.has(flag)) return;
  std::vector<std::string_view> flags;
  for (const AnyOption& known : command.options) flags.push_back(known.name);
  std::vector<std::string_view> owners;
  for (const Command& other : all_commands()) {
    if (other.has(flag)) owners.push_back(other.name);
  }
  const std::string hint = owners.empty()
                               ? did_you_mean(flag, flags)
                               : fmt::format("; it belongs to {}", fmt::join(owners, ", "));
  throw InputError("{} has no option {}{}", command.name, excerpt(flag), hint);
}

/// CLI11 would only list a mistyped word as unexpected, together with its value.
void require_known_names(const std::vector<std::string>& words) {
  if (words.empty() || words.front().starts_with('-')) return;
  const Command& command = command_named(all_commands(), words.front());
  for (const std::string& word : words) {
    if (word == "--" || word == "--help") return;
    if (word.starts_with("--")) require_option(command, word.substr(0, word.find('=')));
  }
}

int run(const Command& command, const GivenOptions& given, const std::vector<std::string>& words) {
  Host host = terminal();
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread has started
  const char* ranks = std::getenv("OMPI_COMM_WORLD_SIZE");
  if (ranks == nullptr || std::string_view(ranks) == "1" || !command.has(flag::kThreads.name))
    return command.run({command.options, given}, host);
  return run_on_ranks(fmt::format("{}", fmt::join(words, "\n")), [&](Runner* runner) {
    host.runner = runner;
    return command.run({command.options, given}, host);
  });
}

int run(int argc, char** argv) {
  std::vector<std::string> typed(argv + 1, argv + argc);
  if (!typed.empty() && typed.front() == "help") {
    typed.erase(typed.begin());
    typed.emplace_back("--help");
  }
  require_known_names(typed);
  const std::vector<Command>& commands = all_commands();
  CLI::App app(kPurpose, "armbound");
  app.set_version_flag("--version", "armbound " ARMBOUND_VERSION);
  app.require_subcommand(0, 1);
  app.footer(fmt::format("Exit status: {}", kExitStatuses));
  // CLI11 takes longer to declare all the options than most commands take to run.
  for (const Command& command : commands) {
    CLI::App& parser = *app.add_subcommand(std::string(command.name), std::string(command.summary));
    if (std::ranges::count(typed, command.name) > 0) declare(parser, command);
  }
  try {
    // CLI11 wants the words last first, and would take "-.5" for a flag.
    std::vector<std::string> words(typed.rbegin(), typed.rend());
    for (std::string& word : words) {
      if (word.starts_with("-.")) word.insert(1, "0");
      // And it would take a claim such as "-x < 1" for one.
      if (word.starts_with("-") && !word.starts_with("--") &&
          word.find_first_of("<=> ") != std::string::npos) {
        word.insert(0, " ");
      }
    }
    app.parse(words);
  } catch (const CLI::ExtrasError& error) {
    throw InputError(
        "{}\nWrite a list with commas and no spaces, and put quotes round text with spaces.",
        error.what());
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kDone : kBadInput;
  }
  for (const Command& command : commands) {
    const CLI::App& parser = *app.get_subcommand(std::string(command.name));
    if (parser.parsed()) return run(command, collect(parser, command), typed);
  }
  fmt::print(stderr, "{}", app.help());
  return kBadInput;
}

}  // namespace
}  // namespace armbound

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // a file past its limit is then a failed write like any other
  armbound::prepare_heap();
  try {
    return armbound::run(argc, argv);
  } catch (const armbound::Unproved& error) {
    std::fprintf(stderr, "armbound: undecided: %s\n", error.what());
    return armbound::kNotDecided;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "armbound: %s\n", error.what());
    return armbound::kBadInput;
  }
}
