#include "facts/terms/polynomial.h"
#include "facts/terms/rewrites.h"

#include <algorithm>
#include <cmath>

namespace metarel::facts {
namespace {

constexpr std::size_t most_stores_followed = 256;

/// The stores that lead from `base` to `array`, in inner fills too.
bool collect_stores(const Program& program, TermId array, TermId base,
                    std::vector<TermId>& stores) {
  while (array != base) {
    const Term term = program[array];
    if (stores.size() > most_stores_followed) {
      return false;
    }
    if (term.op == Op::store) {
      stores.push_back(array);
    } else if (term.op == Op::select && term.is_array) {
      stores.push_back(array);
      if (!collect_stores(program, term[2], base, stores)) {
        return false;
      }
    } else if (term.op != Op::fill || !collect_stores(program, term[1], undefined_term, stores)) {
      return false;
    }
    array = term[term.op == Op::select ? 1 : 0];
  }
  return true;
}

std::optional<std::vector<TermId>> stores_between(const Program& program, TermId array,
                                                  TermId base) {
  std::vector<TermId> stores;
  if (!collect_stores(program, array, base, stores)) {
    return std::nullopt;
  }
  std::erase_if(stores, [&](TermId id) { return program[id].op != Op::store; });
  return stores;
}

/// The stores of `array` made onto `to` rather than onto `from`.
TermId rebased(Program& program, TermId array, TermId from, TermId to) {
  if (array == from) {
    return to;
  }
  Term term = program[array];
  for (std::size_t position = 0; position < term.arity; ++position) {
    if (term.op == Op::select ? position > 0 : position == 0) {
      term.operands.at(position) = rebased(program, term[position], from, to);
    }
  }
  return program.make(term);
}

/// Whether an earlier iteration of `loop` may have stored at `written` what `read` now names.
bool may_have_written(const Program& program, const Polynomial& written, const Polynomial& read,
                      LoopId loop) {
  if (!written.is_linear_in(program, loop)) {
    // A compaction writes behind where it reads.
    return !read.is_linear_in(program, loop) && written != read;
  }
  const TermId counter = *written.counter_of(program, loop);
  const std::optional<double> step = written.factor_of(counter).as_constant();
  // In `c[i + j]`, the rounds of the inner loop overlap.
  if (step && std::ranges::any_of(written.monomials(), [&](const Polynomial::Monomial& monomial) {
        const Term atom = program[monomial.atoms[0]];
        return atom.op == Op::iteration && atom.loop > loop &&
               monomial.atoms[1] == undefined_term && std::abs(monomial.factor) == std::abs(*step);
      })) {
    return true;
  }
  const Polynomial gap = read - written;
  if (const std::optional<double> distance = gap.as_constant()) {
    return *distance != 0 && (!step || (*distance / *step < 0 && std::fmod(*distance, *step) == 0));
  }
  // Two ends that approach each other never meet, and nor do different rows.
  const Polynomial read_step = read.factor_of(counter);
  return read_step != written.factor_of(counter) * -1 &&
         (read_step != written.factor_of(counter) || (step && std::abs(*step) == 1));
}

Rewrite bypass_recurrence(Program& program, const Term& load) {
  const Term carried = program[load[0]];
  const auto stores = stores_between(program, carried[1], load[0]);
  if (!stores) {
    return std::nullopt;
  }
  const Polynomial read(program, load[1]);
  for (const TermId store : *stores) {
    const Term index = program[program[store][1]];
    const Polynomial written(program, program[store][1]);
    const bool moves_on = written.is_linear_in(program, carried.loop) ||
                          std::ranges::any_of(written.monomials(), [&](const auto& monomial) {
                            const Term atom = program[monomial.atoms[0]];
                            return atom.op == Op::scan && atom.fold == Fold::sum;
                          });
    if (!index.varies_in(carried.loop) || !moves_on ||
        may_have_written(program, written, read, carried.loop)) {
      return std::nullopt;
    }
  }
  return program.make(load, {carried[0], load[1]});
}

/// The element at the index that a fold kept is the element that such a fold keeps.
Rewrite load_at_latest(Program& program, const Term& load) {
  const Polynomial index(program, load[1]);
  for (const Polynomial::Monomial& monomial : index.monomials()) {
    const TermId atom = monomial.atoms[0];
    Term latest = program[atom];
    if (latest.op != Op::fold || latest.fold != Fold::latest) {
      continue;
    }
    const auto element_at = [&](TermId place) {
      const auto moved = index.factor_of(atom).times(Polynomial(program, place));
      const Polynomial whole = index.without(atom) + moved.value_or(Polynomial());
      return program.make(load, {load[0], whole.to_term(program)});
    };
    const TermId first = element_at(latest[0]);
    const TermId element = element_at(latest[1]);
    const Term test = program[latest[2]];
    const Term best = program[test[test[0] == element ? 1 : 0]];
    if (test.is_truth && test.arity == 2 && best.op == Op::scan && best[1] == element &&
        (best.fold == Fold::minimum || best.fold == Fold::maximum)) {
      latest.fold = best.fold;
      return program.make(latest, {first, element});
    }
    return program.make(latest, {first, element, latest[2]});
  }
  return std::nullopt;
}

/// Follows stored values back to where they come from, as long as they are only moved.
class Shuffle {
public:
  Shuffle(const Program& program, TermId carried)
      : program_(program), loop_(program[carried].loop), seen_(program.size()) {
    for (pending_.push_back(carried); !pending_.empty() && only_moves_;) {
      const TermId id = pending_.back();
      pending_.pop_back();
      if (!seen_[id]) {
        seen_[id] = true;
        follow(id);
      }
    }
  }

  /// The array that is sorted: nested loops move its elements as comparisons between them decide.
  [[nodiscard]] std::optional<TermId> sorted_source(TermId root) const {
    if (!only_moves_ || sources_.size() != 1) {
      return std::nullopt;
    }
    const auto is_element = [&](TermId id) {
      const Term term = program_[id];
      return seen_[id] || (term.op == Op::load && seen_[term[0]]);
    };
    const auto compares = [&](TermId id) {
      const Term term = program_[id];
      const bool orders = term.op == Op::less || term.op == Op::less_equal ||
                          term.op == Op::minimum || term.op == Op::maximum;
      const LoopSet inner = term.loops & ~program_.loops()[loop_].nest;
      return inner != 0 && ((orders && is_element(term[0]) && is_element(term[1])) ||
                            (term.op == Op::scan && term.fold != Fold::sum && is_element(term[1]) &&
                             term.fold != Fold::latest));
    };
    const auto body =
        sources_of(program_, root, [&](const Term& term) { return term.varies_in(loop_); });
    return std::ranges::any_of(body, compares) ? std::optional(sources_.front()) : std::nullopt;
  }

private:
  void follow(TermId id) {
    const Term term = program_[id];
    if (!term.varies_in(loop_)) {
      only_moves_ = term.is_array || id == undefined_term || term.op == Op::load;
      if (term.is_array) {
        sources_.push_back(id);
      }
      return;
    }
    switch (term.op) {
    case Op::store:
      pending_.insert(pending_.end(), {term[0], term[2]});
      break;
    case Op::select:
      pending_.insert(pending_.end(), {term[1], term[2]});
      break;
    case Op::load:
    case Op::after:
      pending_.push_back(term[0]);
      break;
    case Op::scan:
    case Op::fold:
      only_moves_ = term.fold != Fold::sum && term.fold != Fold::product;
      [[fallthrough]];
    case Op::carried:
    case Op::fill:
    case Op::minimum:
    case Op::maximum:
      pending_.insert(pending_.end(), {term[0], term[1]});
      break;
    default:
      only_moves_ = false;
    }
  }

  const Program& program_;
  LoopId loop_;
  std::vector<bool> seen_;
  std::vector<TermId> pending_;
  std::vector<TermId> sources_;
  bool only_moves_ = true;
};

/// One store of a recurrence of arrays, as a recurrence of the number at its index.
Rewrite promote_store(Program& program, TermId id, const Term& store) {
  const Term carried = program[id];
  const Term shape{.op = Op::load, .variable = store.variable};
  const TermId old = program.make(shape, {id, store[1]});
  const TermId first = program.make(shape, {carried[0], store[1]});
  const TermId number =
      program.carried(carried.loop, first, carried.loops | program[store[1]].loops, false);
  const Rewrite next = substitute(program, store[2], carried.loop, [&](TermId part) {
    return part == old ? Rewrite(number) : std::nullopt;
  });
  if (!next) {
    return std::nullopt;
  }
  program.close(number, *next);
  const auto rest =
      sources_of(program, *next, [&](const Term& term) { return term.varies_in(carried.loop); });
  return std::ranges::count(rest, id) == 0 ? Rewrite(number) : std::nullopt;
}

Rewrite promote_stores(Program& program, TermId id, TermId array) {
  const Term term = program[array];
  if (array == id || array == undefined_term) {
    return array == id ? program[id][0] : undefined_term;
  }
  const Rewrite base = term.op == Op::store || term.op == Op::fill
                           ? promote_stores(program, id, term[0])
                           : std::nullopt;
  if (!base) {
    return std::nullopt;
  }
  if (term.op == Op::fill) {
    const Rewrite body = promote_stores(program, id, term[1]);
    return body ? Rewrite(program.make(term, {*base, *body})) : std::nullopt;
  }
  const Rewrite number = promote_store(program, id, term);
  return number ? Rewrite(program.make(term, {*base, term[1], *number})) : std::nullopt;
}

} // namespace

Rewrite bypass_stores(Program& program, TermId id) {
  const Term load = program[id];
  const Term array = program[load[0]];
  const Rewrite simpler = array.op == Op::carried ? bypass_recurrence(program, load) : std::nullopt;
  return simpler ? simpler : load_at_latest(program, load);
}

Rewrite promote_elements(Program& program, TermId id) {
  const Term carried = program[id];
  const auto stores = stores_between(program, carried[1], id);
  const auto moves = [&](TermId store) {
    return program[program[store][1]].varies_in(carried.loop);
  };
  if (!stores || std::ranges::any_of(*stores, moves)) {
    return std::nullopt;
  }
  return promote_stores(program, id, carried[1]);
}

Rewrite solve_array_after(Program& program, TermId id) {
  const Term after = program[id];
  Term array = program[after[0]];
  const auto ended = [&](TermId value) { return program.make(after, {value, after[1]}); };
  if (array.op != Op::carried || array.loop != after.loop) {
    if (array.op != Op::store && array.op != Op::fill && array.op != Op::select) {
      return std::nullopt;
    }
    for (std::size_t position = 0; position < array.arity; ++position) {
      array.operands.at(position) = ended(array[position]);
    }
    return program.make(array);
  }
  if (const std::optional<TermId> source = Shuffle(program, after[0]).sorted_source(after[0])) {
    return program.make(Op::sort, {*source, undefined_term});
  }
  if (!stores_between(program, array[1], after[0]) || !ends_by_count(program, after)) {
    return std::nullopt;
  }
  const TermId body = rebased(program, array[1], after[0], undefined_term);
  const auto used =
      sources_of(program, body, [&](const Term& term) { return term.varies_in(after.loop); });
  if (std::ranges::count(used, after[0]) > 0) {
    return std::nullopt;
  }
  return program.make({.op = Op::fill, .loop = after.loop}, {array[0], body});
}

} // namespace metarel::facts
