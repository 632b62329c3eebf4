#pragma once

#include "analysis/bench/examination.h"
#include "driver/pipeline/preparation.h"
#include "driver/revision/revision.h"
#include "runner/program.h"

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace metarel::driver {

/// What a function was at the earlier revision.
struct Predecessor {
  PreparedFunction prepared;
  std::vector<analysis::Candidate> candidates;
  /// The unit that has it there.
  std::size_t unit = 0;
};

/// The earlier versions of one batch's functions.
class Predecessors {
public:
  /// Opens their units. All of these must outlive it.
  Predecessors(const Session& session, const Revision& revision, std::size_t unit,
               std::span<const Function> functions);

  /// Nothing for a new function, or one that could not be run then. Its settings are today's.
  [[nodiscard]] std::optional<Predecessor> of(const Revision::Entry& entry,
                                              const laws::Templates* templates);

  /// Call it before `program_of`, and outside any sandbox.
  void compile(const runner::ProgramOptions& options);
  [[nodiscard]] const runner::Program& program_of(const Predecessor& predecessor) const {
    return *units_.at(predecessor.unit).program;
  }

private:
  struct EarlierUnit {
    extractor::Unit unit;
    std::vector<Function> to_compile;
    std::unique_ptr<runner::Program> program;
  };

  const Session& session_;
  const Revision& revision_;
  std::map<std::size_t, EarlierUnit> units_;
};

} // namespace metarel::driver
