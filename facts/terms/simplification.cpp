#include "facts/terms/polynomial.h"
#include "facts/terms/rewrites.h"

#include <algorithm>

namespace metarel::facts {
namespace {

/// A loop nest needs about three passes a level.
constexpr int most_passes = 32;
constexpr TermId not_copied = std::numeric_limits<TermId>::max();
constexpr TermId being_copied = not_copied - 1;

/// Copies what is still used into a new program, with replacements made.
class Rebuild {
public:
  Rebuild(const Program& old, std::vector<Rewrite> replacements)
      : old_(old), replacements_(std::move(replacements)), copies_(old.size(), not_copied) {
    replacements_.resize(old.size());
    for (const Loop& loop : old.loops()) {
      program_.loops().push_back({.nest = loop.nest, .tested_last = loop.tested_last});
    }
  }

  Summary of(Summary summary) && {
    for (TermId& id : summary.nodes) {
      id = copy(id);
    }
    for (TermId& id : summary.guards) {
      id = copy(id);
    }
    for (std::size_t loop = 0; loop < old_.loops().size(); ++loop) {
      copy_bound(loop, &Loop::trips);
      copy_bound(loop, &Loop::condition);
    }
    while (!open_.empty()) {
      const TermId carried = open_.back();
      open_.pop_back();
      program_.close(copies_[carried], copy(old_[carried][1]));
    }
    summary.program = std::move(program_);
    return summary;
  }

private:
  void copy_bound(std::size_t loop, TermId Loop::* bound) {
    TermId copied = copy(old_.loops()[loop].*bound);
    if (bound == &Loop::trips && copied != undefined_term) {
      copied = Polynomial(program_, copied).to_term(program_);
    }
    program_.loops()[loop].*bound = copied;
  }

  TermId copy(TermId id) {
    if (copies_[id] == not_copied) {
      copies_[id] = being_copied;
      copies_[id] = replacements_[id] ? copy(*replacements_[id]) : remake(id);
    }
    // Only loops that share an id can lead back to a term.
    return copies_[id] == being_copied ? undefined_term : copies_[id];
  }

  TermId remake(TermId id) {
    Term term = old_[id];
    if (term.op == Op::carried) {
      open_.push_back(id);
      return program_.carried(term.loop, copy(term[0]), term.loops, term.is_array);
    }
    for (std::size_t position = 0; position < term.arity; ++position) {
      term.operands.at(position) = copy(term[position]);
    }
    if (term.op == Op::load || term.op == Op::store) {
      term.operands[1] = Polynomial(program_, term[1]).to_term(program_);
    } else if (term.op == Op::fold || term.op == Op::fill || term.op == Op::after) {
      copy_bound(term.loop, term.op == Op::after ? &Loop::condition : &Loop::trips);
    }
    return program_.make(term);
  }

  const Program& old_;
  std::vector<Rewrite> replacements_;
  std::vector<TermId> copies_;
  std::vector<TermId> open_;
  Program program_;
};

/// A loop that hands on the next value of a recurrence, not the current one, is tested last.
std::vector<Rewrite> rotate_loops(Program& program) {
  std::vector<Rewrite> recurrence_of(program.size());
  for (TermId id = 0; id < program.size(); ++id) {
    const Term term = program[id];
    if (term.op == Op::carried && program[term[1]].op != Op::carried) {
      recurrence_of[term[1]] = id;
    }
  }
  std::vector<Rewrite> replacements(program.size());
  for (const bool counters : {false, true}) {
    for (TermId id = 0; id < replacements.size(); ++id) {
      const Term after = program[id];
      const Rewrite carried = after.op == Op::after ? recurrence_of[after[0]] : std::nullopt;
      if (!carried || program[*carried].loop != after.loop) {
        continue;
      }
      const Term next = program[after[0]];
      const bool counts = next.op == Op::add && program.constant_in(next[1]);
      bool& tested_last = program.loops()[after.loop].tested_last;
      if (counts == counters && (tested_last || !counts)) {
        tested_last = true;
        replacements[id] = program.make(after, {*carried, after[1]});
      }
    }
  }
  return replacements;
}

bool count_trips(Program& program) {
  bool found = false;
  for (LoopId loop = 0; loop < static_cast<LoopId>(program.loops().size()); ++loop) {
    std::vector<TermId> parts = conjuncts_of(program, program.loops()[loop].condition);
    parts.insert(parts.begin(), program.loops()[loop].condition);
    for (const TermId part : parts) {
      if (program.loops()[loop].trips == undefined_term) {
        const TermId trips = trips_from(program, part, loop).value_or(undefined_term);
        program.loops()[loop].trips = trips;
        found = found || trips != undefined_term;
      }
    }
  }
  return found;
}

Rewrite solve(Program& program, TermId id) {
  switch (program[id].op) {
  case Op::carried:
    return solve_recurrence(program, id);
  case Op::after:
    return solve_after(program, id);
  case Op::load:
    return bypass_stores(program, id);
  default:
    return std::nullopt;
  }
}

/// An unrolled loop's block is taken to divide the length, so that nothing is left over.
Rewrite drop_remainder(const Program& program, TermId id) {
  const Term term = program[id];
  const bool counts_blocks = term.op == Op::floor && !term.is_data &&
                             std::ranges::any_of(program.loops(), [&](const Loop& loop) {
                               return loop.trips == id || (program[loop.trips].op == Op::add &&
                                                           program[loop.trips][0] == id);
                             });
  return counts_blocks ? Rewrite(term[0]) : std::nullopt;
}

Summary rebuilt(Summary summary, std::vector<Rewrite> replacements) {
  const Program old = std::move(summary.program);
  return Rebuild(old, std::move(replacements)).of(std::move(summary));
}

/// Which terms the summary refers to. Identities leave others behind.
std::vector<bool> used_terms(const Summary& summary) {
  std::vector<bool> used(summary.program.size());
  std::vector<TermId> pending = summary.nodes;
  pending.insert(pending.end(), summary.guards.begin(), summary.guards.end());
  for (const Loop& loop : summary.program.loops()) {
    pending.push_back(loop.condition);
  }
  while (!pending.empty()) {
    const TermId id = pending.back();
    pending.pop_back();
    if (!used[id]) {
      used[id] = true;
      summary.program.for_each_source(id, [&](TermId source) { pending.push_back(source); });
    }
  }
  return used;
}

} // namespace

Summary simplify(Summary summary, const Signature& signature) {
  std::vector<Rewrite> replacements = rotate_loops(summary.program);
  bool changed = true;
  for (int pass = 0; changed && pass < most_passes; ++pass) {
    summary = rebuilt(std::move(summary), std::move(replacements));
    const std::vector<bool> used = used_terms(summary);
    replacements.assign(used.size(), std::nullopt);
    changed = count_trips(summary.program);
    const auto apply = [&](const auto& rule) {
      for (TermId id = 0; id < used.size(); ++id) {
        replacements[id] = used[id] ? rule(id) : std::nullopt;
        changed = changed || replacements[id];
      }
    };
    // Until loops are solved, a counter cannot be told from data.
    apply([&](TermId id) { return solve(summary.program, id); });
    if (!changed) {
      apply([&](TermId id) { return drop_remainder(summary.program, id); });
    }
    if (!changed) {
      apply([&](TermId id) {
        const Rewrite median = as_median(summary.program, id);
        return median ? median : drop_guard(summary, signature, id);
      });
    }
  }
  return summary;
}

} // namespace metarel::facts
