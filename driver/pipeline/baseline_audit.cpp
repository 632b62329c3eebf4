#include "driver/pipeline/baseline_audit.h"

#include "core/source_text.h"
#include "laws/notation/describe.h"
#include "laws/proposals/templates.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <map>
#include <set>

namespace metarel::driver {
namespace {

using BaselineEntry = config::Baseline::Entry;

/// What one run can tell about a baseline's entries.
class BaselineAudit {
public:
  BaselineAudit(const config::Baseline& baseline, const extractor::Project& project,
                ProjectAnalysis& analysis)
      : baseline_(baseline) {
    const report::RunView run = analysis.run.view();
    had_errors_ = !run.errors.empty();
    for (std::size_t unit = 0; unit < project.unit_count(); ++unit) {
      files_[baseline.place_of(project.file_of(unit))].is_a_unit = true;
    }
    for (const std::vector<Function>& listed : analysis.swept.listed) {
      for (const Function& function : listed) {
        ++unchecked_namesakes(function);
      }
    }
    for (const FunctionResult& result : run.functions) {
      take(result);
    }
  }

  /// Why the entry matches nothing. Empty if it does match, or may in another run.
  [[nodiscard]] std::string fault_of(const BaselineEntry& entry) {
    const auto file = files_.find(entry.file);
    if (file == files_.end()) {
      // A name that was not UTF-8 is stored with U+FFFD, and cannot be looked up.
      const bool is_missing = access(baseline_.path_of(entry).c_str(), F_OK) != 0 &&
                              errno == ENOENT && entry.file.find("\uFFFD") == std::string::npos;
      return is_missing ? "there is no such file" : "";
    }
    const auto function = file->second.unchecked.find(entry.function);
    if (function == file->second.unchecked.end()) {
      return lacks_function(file->second, entry) ? "that file has no such function" : "";
    }
    BaselineEntry relation = entry;
    relation.finding.clear();
    // A law is listed only in runs that have its other functions, and a regression only in
    // those that have its past.
    const bool may_be_absent =
        entry.finding == "regression" || entry.relation.empty() ||
        (laws::is_proposed_id(entry.relation) && !judged_laws_.contains(relation));
    return function->second > 0 || matched_.contains(entry) || unjudged_.contains(relation) ||
                   may_be_absent
               ? ""
               : "the function has no such finding";
  }

private:
  struct File {
    bool is_a_unit = false;
    /// For each name, how many of its overloads the run did not check.
    std::map<std::string, int> unchecked;
    std::optional<std::string> text;
  };

  int& unchecked_namesakes(const Function& function) {
    const BaselineEntry entry = baseline_.entry_of(function);
    return files_[entry.file].unchecked[entry.function];
  }

  void take(const FunctionResult& result) {
    if (result.function.status == Status::ok && !result.cut_short) {
      --unchecked_namesakes(result.function);
    }
    BaselineEntry plain = baseline_.entry_of(result.function);
    for (const RelationResult& relation : result.relations) {
      for (BaselineEntry& entry : baseline_.entries_for(result.function, relation)) {
        matched_.insert(std::move(entry));
      }
      plain.relation = relation.id;
      plain.on = relation.on;
      plain.of = relation.of;
      const Verdict verdict = relation.check.verdict;
      if ((verdict != Verdict::held && verdict != Verdict::violated) ||
          relation.finding.kind == Finding::regression) {
        unjudged_.insert(plain);
      } else if (laws::is_proposed_id(relation.id)) {
        judged_laws_.insert(plain);
      }
    }
  }

  /// Which instantiations and which functions of an included file are listed depends on the other
  /// inputs, so those are missing only if the text does not have their name.
  bool lacks_function(File& file, const BaselineEntry& entry) const {
    if (had_errors_) {
      return false;
    }
    if (file.is_a_unit && entry.function.find('<') == std::string::npos) {
      return true;
    }
    if (!file.text) {
      file.text = source_text_of(baseline_.path_of(entry));
    }
    return !file.text->empty() &&
           file.text->find(laws::short_name(entry.function)) == std::string::npos;
  }

  const config::Baseline& baseline_;
  bool had_errors_ = false;
  std::map<std::string, File> files_;
  std::set<BaselineEntry> matched_;
  /// These two are without a finding.
  std::set<BaselineEntry> unjudged_;
  std::set<BaselineEntry> judged_laws_;
};

} // namespace

void warn_of_unmatched_entries(const config::Baseline& baseline, const extractor::Project& project,
                               ProjectAnalysis& analysis, const Listener& listener) {
  constexpr std::size_t most_shown = 10;
  BaselineAudit audit(baseline, project, analysis);
  std::size_t count = 0;
  for (const BaselineEntry& entry : baseline.entries()) {
    const std::string fault = audit.fault_of(entry);
    if (!fault.empty() && ++count <= most_shown) {
      listener.warn(
          fmt::format("{}: the entry for {} in {} ({}: {} on {} of {}) matches nothing: {}. "
                      "Correct or delete it.",
                      baseline.file().string(), entry.function, baseline.spelling_of(entry),
                      entry.finding, entry.relation, fmt::join(entry.on, ", "), entry.of, fault));
    }
  }
  for (const BaselineEntry& entry : baseline.guarded_functions()) {
    const std::string fault = audit.fault_of(entry);
    if (!fault.empty() && ++count <= most_shown) {
      listener.warn(fmt::format("{}: what held for {} in {} guards nothing: {}. If it has moved or "
                                "has another name, record it again.",
                                baseline.file().string(), entry.function,
                                baseline.spelling_of(entry), fault));
    }
  }
  if (count > most_shown) {
    listener.warn(
        fmt::format("{}: in all, {} entries match nothing.", baseline.file().string(), count));
  }
}

} // namespace metarel::driver
