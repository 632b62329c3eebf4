#pragma once

#include "extractor/signature/trace.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseMap.h>

#include <unordered_map>

namespace metarel::extractor::signature {

/// Upper bounds in terms of the inputs. Each of `options` holds, and none implies another. There
/// is none where the value could not be bounded.
struct Bound {
  llvm::SmallVector<Polynomial, 1> options;
  /// It follows from the tests of loops and branches alone, so it is probably reached.
  bool is_exact = true;
};

/// `value >= 0`, or else `value != 0`.
struct Fact {
  Polynomial value;
  bool is_inequation = false;
};

/// Answers questions on a trace's polynomials, by eliminating their symbols from the innermost
/// loop outwards. It takes every input to be positive.
class Bounds {
public:
  explicit Bounds(const Trace& trace) : trace_(trace) {}

  /// From now on the symbol stands for this.
  void define(SymbolId symbol, Polynomial value);
  /// With definitions put in, and each counter that has a steady step as a multiple of its trip.
  [[nodiscard]] Polynomial normal(const Polynomial& value);
  /// What the guard's own branch adds.
  [[nodiscard]] const std::vector<Fact>& facts_of(GuardId guard);

  // These take normal polynomials.
  [[nodiscard]] Bound upper(const Polynomial& value, GuardId guard);
  [[nodiscard]] bool moves(const Polynomial& value);
  /// Every symbol that it is computed from or that ends its loops, apart from arithmetic on data.
  [[nodiscard]] Symbols sources_of(const Polynomial& value);

private:
  using Guards = llvm::ArrayRef<GuardId>;
  struct Query {
    Polynomial::Split parts;
    SymbolId symbol = 0;
    /// 1 where the symbol's upper bound is wanted, and -1 for its lower.
    double sign = 1;
    Guards guards;
    SymbolId floor = 0;
  };

  Polynomial meaning_of(SymbolId symbol);
  std::optional<Polynomial> steady_step(const Symbol& counter);
  bool is_steady(const Polynomial& value, SymbolId trip);
  void add_facts(const Polynomial& condition, std::vector<Fact>& facts);
  /// The youngest loop or item that it varies with, or zero.
  SymbolId anchor_of(SymbolId symbol);
  SymbolId innermost(const Polynomial& value, SymbolId floor);
  bool may_end(SymbolId trip, const Fact& fact);

  /// Leaves the symbols older than `floor` in.
  Bound eliminate(const Polynomial& value, Guards guards, SymbolId floor);
  void exclude_unequal(const Polynomial& value, const Query& query, Bound& best);
  void try_value(const Query& query, const Polynomial& limit, bool is_exact, Bound& best);
  void try_facts(const Query& query, GuardId guard, double slack, Bound& best);
  void try_kind(const Query& query, Bound& best);
  void try_counter(const Query& query, Bound& best);
  void try_choice(const Query& query, Bound& best);

  const Trace& trace_;
  std::unordered_map<SymbolId, Polynomial> definitions_;
  std::unordered_map<SymbolId, Polynomial> meanings_;
  std::unordered_map<GuardId, std::vector<Fact>> facts_;
  llvm::DenseMap<SymbolId, SymbolId> anchors_;
  Symbols open_counters_;
  int fuel_ = 0;
  int depth_ = 0;
};

/// Whether no coefficient is negative.
[[nodiscard]] bool is_never_negative(const Polynomial& value);

} // namespace metarel::extractor::signature
