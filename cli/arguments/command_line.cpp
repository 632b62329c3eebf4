#include "cli/arguments/command_line.h"

#include "cli/arguments/flag_values.h"
#include "cli/arguments/help_text.h"
#include "core/error.h"
#include "core/lists.h"
#include "core/text.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <sched.h>

#include <algorithm>
#include <functional>
#include <limits>

namespace metarel::cli {
namespace {

using std::filesystem::path;

constexpr unsigned most_jobs = 1024;
constexpr unsigned most_rounds = 1000;
constexpr std::size_t help_column = 26;

unsigned available_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? static_cast<unsigned>(CPU_COUNT(&cores))
                                                         : 1;
}

/// Declares the flags of one command, each of which stores into `Arguments`.
class CommandFlags {
public:
  CommandFlags(CLI::App& app, Arguments& arguments) : app_(app), to_(arguments) {}

  void declare(Subcommand command) {
    switch (command) {
    case Subcommand::predict:
    case Subcommand::check:
    case Subcommand::mutate:
    case Subcommand::export_tests:
      analysis_flags(command);
      break;
    case Subcommand::monitor:
      monitor_flags();
      break;
    case Subcommand::label:
      code_flags();
      toggle("--laws", to_.request.labels_laws,
             "Also label laws between functions, and of streams");
      shard_flag();
      product("DIR", "The folder for the corpus")->required();
      json_flag();
      break;
    case Subcommand::train:
      corpus_flags("Folders with a labels.csv, or a model to train again");
      list("--anonymous", "CORPUS", to_.request.learning.anonymous,
           "Also learn probabilities from this corpus, and keep none of its code or names");
      product("MODEL", "The model file")->required();
      file("--save-examples", to_.outputs.examples, "Write the examples for a built-in model");
      json_flag();
      break;
    case Subcommand::evaluate:
      evaluation_flags();
      break;
    case Subcommand::graph:
      graph_flags();
      break;
    case Subcommand::relations:
      group_ = "Output";
      json_flag();
      break;
    case Subcommand::merge:
      inputs("REPORT", "The shards' JSON reports, or the folders that they labelled")->required();
      product("FILE", "The joined JSON report, or the folder for the joined corpus");
      report_flags(true);
      min_score_flag();
      write_baseline_flag();
      break;
    }
    common_flags();
  }

private:
  using Store = std::function<void(const std::string&)>;

  /// A flag with one value. Where it is repeated, `store` gets each in turn.
  CLI::Option* value(const std::string& names, const std::string& placeholder,
                     const std::string& help, const Store& store) {
    const auto store_each = [names, store](const std::vector<std::string>& texts) {
      for (const std::string& text : texts) {
        if (text.empty() || text.starts_with("--")) {
          throw UserError(fmt::format("{} needs a value. See --help.", names));
        }
        store(text);
      }
      return true;
    };
    return app_.add_option(names, CLI::callback_t(store_each), help)
        ->option_text(placeholder)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
        ->group(group_);
  }

  template <typename Path>
  CLI::Option* file(const std::string& names, Path& target, const std::string& help,
                    const std::string& placeholder = "FILE") {
    return value(names, placeholder, help, [&target](const std::string& text) { target = text; });
  }

  template <typename Item>
  void list(const std::string& names, const std::string& placeholder, std::vector<Item>& target,
            const std::string& help) {
    value(names, placeholder, help,
          [&target](const std::string& text) { target.emplace_back(text); });
  }

  void count(const std::string& names, unsigned& target, unsigned lowest, unsigned highest,
             const std::string& help) {
    const std::string flag = names.substr(names.find("--"));
    value(names, "N", help, [=, &target](const std::string& text) {
      target = static_cast<unsigned>(read_whole_number(flag, text, lowest, highest));
    });
  }

  void share(const std::string& flag, const std::string& placeholder, std::optional<double>& target,
             const std::string& help) {
    value(flag, placeholder, help,
          [flag, &target](const std::string& text) { target = read_share(flag, text); });
  }

  void toggle(const std::string& names, bool& target, const std::string& help) {
    app_.add_flag_callback(names, [&target] { target = true; }, help)->group(group_);
  }

  CLI::Option* inputs(const std::string& name, const std::string& help) {
    const auto store = [&paths = to_.request.inputs](const std::vector<std::string>& texts) {
      paths.assign(texts.begin(), texts.end());
    };
    return app_.add_option_function<std::vector<std::string>>(name, store, help)
        ->option_text("...");
  }

  CLI::Option* product(const std::string& placeholder, const std::string& help) {
    group_ = "Output";
    return file("-o,--output", to_.outputs.product, help, placeholder);
  }

  void json_flag() { file("--json", to_.outputs.json, "Write JSON; - is standard output"); }

  void function_flag() {
    list("-f,--function", "GLOB", to_.request.function_globs,
         "Only functions that match; may be repeated");
  }

  void shard_flag() {
    value("--shard", "K/N", "Do only part K of N; `metarel merge` joins the parts",
          [&shard = to_.request.shard](const std::string& text) { shard = read_shard(text); });
  }

  void graph_kind_flag(const std::string& names) {
    value(names, "KIND", "cfg, pdg or both (the default)",
          [&kind = to_.request.learning.graph](const std::string& text) {
            kind = read_graph_kind(text);
          });
  }

  void code_flags() {
    inputs("INPUT", "Sources, headers, LLVM IR, objects with bitcode, or folders.\n"
                    "Arguments after -- go to the compiler");
    group_ = "Input";
    function_flag();
    file("-p,--build-dir", to_.request.build.directory, "Read DIR/compile_commands.json", "DIR");
    list("--instantiate", "NAME", to_.request.build.instantiations,
         "Analyse this instance of a template; may be repeated");
    list("-l", "NAME", to_.request.build.libraries, "Link with this library");
    list("-L", "DIR", to_.request.build.library_folders, "Look for libraries in this folder");
  }

  void analysis_flags(Subcommand command) {
    const bool has_mutants = command == Subcommand::mutate;
    code_flags();
    group_ = "Analysis";
    file("--model", to_.request.model, "Predict with this model, not the built-in one");
    toggle("--explain", to_.request.explain, "Show what weighed most in each prediction");
    toggle("--no-laws", to_.request.no_laws, "Take only the catalogue and your own relations");
    if (command != Subcommand::predict) {
      toggle("--discover", to_.request.discover, "Also search for relations with constants");
      baseline_flag();
      list("--inputs", "FILE", to_.request.recorded_inputs,
           "Also start from the real calls that `metarel monitor` saved; may be repeated");
      share("--min-confidence", "SHARE", to_.request.min_confidence,
            "Raise a suspect from this confidence on (default: 50%)");
    }
    if (command == Subcommand::export_tests) {
      toggle("--no-discover", to_.no_discover, "Do not search for relations with constants");
    }
    if (has_mutants || command == Subcommand::check) {
      value("--since", "REV", "Only what changed since this git revision; fail on regressions",
            [&since = to_.request.since](const std::string& text) { since = text; });
    }
    if (has_mutants || command == Subcommand::export_tests) {
      toggle("--evolve", to_.request.evolve,
             "Also search for relations that kill surviving mutants");
    }
    if (has_mutants) {
      min_score_flag();
    }
    shard_flag();
    if (command == Subcommand::export_tests) {
      product("PATH",
              "DIR/ for a file of tests for each source, or one C++ file; - is standard output")
          ->required();
      toggle("--minimal", to_.minimal, "Only the small set that mutants select");
      toggle("--findings", to_.export_findings, "Also write findings, as failing regression tests");
    }
    report_flags(has_mutants);
    if (command != Subcommand::predict) {
      write_baseline_flag();
      toggle("--record-held", to_.request.records_held,
             "Also list what held there, so that --baseline fails on regressions");
    }
  }

  void monitor_flags() {
    driver::MonitorRequest& monitor = to_.request.monitor;
    code_flags();
    group_ = "Program";
    app_.add_option_function<std::string>(
            "--arg", [&monitor](const std::string& word) { monitor.arguments.push_back(word); },
            "Pass this word to main; may be repeated")
        ->trigger_on_parse()
        ->option_text("WORD")
        ->group(group_);
    count("--rate", monitor.rate, 0, std::numeric_limits<int>::max(),
          fmt::format("In the long run, sample one call in N ({}); 0 runs the build unwatched",
                      monitor.rate));
    group_ = "Analysis";
    file("--model", to_.request.model, "Predict with this model, not the built-in one");
    toggle("--no-laws", to_.request.no_laws, "Take only the catalogue and your own relations");
    baseline_flag();
    product("PATH", "Write tests as `metarel export --findings` does");
    file("--save-inputs", monitor.saved_inputs, "Save the recorded calls, for --inputs");
    report_flags(false);
    write_baseline_flag();
  }

  void baseline_flag() {
    file("--baseline", to_.request.baseline, "Accept the findings that this file lists");
  }

  void min_score_flag() {
    share("--min-score", "SCORE", to_.request.min_score,
          "Exit with 1 below this mutation score, such as 0.8 or 80%");
  }

  void write_baseline_flag() {
    file("--write-baseline", to_.request.new_baseline,
         "Accept today's findings, and list them here");
  }

  void report_flags(bool has_mutants) {
    group_ = "Output";
    toggle("--all", to_.show_all, "Also show the relations that are weak or implied");
    toggle("-q,--quiet", to_.quiet, "Show only what needs action, and the summary");
    json_flag();
    file("--html", to_.outputs.html, "Write a self-contained web page");
    file("--markdown", to_.outputs.markdown, "Write Markdown");
    file("--sarif", to_.outputs.sarif, "Write findings and surviving mutants as SARIF 2.1.0");
    if (has_mutants) {
      file("--mutation-report", to_.outputs.mutation_report,
           "Write mutants in the mutation-testing-report-schema format");
    }
  }

  void corpus_flags(const std::string& help) {
    inputs("CORPUS", help);
    group_ = "Input";
    function_flag();
    toggle("--with-built-in", to_.request.learning.with_built_in, "Add the built-in corpus");
    group_ = "Learning";
    value("--kernel", "NAME", fmt::format("{}", fmt::join(kernels::kernel_names(), ", ")),
          [&kernel = to_.request.learning.kernel](const std::string& text) {
            kernel = read_kernel(text);
          });
    value("--learner", "NAME", fmt::format("{}", fmt::join(model::learner_names, ", ")),
          [&learner = to_.request.learning.learner](const std::string& text) {
            learner = read_learner(text);
          });
    graph_kind_flag("--graph");
  }

  void evaluation_flags() {
    corpus_flags("Folders with a labels.csv");
    count("--folds", to_.request.learning.folds, 2, most_rounds, "Folds of cross-validation (10)");
    count("--repeats", to_.request.learning.repeats, 1, most_rounds,
          "Repeats of cross-validation (up to 10, by the corpus's size)");
    file("--model", to_.request.model, "Score this model; \"default\" is the built-in one");
    group_ = "Output";
    json_flag();
    file("--html", to_.outputs.html, "Write a page with ROC and calibration curves");
  }

  void graph_flags() {
    code_flags();
    product("FILE", "Where to write; standard output by default");
    graph_kind_flag("--kind");
    value("--format", "FORMAT", "dot, json or svg; by default from -o's extension, or dot",
          [&format = to_.graph_format](const std::string& text) {
            format = read_graph_format(text);
          });
    json_flag();
  }

  void common_flags() {
    group_ = "General";
    file("--config", to_.request.config, "Read this file in place of the nearest metarel.toml");
    value("--seed", "N", "The seed of all random choices (0)",
          [&seed = to_.request.seed](const std::string& text) {
            seed = read_whole_number("--seed", text, 0, std::numeric_limits<std::uint64_t>::max());
          });
    count("-j,--jobs", to_.request.jobs, 1, most_jobs, "How much runs at once (one job a core)");
    toggle("--no-cache", to_.request.no_cache, "Neither read nor write cached results");
    toggle("-v,--verbose", to_.verbose, "Say which settings were read and what the cache saved");
    app_.set_help_flag("-h,--help", "Show this help")->group(group_);
  }

  CLI::App& app_;
  Arguments& to_;
  std::string group_;
};

[[noreturn]] void refuse_command(const std::string& word) {
  std::vector<std::string> names{"--help", "--version"};
  for (const CommandHelp& help : command_help) {
    names.emplace_back(help.name);
  }
  std::error_code ignored;
  std::string hint = suggestion(word, names) + " ";
  if (std::filesystem::exists(word, ignored)) {
    hint += fmt::format("To analyse it, run `metarel check {}`. ", word);
  } else if (hint == " " && word.starts_with('-')) {
    hint = " Flags go after the command. ";
  }
  throw UserError(
      fmt::format("\"{}\" is not a command.{}`metarel --help` lists the commands.", word, hint));
}

[[noreturn]] void refuse_flag(const CLI::App& command, const std::string& word) {
  const std::string flag = word.substr(0, word.find('='));
  std::vector<std::string> owners;
  for (const CommandHelp& help : command_help) {
    CLI::App other;
    Arguments unused;
    CommandFlags(other, unused).declare(help.command);
    if (other.get_option_no_throw(flag) != nullptr) {
      owners.emplace_back(help.name);
    }
  }
  auto flags =
      mapped(command.get_options(), [&](const CLI::Option* option) { return option->get_name(); });
  const std::initializer_list<std::string_view> compiler_flags{"-I", "-D",   "-U", "-O", "-W",
                                                               "-m", "-std", "-i", "-x"};
  std::string hint = suggestion(flag, flags);
  if (!owners.empty()) {
    hint = fmt::format(" It belongs to: {}.", fmt::join(owners, ", "));
  } else if (hint.empty() && std::ranges::any_of(compiler_flags, [&](std::string_view start) {
               return word.starts_with(start);
             })) {
    hint = fmt::format(" The compiler's flags go last, after --, as in `-- {}`.", word);
  }
  throw UserError(fmt::format("{0} does not take \"{1}\".{2} See `metarel {0} --help`.",
                              command.get_name(), word, hint));
}

void require_inputs(const Arguments& arguments, const CLI::App& command) {
  const bool takes_corpus = command.get_option_no_throw("CORPUS") != nullptr;
  if (!takes_corpus && command.get_option_no_throw("INPUT") == nullptr &&
      !arguments.request.build.compiler_arguments.empty()) {
    throw UserError(
        fmt::format("{} takes no compiler arguments. Remove what follows --.", command.get_name()));
  }
  if (takes_corpus && arguments.request.inputs.empty() &&
      !arguments.request.learning.with_built_in) {
    throw UserError(fmt::format("{} needs a corpus. Name a folder that `metarel label` wrote, or "
                                "pass --with-built-in.",
                                command.get_name()));
  }
}

/// What the command and its outputs ask of the analysis.
void complete_request(Arguments& arguments) {
  driver::Request& request = arguments.request;
  request.for_export = arguments.writes_tests();
  request.keep_graphs = !arguments.outputs.html.empty();
  if (arguments.command == Subcommand::monitor) {
    const OutputArguments& outputs = arguments.outputs;
    request.command = Command::monitor;
    request.monitor.diverts_output =
        std::ranges::count(std::array{outputs.product, outputs.json, outputs.html, outputs.markdown,
                                      outputs.sarif},
                           "-") > 0;
    arguments.export_findings = true;
    return;
  }
  if (arguments.command == Subcommand::mutate || arguments.minimal || request.evolve) {
    request.command = Command::mutate;
  } else if (arguments.command == Subcommand::check || request.for_export) {
    request.command = Command::check;
  }
  // Tests should catch as much as they can, unless the set that `mutate` selects is wanted.
  request.discover =
      !arguments.no_discover && (request.discover || (request.for_export && !arguments.minimal));
}

/// Declaring flags is slow, so only the named command gets its own.
void declare_commands(CLI::App& program, Arguments& arguments, std::string_view named) {
  program.get_formatter()->column_width(help_column);
  program.get_formatter()->label("SUBCOMMAND", "COMMAND");
  program.set_help_flag("-h,--help", "Show this help");
  program.allow_extras()->require_subcommand(0, 1);
  for (const CommandHelp& help : command_help) {
    CLI::App& command = *program.add_subcommand(std::string(help.name), std::string(help.summary));
    command.group("Commands")->footer(fmt::format("Examples:\n{}", help.examples));
    if (help.name == named) {
      CommandFlags(command, arguments).declare(help.command);
    }
  }
  program.set_version_flag("--version", "metarel " METAREL_VERSION, "Show the version");
  program.footer(std::string(program_footer));
}

} // namespace

std::optional<Arguments> parse_command_line(std::span<const std::string> words) {
  Arguments arguments;
  arguments.request.jobs = available_cores();
  const auto separator = std::ranges::find(words, "--");
  std::vector<std::string> own(words.begin(), separator);
  if (separator != words.end()) {
    arguments.request.build.compiler_arguments.assign(separator + 1, words.end());
  }
  if (!own.empty() && own.front() == "help") {
    own.erase(own.begin());
    own.emplace_back("--help");
  }
  const std::string name = own.empty() ? "" : own.front();
  CLI::App program(std::string(program_summary), "metarel");
  declare_commands(program, arguments, name);
  if (own.empty()) {
    throw UserError("name a command.\n\n" + std::string(trim(program.help())));
  }
  const auto* const help = std::ranges::find(command_help, name, &CommandHelp::name);
  if (help == command_help.end() && program.get_option_no_throw(name) == nullptr) {
    refuse_command(name);
  }

  std::optional<std::string> mistake;
  try {
    program.parse(std::vector<std::string>(own.rbegin(), own.rend()));
  } catch (const CLI::Success& request) {
    program.exit(request);
    return std::nullopt;
  } catch (const CLI::ArgumentMismatch& error) {
    const std::string_view message = error.what();
    mistake = fmt::format("{} needs a value", message.substr(0, message.find(':')));
  } catch (const CLI::ParseError& error) {
    mistake = error.what();
  }
  if (help == command_help.end()) {
    refuse_command(name);
  }
  const CLI::App& command = *program.get_subcommand(name);
  if (const auto extras = program.remaining(true); !extras.empty()) {
    refuse_flag(command, extras.front());
  }
  if (mistake) {
    throw UserError(fmt::format("{}. See `metarel {} --help`.", *mistake, name));
  }
  require_inputs(arguments, command);
  arguments.command = help->command;
  complete_request(arguments);
  return arguments;
}

} // namespace metarel::cli
