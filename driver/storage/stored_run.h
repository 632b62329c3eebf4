#pragma once

#include "config/baseline.h"
#include "core/descriptor.h"
#include "core/results.h"
#include "report/common/run_view.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace metarel::driver {

/// A run whose functions' results wait in a nameless temporary file. So the memory of the main
/// process, and with it the cost of each fork, does not grow with them. Throws `UserError`.
class StoredRun {
public:
  /// Takes over the run's functions, if it has any.
  explicit StoredRun(RunResult run);

  /// `result` is the function's `FunctionResult`, from `to_bytes`.
  void add(const Function& function, std::string_view result);
  void add_errors(const std::vector<InputError>& errors);
  /// Adds the functions and the errors of another part of the run.
  void add_part(const RunResult& part);
  /// From now on, the findings that the baseline lists are accepted.
  void accept(config::Baseline baseline) { baselines_.push_back(std::move(baseline)); }

  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] const std::string& fingerprint() const { return run_.fingerprint; }

  /// In the order of reports: by file, line and symbol, and with no error twice. The view lasts
  /// until this object changes or moves.
  [[nodiscard]] report::RunView view();

  /// The same in memory, with only the relations that `wanted` chooses.
  [[nodiscard]] RunResult load(bool (*wanted)(const RelationResult&));

private:
  struct Entry {
    std::tuple<std::string, unsigned, std::string, Hash> order;
    std::size_t offset = 0;
    std::size_t size = 0;
  };

  void put_in_order();
  [[nodiscard]] FunctionResult read(const Entry& entry) const;

  /// All but its functions.
  RunResult run_;
  Descriptor file_;
  std::size_t file_size_ = 0;
  std::vector<Entry> entries_;
  std::vector<config::Baseline> baselines_;
};

} // namespace metarel::driver
