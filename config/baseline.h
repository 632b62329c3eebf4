#pragma once

#include "core/results.h"

#include <cstddef>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace metarel::config {

/// Findings that the user has accepted all at once. They are known by file, function, relation and
/// target, so they stay accepted when lines move.
class Baseline {
public:
  struct Entry {
    /// Relative to the baseline's folder, unless the two share only the root.
    std::string file;
    std::string function;
    std::string relation;
    std::vector<std::string> on;
    std::string of;
    /// `suspect`, `fragile`, or `violated` for a relation that the user requires.
    std::string finding;

    auto operator<=>(const Entry&) const = default;
  };

  /// An empty one, to be kept in `file`.
  explicit Baseline(const std::filesystem::path& file);
  /// Throws `UserError` if the file is missing, malformed or of a newer format.
  [[nodiscard]] static Baseline read(const std::filesystem::path& file);

  /// Takes the run's findings in place of the entries of the functions that it checked. Entries of
  /// other functions stay, so a partial run loses nothing.
  void record(const RunResult& run);
  /// Sorted JSON. Throws `UserError`.
  void write() const;

  /// Sets `accepted` on the findings that it holds.
  void mark(FunctionResult& result) const;
  void mark(RunResult& run) const;

  [[nodiscard]] const std::set<Entry>& entries() const { return entries_; }

private:
  [[nodiscard]] std::string stored_path_of(const Function& function) const;

  std::filesystem::path file_;
  std::filesystem::path folder_;
  std::set<Entry> entries_;
};

/// Records the run in the file, which need not exist. Returns how many findings it then holds.
std::size_t update_baseline(const std::filesystem::path& file, const RunResult& run);

} // namespace metarel::config
