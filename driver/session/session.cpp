#include "driver/session/session.h"

#include "core/lists.h"
#include "extractor/graph/build_graph.h"
#include "laws/proposals/propose.h"
#include "model/built_in.h"
#include "model/model_file.h"

#include <fmt/core.h>

namespace metarel::driver {
namespace {

template <typename T> void fill(std::optional<T>& given, const std::optional<T>& configured) {
  if (!given) {
    given = configured;
  }
}

/// People pass -l and -L among the compiler's flags, as they would to a compiler.
void add_libraries_among(std::span<const std::string> flags, const std::filesystem::path& folder,
                         Request& request) {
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
      request.build.libraries.push_back(value);
    } else {
      request.build.library_folders.push_back(folder / value);
    }
  }
}

} // namespace

std::vector<std::string> Session::label_ids() const {
  std::vector<std::string> ids = catalogue.ids();
  append(ids, laws::predictable_ids(templates));
  return ids;
}

Session open_session(Request request, Listener listener) {
  config::Config config = config::load_config(request.config);
  fill(request.seed, config.seed);
  fill(request.min_confidence, config.min_confidence);
  fill(request.baseline, config.baseline);
  fill(request.build.directory, config.build_directory);
  if (request.command == Command::mutate && !request.for_export) {
    fill(request.min_score, config.min_score);
  }
  append(request.build.instantiations, config.instantiations);
  append(request.build.libraries, config.libraries);
  append(request.build.library_folders, config.library_directories);
  add_libraries_among(request.build.compiler_arguments, {}, request);
  add_libraries_among(config.compiler_arguments, config.directory, request);

  if (!request.config && !config.directory.empty()) {
    request.config = config.directory / "metarel.toml";
  }
  if (request.config) {
    listener.tell(Severity::detail,
                  fmt::format("the settings are from {}.", request.config->string()));
  }
  std::optional<Cache> cache = request.no_cache ? std::nullopt : Cache::from_environment();
  return {std::move(request), std::move(listener), std::move(config), {}, {}, std::move(cache)};
}

model::Model chosen_model(const Session& session) {
  const auto& file = session.model_file();
  std::error_code ignored;
  if (file && (*file != "default" || std::filesystem::exists(*file, ignored))) {
    return model::load_model(*file, extractor::graph_version);
  }
  return model::built_in_model();
}

extractor::ProjectOptions project_options(const Session& session, bool will_run, KinReach kin) {
  const Request& request = session.request;
  if (request.inputs.empty() && !request.build.directory) {
    throw UserError("there is no input. Name a file or a folder before any --, as in "
                    "`metarel check stats.c`, or a build folder with -p.");
  }
  extractor::ProjectOptions options;
  options.inputs = request.inputs;
  options.build_directory = request.build.directory;
  options.compiler_arguments = request.build.compiler_arguments;
  options.standing_arguments = session.config.compiler_arguments;
  options.standing_directory = session.config.directory;
  options.instantiations = request.build.instantiations;
  options.objects = session.config.objects;
  options.linked_functions = session.config.called_functions();
  options.lexicon = kin != KinReach::none ? &session.templates.lexicon : nullptr;
  options.links_far_kin = kin == KinReach::all;
  options.lists_support = request.command == Command::monitor;
  options.writes_calls = will_run;
  options.cache =
      session.cache ? std::optional(session.cache->on(Cache::Shelf::unit)) : std::nullopt;
  options.jobs = request.jobs;
  return options;
}

extractor::Project compile(const Session& session, extractor::ProjectOptions options) {
  const Progress progress = session.listener.begin("compiling", "files");
  options.on_progress = [&](std::size_t done, std::size_t total) { progress(done, total, {}); };
  return extractor::Project(options);
}

} // namespace metarel::driver
