#pragma once

#include "core/cache.h"
#include "core/error.h"
#include "core/function.h"
#include "driver/session/session.h"
#include "runner/process_pool.h"

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace metarel::driver {

/// Some functions of one unit, in a process of their own.
struct Batch {
  std::size_t unit_index = 0;
  const extractor::Unit& unit;
  std::span<const Function> functions;
  /// To be called once for each function, with its position in `functions`, and with whether the
  /// same code would get the same answer again.
  std::function<void(std::size_t, std::string, bool is_repeatable)> answer;
};

/// Work on a project's functions: a worker opens each unit, or each part of a large one, and
/// forks a worker for each batch.
struct Sweep {
  /// For the progress line, such as "checking".
  std::string activity;
  /// A unit with more functions is opened part by part, as a fork costs in proportion to the
  /// module. Each part has a cost too, so it is small only where each function gets a fork.
  std::size_t largest_part = 2048;
  /// If set, a unit lists only the functions at the positions that it passes.
  std::function<bool(std::size_t unit, std::size_t position)> admits;
  /// If set, a part whose answers are all here is not opened. `key` covers all that they depend on,
  /// apart from the project.
  std::optional<Cache> cache;
  Hash key = 0;
  /// These three run in workers. Where a batch's worker dies, its functions are tried again one by
  /// one, and `answer_for_lost` stands in for any that ends its worker again.
  std::function<std::vector<Function>(std::size_t unit, std::span<const Function> listed)> choose;
  std::function<void(const Batch&)> work;
  std::function<std::string(std::size_t unit, const Function&, const std::string& cause)>
      answer_for_lost;
  /// Runs in the calling process, once for each chosen function, in no fixed order.
  std::function<void(std::size_t unit, std::string_view answer, bool is_recalled)> receive;
};

struct SweptProject {
  /// For each unit, all its functions as it lists them, chosen or not.
  std::vector<std::vector<Function>> listed;
  /// The project's own, and those of units that could not be opened.
  std::vector<InputError> errors;

  [[nodiscard]] std::vector<Function> all_functions() const;
};

/// `pool` has a place for each of the session's jobs.
[[nodiscard]] SweptProject run_sweep(const Session& session, const extractor::Project& project,
                                     const Sweep& sweep, const runner::ProcessPool& pool);

} // namespace metarel::driver
