#include "cli/corpus/corpus_code.h"

#include "core/files.h"
#include "extractor/project/paths.h"
#include "extractor/snapshot/bitcode.h"
#include "runner/process_pool.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace metarel::cli {
namespace {

namespace fs = std::filesystem;

bool is_built_plainly(const Session& session) {
  const BuildArguments& build = session.arguments.build;
  return !build.directory && build.compiler_arguments.empty() && build.instantiations.empty() &&
         session.config.compiler_arguments.empty();
}

bool stands_alone(const fs::path& source) {
  const std::set<fs::path> extensions{".c", ".cc", ".cpp", ".cxx"};
  if (!extensions.contains(source.extension())) {
    return false;
  }
  const std::string text = read_file(source);
  for (std::size_t mark = text.find('#'); mark != std::string::npos;
       mark = text.find('#', mark + 1)) {
    const std::string_view line = std::string_view(text).substr(mark, text.find('\n', mark) - mark);
    if (line.find("include") != std::string_view::npos && line.find('<') >= line.find('"')) {
      return false;
    }
  }
  return true;
}

/// Below the input that holds it; after that input's name too, if there are several.
fs::path place_of(const fs::path& source, std::span<const fs::path> inputs) {
  for (const fs::path& input : inputs) {
    if (input != source && extractor::lies_within(source, input)) {
      return source.lexically_relative(inputs.size() == 1 ? input : input.parent_path());
    }
  }
  return source.filename();
}

} // namespace

CorpusCode::CorpusCode(const Session& session, const extractor::Project& project, fs::path folder)
    : session_(session), project_(project), folder_(std::move(folder)) {
  std::vector<fs::path> inputs;
  for (const fs::path& input : session.arguments.inputs) {
    const fs::path real = extractor::real_path_of(input);
    inputs.push_back(real.has_filename() ? real : real.parent_path());
  }
  if (inputs.empty()) {
    inputs.push_back(fs::current_path());
  }

  std::set<std::string> taken;
  for (std::size_t unit = 0; unit < project.unit_count(); ++unit) {
    const fs::path& source = sources_.emplace_back(extractor::real_path_of(project.file_of(unit)));
    as_bitcode_.push_back(!is_built_plainly(session) || !stands_alone(source));
    const fs::path place = place_of(source, inputs) += as_bitcode_.back() ? ".bc" : "";
    fs::path name = place;
    for (int copy = 2; !taken.insert(name.string()).second; ++copy) {
      name = fs::path(std::to_string(copy)) / place;
    }
    names_.push_back(name.string());
  }

  const std::set<fs::path> all_sources(sources_.begin(), sources_.end());
  for (std::size_t unit = 0; unit < names_.size(); ++unit) {
    const fs::path destination = extractor::real_path_of(folder_ / names_[unit]);
    if (destination != sources_[unit] && all_sources.contains(destination)) {
      throw UserError(fmt::format("the corpus would replace {}, which is an input. Name a folder "
                                  "outside the inputs with -o.",
                                  extractor::shown_path_of(destination)));
    }
  }
}

void CorpusCode::write() const {
  std::vector<std::size_t> compiled;
  for (std::size_t unit = 0; unit < names_.size(); ++unit) {
    if (as_bitcode_[unit]) {
      compiled.push_back(unit);
    } else {
      copy_into_corpus(sources_[unit], folder_ / names_[unit]);
    }
  }
  // A unit that cannot be opened is among the run's errors already, and has no row.
  runner::Jobs jobs{.count = compiled.size()};
  jobs.work = [&](std::size_t job, const runner::Channel& channel) {
    channel.send(extractor::bitcode_of(project_.open(compiled[job])));
  };
  jobs.on_message = [&](std::size_t job, const std::string& bitcode) {
    write_file(folder_ / names_[compiled[job]], bitcode);
  };
  runner::ProcessPool(session_.arguments.jobs).run(jobs);

  if (!session_.config.sections.empty()) {
    copy_into_corpus(*session_.arguments.config, folder_ / "metarel.toml");
  }
}

void copy_into_corpus(const fs::path& from, const fs::path& to) {
  std::error_code ignored;
  if (!fs::equivalent(from, to, ignored)) {
    write_file(to, read_file(from));
  }
}

} // namespace metarel::cli
