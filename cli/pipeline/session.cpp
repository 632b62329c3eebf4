#include "cli/pipeline/session.h"

#include "cli/console/streams.h"
#include "extractor/graph/build_graph.h"
#include "model/built_in.h"
#include "model/model_file.h"
#include "report/progress.h"

#include <fmt/core.h>

namespace metarel::cli {
namespace {

template <typename T> void fill(std::optional<T>& given, const std::optional<T>& configured) {
  if (!given) {
    given = configured;
  }
}

template <typename T> void extend(std::vector<T>& given, const std::vector<T>& configured) {
  given.insert(given.end(), configured.begin(), configured.end());
}

/// People pass -l and -L among the compiler's flags, as they would to a compiler.
void add_libraries_among(std::span<const std::string> flags, const std::filesystem::path& folder,
                         Arguments& arguments) {
  for (std::size_t at = 0; at < flags.size(); ++at) {
    // The next word, such as -load, is meant for another program.
    if (flags[at] == "-Xclang" || flags[at] == "-mllvm") {
      ++at;
      continue;
    }
    const std::string name = flags[at].substr(0, 2);
    if (name != "-l" && name != "-L") {
      continue;
    }
    const bool is_apart = flags[at] == name && at + 1 < flags.size();
    const std::string value = is_apart ? flags[++at] : flags[at].substr(2);
    if (name == "-l") {
      arguments.build.libraries.push_back(value);
    } else {
      arguments.build.library_folders.push_back(folder / value);
    }
  }
}

} // namespace

Session open_session(Arguments arguments) {
  config::Config config = config::load_config(arguments.config);
  fill(arguments.seed, config.seed);
  fill(arguments.baseline, config.baseline);
  fill(arguments.build.directory, config.build_directory);
  // To `evaluate`, a model means that nothing is cross-validated.
  if (arguments.command != Subcommand::evaluate && arguments.command != Subcommand::train) {
    fill(arguments.model, config.model);
  }
  if (arguments.command == Subcommand::mutate) {
    fill(arguments.min_score, config.min_score);
  }
  extend(arguments.build.instantiations, config.instantiations);
  extend(arguments.build.libraries, config.libraries);
  extend(arguments.build.library_folders, config.library_directories);
  add_libraries_among(arguments.build.compiler_arguments, {}, arguments);
  add_libraries_among(config.compiler_arguments, config.directory, arguments);

  if (!arguments.config && !config.directory.empty()) {
    arguments.config = config.directory / "metarel.toml";
  }
  if (arguments.verbose && arguments.config) {
    note(fmt::format("the settings are from {}.", arguments.config->string()));
  }
  return {std::move(arguments), std::move(config), {}};
}

model::Model chosen_model(const Session& session) {
  const auto& file = session.arguments.model;
  std::error_code ignored;
  if (file && (*file != "default" || std::filesystem::exists(*file, ignored))) {
    return model::load_model(*file, extractor::graph_version);
  }
  return model::built_in_model();
}

extractor::Project compile_inputs(const Session& session) {
  const Arguments& arguments = session.arguments;
  if (arguments.inputs.empty() && !arguments.build.directory) {
    throw UserError("there is no input. Name a file or a folder before any --, as in "
                    "`metarel check stats.c`, or a build folder with -p.");
  }
  report::Progress progress("compiling", 0, "files");
  extractor::ProjectOptions options;
  options.inputs = arguments.inputs;
  options.build_directory = arguments.build.directory;
  options.compiler_arguments = arguments.build.compiler_arguments;
  options.standing_arguments = session.config.compiler_arguments;
  options.standing_directory = session.config.directory;
  options.instantiations = arguments.build.instantiations;
  options.linked_functions = session.config.called_functions();
  options.jobs = arguments.jobs;
  options.on_progress = [&](std::size_t done, std::size_t total) { progress.update(done, total); };
  return extractor::Project(options);
}

} // namespace metarel::cli
