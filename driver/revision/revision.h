#pragma once

#include "core/results.h"
#include "driver/session/session.h"
#include "extractor/project/project.h"
#include "extractor/snapshot/source_spans.h"

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace metarel::driver {

/// What git says of the session's `--since`. Throws `UserError`.
[[nodiscard]] extractor::EarlierFiles read_revision(const Session& session);

/// An earlier revision of the project, and what has changed since.
class Revision {
public:
  struct Entry {
    const extractor::IndexedFunction* today = nullptr;
    /// Null for a new function.
    const extractor::IndexedFunction* earlier = nullptr;
    Change::Kind kind = Change::Kind::edited;
  };

  /// `options` made `today`, which must outlive it, and now have the earlier files.
  Revision(const Session& session, const extractor::Project& today,
           const extractor::ProjectOptions& options);
  Revision(const Revision&) = delete;
  Revision& operator=(const Revision&) = delete;
  ~Revision() = default;

  /// Whether the function's code or its callees' has changed, or that of one which its laws call.
  [[nodiscard]] bool concerns(std::size_t unit, std::size_t position) const {
    return entries_.contains({unit, position});
  }
  /// For such a function, as its unit lists it.
  [[nodiscard]] const Entry& entry_of(std::size_t unit, const Function& function) const;
  /// Whether a function of that name has changed, or one that it calls.
  [[nodiscard]] bool has_changed(const Function& function) const;
  /// The changed lines among these. If there is none, those of macros, types and tables that their
  /// units read.
  [[nodiscard]] std::vector<Location>
  lines_within(std::size_t unit, std::span<const extractor::SourceSpan> spans) const;

  [[nodiscard]] const extractor::Project& earlier() const { return earlier_; }
  [[nodiscard]] std::span<const extractor::IndexedFunction> functions() const { return functions_; }
  /// Whether the input failed before too, and has not changed.
  [[nodiscard]] bool is_old(const InputError& error) const;

private:
  void find_changed_lines(const extractor::Replacements& replaced);
  void add_kin_of_changes(std::span<const extractor::IndexedFunction* const> matches,
                          const config::Config& config);
  void tell_of_the_rest(std::span<const extractor::IndexedFunction* const> matches,
                        const Session& session) const;

  const extractor::Project& today_;
  extractor::Project earlier_;
  std::vector<extractor::IndexedFunction> functions_;
  std::vector<extractor::IndexedFunction> earlier_functions_;
  /// By unit and position.
  std::map<std::pair<std::size_t, std::size_t>, Entry> entries_;
  std::set<std::string> changed_;
  /// These are by real path: the files that differ, with the changed lines within functions, and
  /// those between them.
  std::map<std::filesystem::path, std::set<unsigned>> inner_lines_;
  std::map<std::filesystem::path, std::vector<unsigned>> outer_lines_;
};

/// Whether the unit's function is that of the index. Linking may have lengthened its symbol.
[[nodiscard]] bool is_indexed_as(const Function& function, const extractor::IndexedFunction& index);

} // namespace metarel::driver
