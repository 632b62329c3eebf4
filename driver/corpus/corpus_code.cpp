#include "driver/corpus/corpus_code.h"

#include "core/files.h"
#include "core/lists.h"
#include "core/paths.h"
#include "extractor/project/input/inputs.h"
#include "extractor/snapshot/bitcode.h"
#include "runner/process_pool.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace metarel::driver {
namespace {

namespace fs = std::filesystem;

bool is_built_plainly(const Session& session) {
  const BuildRequest& build = session.request.build;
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
    if (input != source && lies_within(source, input)) {
      return source.lexically_relative(inputs.size() == 1 ? input : input.parent_path());
    }
  }
  return source.filename();
}

/// Without what would be lost when the corpus is read: a part that a search for sources passes
/// over, and a carriage return, which the table takes for a line's end.
fs::path legible(const fs::path& place) {
  fs::path whole;
  for (std::string part : place) {
    std::ranges::replace(part, '\r', '_');
    whole /= extractor::is_passed_over_by_name(part) ? "_" + part : part;
  }
  return whole;
}

} // namespace

CorpusCode::CorpusCode(const Session& session, const extractor::Project& project,
                       const CorpusWriter& writer)
    : session_(session), project_(project), folder_(writer.folder()) {
  std::vector<fs::path> inputs = mapped(session.request.inputs, real_path_of);
  if (inputs.empty()) {
    inputs.push_back(fs::current_path());
  }

  std::set<std::string> taken;
  for (std::size_t unit = 0; unit < project.unit_count(); ++unit) {
    const fs::path& source = sources_.emplace_back(real_path_of(project.file_of(unit)));
    as_bitcode_.push_back(!is_built_plainly(session) || !stands_alone(source));
    const fs::path place = legible(place_of(source, inputs)) += as_bitcode_.back() ? ".bc" : "";
    fs::path name = place;
    for (int copy = 2; !taken.insert(name.string()).second; ++copy) {
      name = fs::path(std::to_string(copy)) / place;
    }
    names_.push_back(name.string());
  }

  const std::set<fs::path> all_sources(sources_.begin(), sources_.end());
  std::vector<std::string> to_be_compiled;
  for (std::size_t unit = 0; unit < names_.size(); ++unit) {
    const fs::path destination = real_path_of(folder_ / names_[unit]);
    if (destination != sources_[unit] && all_sources.contains(destination)) {
      throw UserError(fmt::format("the corpus would replace {}, which is an input. Name a folder "
                                  "outside the inputs with -o.",
                                  shown_path_of(destination)));
    }
    if (as_bitcode_[unit]) {
      to_be_compiled.push_back(names_[unit]);
    }
  }
  writer.check(copies(), to_be_compiled);
}

std::vector<CorpusFile> CorpusCode::copies() const {
  std::vector<CorpusFile> files;
  for (std::size_t unit = 0; unit < names_.size(); ++unit) {
    if (!as_bitcode_[unit]) {
      add_copy(files, sources_[unit], folder_, names_[unit]);
    }
  }
  if (!session_.config.sections.empty() || !session_.config.objects.empty()) {
    add_copy(files, *session_.request.config, folder_, "metarel.toml");
  }
  return files;
}

std::vector<CorpusFile> CorpusCode::files() const {
  std::vector<CorpusFile> files = copies();
  std::vector<std::size_t> compiled;
  for (std::size_t unit = 0; unit < names_.size(); ++unit) {
    if (as_bitcode_[unit]) {
      compiled.push_back(unit);
    }
  }
  // A unit that cannot be opened is among the run's errors already, and has no row.
  runner::Jobs jobs{.count = compiled.size()};
  jobs.work = [&](std::size_t job, const runner::Channel& channel) {
    channel.send(extractor::bitcode_of(project_.open(compiled[job])));
  };
  jobs.on_message = [&](std::size_t job, const std::string& bitcode) {
    files.push_back({names_[compiled[job]], bitcode});
  };
  runner::ProcessPool(session_.request.jobs).run(jobs);
  return files;
}

void add_copy(std::vector<CorpusFile>& files, const fs::path& original, const fs::path& folder,
              const std::string& name) {
  std::error_code ignored;
  if (!fs::equivalent(original, folder / name, ignored)) {
    files.push_back({name, read_file(original)});
  }
}

} // namespace metarel::driver
