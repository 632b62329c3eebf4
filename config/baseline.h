#pragma once

#include "core/results.h"

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace metarel::config {

/// Findings that the user has accepted all at once, and perhaps the relations that held. They are
/// known by file, function, relation and target, so they stay as they are when lines move.
class Baseline {
public:
  struct Entry {
    /// As `place_of` gives it, however the baseline spells it.
    std::string file;
    std::string function;
    std::string relation;
    std::vector<std::string> on;
    std::string of;
    /// `suspect`, `fragile`, `regression`, or `violated` for a relation that the user requires.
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
  /// other functions stay, so a partial run loses nothing. With `takes_held`, so too for what held.
  void record(const RunResult& run, bool takes_held = false);
  /// Sorted JSON. Throws `UserError`.
  void write() const;

  /// Sets `accepted` on the findings that it holds.
  void mark(FunctionResult& result) const;

  [[nodiscard]] std::vector<HeldRelation> held_by(const Function& function) const;
  [[nodiscard]] std::size_t held_count() const;
  /// Changes with what `held_by` gives.
  [[nodiscard]] Hash hash_of_held() const;
  /// Those for which something held, as `entry_of` gives them.
  [[nodiscard]] std::set<Entry> guarded_functions() const;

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
  /// A function's entry, and its symbol, which tells overloads apart.
  using Holder = std::pair<Entry, std::string>;

  /// With its file as `place_of` gives it.
  [[nodiscard]] Entry placed(Entry entry);
  [[nodiscard]] std::string lines_of_held() const;

  std::filesystem::path file_;
  std::filesystem::path folder_;
  std::set<Entry> entries_;
  std::map<Holder, std::vector<HeldRelation>> held_;
  /// Of the file as it was read.
  Hash text_hash_ = 0;
  /// By place.
  std::map<std::string, std::string> spellings_;
  /// The places of folders, with a closing slash, as it takes many system calls to find one.
  mutable std::map<std::string, std::string> folders_;
};

} // namespace metarel::config
