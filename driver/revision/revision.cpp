#include "driver/revision/revision.h"

#include "core/lists.h"
#include "core/paths.h"
#include "core/source_text.h"
#include "driver/revision/changed_lines.h"
#include "driver/revision/git.h"
#include "driver/revision/matching.h"
#include "driver/session/selection.h"
#include "extractor/project/input/compilation_database.h"
#include "extractor/project/input/inputs.h"

#include <fmt/core.h>

#include <algorithm>

namespace metarel::driver {
namespace {

using extractor::IndexedFunction;

std::span<const NumberedLine> lines_of(const Function& function,
                                       std::span<const NumberedLine> file) {
  return {std::ranges::lower_bound(file, function.location.line, {}, &NumberedLine::number),
          std::ranges::upper_bound(file, std::max(function.last_line, function.location.line), {},
                                   &NumberedLine::number)};
}

std::string first_and_rest(std::span<const std::string> names) {
  return names.front() + (names.size() > 1 ? fmt::format(" and {} more", names.size() - 1) : "");
}

} // namespace

extractor::EarlierFiles read_revision(const Session& session) {
  const Request& request = session.request;
  std::vector<std::filesystem::path> places = request.inputs;
  for (const std::filesystem::path& input : places) {
    if (extractor::kind_by_extension(input) == extractor::FileKind::ir) {
      throw UserError(fmt::format("--since compares sources, and {} is compiled. Name its source.",
                                  input.string()));
    }
  }
  const std::optional<std::filesystem::path>& build = request.build.directory;
  const auto is_built = [&](const std::filesystem::path& file) {
    // A build within the sources' own folder tells nothing apart.
    std::error_code ignored;
    return build && lies_within(file, real_path_of(*build)) &&
           (exists(*build / "CMakeCache.txt", ignored) ||
            exists(*build / "meson-private", ignored)) &&
           !exists(*build / ".git", ignored);
  };
  if (places.empty() && build) {
    places = mapped(extractor::read_compilation_database(*build), &extractor::CompileCommand::file);
    std::erase_if(places, is_built);
  }
  places.resize(std::min<std::size_t>(places.size(), 1));
  places.emplace_back(".");
  extractor::EarlierFiles earlier = files_at(*request.since, places);
  std::erase_if(earlier.untracked, is_built);
  return earlier;
}

Revision::Revision(const Session& session, const extractor::Project& today,
                   const extractor::ProjectOptions& options)
    : today_(today), earlier_(compile(session, options)), functions_(today.index()),
      earlier_functions_(earlier_.index()) {
  const auto matches = match_functions(functions_, earlier_functions_);
  for (std::size_t index = 0; index < functions_.size(); ++index) {
    const IndexedFunction& one = functions_[index];
    const IndexedFunction* const old = matches[index];
    if (old == nullptr || old->reach != one.reach) {
      const Change::Kind kind = old == nullptr          ? Change::Kind::added
                                : old->code == one.code ? Change::Kind::callee
                                                        : Change::Kind::edited;
      entries_[{one.unit, one.position}] = {&one, old, kind};
      changed_.insert(one.function->name);
    }
  }
  for (const std::filesystem::path& file : options.earlier.untracked) {
    inner_lines_[file];
  }
  find_changed_lines(options.earlier.replaced);
  add_kin_of_changes(matches, session.config);
  tell_of_the_rest(matches, session);
}

void Revision::find_changed_lines(const extractor::Replacements& replaced) {
  std::map<std::pair<std::filesystem::path, bool>, std::vector<NumberedLine>> texts;
  const auto text_of = [&](const std::filesystem::path& file, bool is_earlier) -> const auto& {
    const auto [text, is_new] = texts.try_emplace({file, is_earlier});
    if (const auto old = replaced.find(file); is_new) {
      text->second = code_lines_of(is_earlier && old != replaced.end() ? old->second.value_or("")
                                                                       : source_text_of(file));
    }
    return text->second;
  };
  for (const auto& [place, entry] : entries_) {
    const auto& [one, old, kind] = entry;
    const std::vector<unsigned> lines =
        changed_among(lines_of(*one->function, text_of(one->file, false)),
                      old == nullptr ? std::span<const NumberedLine>()
                                     : lines_of(*old->function, text_of(old->file, true)));
    if (!lines.empty()) {
      inner_lines_[one->file].insert(lines.begin(), lines.end());
    }
  }
  for (const auto& [name, text] : replaced) {
    inner_lines_[name];
    outer_lines_[name] = changed_among(text_of(name, false), text_of(name, true));
  }
  for (const IndexedFunction& one : functions_) {
    if (const auto lines = outer_lines_.find(one.file); lines != outer_lines_.end()) {
      std::erase_if(lines->second, [&](unsigned line) {
        return line >= one.function->location.line && line <= one.function->last_line;
      });
    }
  }
}

void Revision::add_kin_of_changes(std::span<const IndexedFunction* const> matches,
                                  const config::Config& config) {
  const std::vector<std::string> called = config.called_functions();
  const bool is_peer_changed =
      !called.empty() && std::ranges::any_of(entries_, [&](const auto& entry) {
        return is_wanted(*entry.second.today->function, called);
      });
  for (std::size_t index = 0; index < functions_.size() && !changed_.empty(); ++index) {
    const IndexedFunction& one = functions_[index];
    if (!concerns(one.unit, one.position) &&
        (is_peer_changed || std::ranges::any_of(today_.kin_of(one), [&](const Function* kin) {
           return has_changed(*kin);
         }))) {
      entries_[{one.unit, one.position}] = {&one, matches[index], Change::Kind::kin};
    }
  }
}

void Revision::tell_of_the_rest(std::span<const IndexedFunction* const> matches,
                                const Session& session) const {
  const std::string& since = *session.request.since;
  const std::set<const IndexedFunction*> kept(matches.begin(), matches.end());
  std::vector<std::string> gone;
  for (const IndexedFunction& old : earlier_functions_) {
    if (!kept.contains(&old) && inner_lines_.contains(old.file)) {
      gone.push_back(old.function->name);
    }
  }
  if (!gone.empty()) {
    session.listener.tell(Severity::note,
                          fmt::format("Removed since {}: {}.", since, first_and_rest(gone)));
  }
  std::vector<std::string> broken;
  std::vector<std::string> mended;
  for (const InputError& error : earlier_.errors()) {
    std::error_code ignored;
    if (is_old(error)) {
      broken.push_back(error.file);
    } else if (std::ranges::count(today_.errors(), error.file, &InputError::file) == 0 &&
               std::filesystem::exists(error.file, ignored)) {
      mended.push_back(error.file);
    }
  }
  if (!broken.empty()) {
    session.listener.warn(fmt::format("{} did not compile at {} either, so nothing guards it. Run "
                                      "without --since to see why.",
                                      first_and_rest(broken), since));
  }
  if (!mended.empty()) {
    session.listener.warn(
        fmt::format("{} does not compile as it was at {}, with today's flags. Its "
                    "functions are checked as new ones.",
                    first_and_rest(mended), since));
  }
}

bool Revision::is_old(const InputError& error) const {
  std::error_code ignored;
  return !functions_.empty() && std::filesystem::is_regular_file(error.file, ignored) &&
         !inner_lines_.contains(real_path_of(error.file)) &&
         std::ranges::count(today_.errors(), error) > 0 &&
         std::ranges::count(earlier_.errors(), error) > 0;
}

const Revision::Entry& Revision::entry_of(std::size_t unit, const Function& function) const {
  return std::find_if(
             entries_.lower_bound({unit, 0}), entries_.end(),
             [&](const auto& entry) { return is_indexed_as(function, *entry.second.today); })
      ->second;
}

bool Revision::has_changed(const Function& function) const {
  return changed_.contains(function.name);
}

std::vector<Location> Revision::lines_within(std::size_t unit,
                                             std::span<const extractor::SourceSpan> spans) const {
  std::set<Location> lines;
  std::set<std::filesystem::path> holders;
  for (const auto& [file, first, last] : spans) {
    const auto changed = inner_lines_.find(*holders.insert(real_path_of(file)).first);
    if (changed != inner_lines_.end()) {
      std::for_each(changed->second.lower_bound(first), changed->second.upper_bound(last),
                    [&](unsigned line) { lines.insert({file, line}); });
    }
  }
  if (lines.empty()) {
    std::set<std::filesystem::path> read = holders;
    for (std::size_t other = 0; other < today_.unit_count(); ++other) {
      if (other == unit || holders.contains(real_path_of(today_.file_of(other)))) {
        read.insert(today_.files_read_by(other).begin(), today_.files_read_by(other).end());
      }
    }
    for (const auto& [file, numbers] : outer_lines_) {
      for (const unsigned line : read.contains(file) ? numbers : std::vector<unsigned>()) {
        lines.insert({shown_path_of(file), line});
      }
    }
  }
  return {lines.begin(), lines.end()};
}

bool is_indexed_as(const Function& function, const IndexedFunction& index) {
  return function.location == index.function->location && function.name == index.function->name &&
         function.symbol.starts_with(index.function->symbol);
}

} // namespace metarel::driver
