#include "analysis/evolution/table.h"

#include "analysis/bench/screening.h"
#include "core/lists.h"

#include <algorithm>

namespace metarel::analysis {
namespace {

constexpr std::size_t table_rows = 32;
constexpr std::size_t most_table_draws = 4 * table_rows;
constexpr std::size_t most_staying_inputs = 4;

Term applied(const char* operation, const Term& term) {
  return *operation == 0 ? term : Term::of(*engine::operator_named(operation), {term});
}

/// One pair, with the outputs of each of its steps.
struct Run {
  Pair pair;
  std::vector<Values> outputs;
};

std::vector<Run> runs_of(engine::Trial& trial, Bench& bench) {
  engine::PairStream stream(trial, bench.sources());
  std::vector<Run> runs;
  while (runs.size() < table_rows &&
         stream.drawn() < 8 + (runs.size() * most_table_draws / table_rows) &&
         !bench.budget().is_spent()) {
    if (stream.next_unjudged() == engine::Progress::compared && !trial.is_trivial()) {
      Run& run = runs.emplace_back(stream.pair());
      for (std::size_t step = 0; step < trial.steps_taken(); ++step) {
        run.outputs.push_back(trial.reply(step).outcome.values);
      }
    }
  }
  return runs;
}

std::vector<Term> terms_beside_results(const Law& change, const Signature& signature) {
  std::vector<Term> terms;
  for (std::size_t index = 0; index < change.draws.size(); ++index) {
    if (change.draws[index].kind != Draw::Kind::other) {
      terms.push_back(Term::drawn(index));
    }
  }
  std::size_t staying = 0;
  for (VariableId id = 0; id < signature.variables.size(); ++id) {
    const Variable& variable = signature.variables[id];
    const bool is_data = variable.role == Role::data;
    if (!variable.is_read() || (!is_data && variable.role != Role::window)) {
      continue;
    }
    const Term input = Term::input(id);
    if (variable.shape != Shape::scalar) {
      terms.push_back(applied("count", input));
    }
    if (std::ranges::count(change.target.on, id) == 0 && staying++ < most_staying_inputs) {
      terms.push_back(input);
      if (variable.shape != Shape::scalar) {
        append(terms, {applied("sum", input), applied("first", input), applied("last", input)});
      }
    }
  }
  return terms;
}

class ColumnMaker {
public:
  explicit ColumnMaker(std::span<const Run> runs) : runs_(runs) {}

  /// The first term sets the sizes, and each run gives one of its places. Nothing for a term that
  /// has other sizes, or never varies.
  std::optional<Column> make(const Term& term) {
    Column column{term, Eigen::ArrayXd(runs_.size())};
    for (std::size_t row = 0; row < runs_.size(); ++row) {
      const auto outputs = mapped(runs_[row].outputs, [](const Values& one) { return &one; });
      if (!evaluator_.evaluate(term, runs_[row].pair, outputs, value_) || value_.elements.empty()) {
        return std::nullopt;
      }
      const std::size_t size = value_.elements.size();
      sizes_.resize(std::max(sizes_.size(), row + 1), size);
      if (size != 1 && size != sizes_[row]) {
        return std::nullopt;
      }
      column.values(static_cast<Eigen::Index>(row)) =
          static_cast<double>(value_.elements[row % size]);
    }
    const Eigen::ArrayXd& values = column.values;
    return values.allFinite() &&
                   values.maxCoeff() - values.minCoeff() > 1e-6 * values.abs().maxCoeff()
               ? std::optional(std::move(column))
               : std::nullopt;
  }

private:
  std::span<const Run> runs_;
  std::vector<std::size_t> sizes_;
  engine::Evaluator evaluator_;
  Value value_;
};

} // namespace

std::vector<Table> tabulate(const Law& change, Bench& bench) {
  const Law general = in_general(change);
  engine::Trial trial = bench.trial(general);
  const std::vector<Run> runs = runs_of(trial, bench);
  const Signature& signature = bench.caller().signature();
  std::vector<Table> tables;
  for (const char* reading : {"", "first", "last", "sum"}) {
    if (runs.size() < table_rows ||
        (*reading != 0 && signature.variables[change.target.of].shape == Shape::scalar)) {
      break;
    }
    ColumnMaker maker(runs);
    const std::optional<Column> wanted = maker.make(applied(reading, change.claim.left));
    if (!wanted) {
      continue;
    }
    Table table{*wanted, {}, std::max(static_cast<double>(trial.epsilon()), 1e-15)};
    const auto add = [&](const Term& term) {
      if (std::optional<Column> column = maker.make(term)) {
        table.known.push_back(std::move(*column));
      }
    };
    any_term(change.claim.right, [&](const Term& term) {
      if (term.kind == Term::Kind::result) {
        add(applied(reading, term));
      }
      return false;
    });
    if (table.known.size() + 1 == change.steps.size()) {
      std::ranges::for_each(terms_beside_results(change, signature), add);
      tables.push_back(std::move(table));
    }
  }
  return tables;
}

} // namespace metarel::analysis
