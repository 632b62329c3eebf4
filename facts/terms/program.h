#pragma once

#include "facts/terms/term.h"

#include <functional>
#include <initializer_list>
#include <optional>
#include <vector>

namespace metarel::facts {

/// Terms that are each stored once, in a simple normal form. Operands come before their users.
class Program {
public:
  Program();

  /// By value, as making a term may move the others.
  [[nodiscard]] Term operator[](TermId id) const { return terms_[id]; }
  [[nodiscard]] TermId size() const { return static_cast<TermId>(terms_.size()); }
  [[nodiscard]] std::optional<double> constant_in(TermId id) const;

  [[nodiscard]] const std::vector<Loop>& loops() const { return loops_; }
  [[nodiscard]] std::vector<Loop>& loops() { return loops_; }

  TermId constant(double value);
  TermId input(std::uint32_t variable, bool is_data, bool is_array);
  TermId iteration(LoopId loop);
  /// A new recurrence, distinct from all others. `close` gives it its next value.
  TermId carried(LoopId loop, TermId first, LoopSet loops, bool is_array);
  void close(TermId carried, TermId next) { terms_[carried].operands[1] = next; }

  /// The simplest known term with the meaning of `shape` applied to `operands`.
  TermId make(Term shape, std::initializer_list<TermId> operands);
  TermId make(Op op, std::initializer_list<TermId> operands) {
    return make(Term{.op = op}, operands);
  }
  /// The same, for a term that has its operands.
  TermId make(const Term& term);
  TermId negation(TermId value) { return make(Op::subtract, {zero_term, value}); }
  TermId opposite(TermId truth, int depth = 0);

  /// Calls `visit` with the operands, and with the loop's trips or condition where they matter.
  template <typename Visit> void for_each_source(TermId id, Visit&& visit) const {
    const Term term = terms_[id];
    for (std::size_t position = 0; position < term.arity; ++position) {
      visit(term[position]);
    }
    if (term.op == Op::fold || term.op == Op::fill) {
      visit(loops_[term.loop].trips);
    } else if (term.op == Op::after) {
      visit(loops_[term.loop].condition);
    }
  }

  void serialize(auto& archive) { archive(terms_, loops_, slots_); }

private:
  TermId intern(Term term);
  void derive_properties(Term& term) const;

  std::vector<Term> terms_;
  std::vector<Loop> loops_;
  /// An open-addressed set of ids.
  std::vector<TermId> slots_;
};

/// `root` with each term replaced for which `replacement` gives one. Only terms that vary in `loop`
/// are visited. Gives nothing where the change would have to enter an inner loop's recurrence.
[[nodiscard]] std::optional<TermId>
substitute(Program& program, TermId root, LoopId loop,
           const std::function<std::optional<TermId>(TermId)>& replacement);

/// `root` where `condition`, which varies in `loop`, is known to hold or not to hold.
[[nodiscard]] TermId assuming(Program& program, TermId root, LoopId loop, TermId condition,
                              bool holds);

/// The terms that `root` is computed from, itself included, that are reached through terms which
/// pass `follows`.
[[nodiscard]] std::vector<TermId> sources_of(const Program& program, TermId root,
                                             const std::function<bool(const Term&)>& follows);

/// The parts of a condition that must all hold.
[[nodiscard]] std::vector<TermId> conjuncts_of(const Program& program, TermId condition);

} // namespace metarel::facts
