#pragma once

#include "core/results.h"

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace metarel::config {

/// Findings that the user has accepted all at once. They are known by file, function, relation and
/// target, so they stay accepted when lines move.
class Baseline {
public:
  struct Entry {
    /// As `place_of` gives it, however the baseline spells it.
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
  /// The same, but a file that is missing or empty gives an empty one.
  [[nodiscard]] static Baseline read_or_start(const std::filesystem::path& file);

  /// Takes the run's findings in place of the entries of the functions that it checked. Entries of
  /// other functions stay, so a partial run loses nothing.
  void record(const RunResult& run);
  /// Sorted JSON. Throws `UserError`.
  void write() const;

  /// Sets `accepted` on the findings that it holds.
  void mark(FunctionResult& result) const;

  /// The entries that would accept this relation's finding, with the one to record first. None
  /// accepts a requirement that was not judged.
  [[nodiscard]] std::vector<Entry> entries_for(const Function& function,
                                               const RelationResult& relation) const;
  /// An entry that has only the function's file and name.
  [[nodiscard]] Entry entry_of(const Function& function) const;
  /// The file's real path, relative to the baseline's folder unless the two share only the root.
  [[nodiscard]] std::string place_of(const std::string& file) const;

  [[nodiscard]] const std::set<Entry>& entries() const { return entries_; }
  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  /// The entry's file as the baseline has it.
  [[nodiscard]] const std::string& spelling_of(const Entry& entry) const;
  /// The whole path of the entry's file.
  [[nodiscard]] std::string path_of(const Entry& entry) const;

private:
  void add_as_spelt(Entry entry);

  std::filesystem::path file_;
  std::filesystem::path folder_;
  std::set<Entry> entries_;
  /// By place.
  std::map<std::string, std::string> spellings_;
  /// The places of folders, with a closing slash, as it takes many system calls to find one.
  mutable std::map<std::string, std::string> folders_;
};

} // namespace metarel::config
