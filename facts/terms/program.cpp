#include "facts/terms/program.h"

#include "core/hash.h"
#include "facts/terms/identities.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <unordered_map>

namespace metarel::facts {
namespace {

constexpr TermId empty_slot = std::numeric_limits<TermId>::max();
constexpr int deepest_de_morgan = 4;
constexpr std::size_t most_conjuncts = 16;

std::size_t hash_of(const Term& term) {
  const Hash shape = static_cast<Hash>(term.op) | (Hash{term.loop} << 8U) | (Hash{term[2]} << 16U);
  const Hash operands = term[0] | (Hash{term[1]} << 32U);
  return scramble(scramble(shape ^ std::bit_cast<Hash>(term.number)) + operands + term.variable);
}

/// A fold or a fill over a new loop, as its own may have other users.
std::optional<TermId> with_trips(Program& program, Term term, TermId trips) {
  const auto parts =
      sources_of(program, term[1], [&](const Term& part) { return part.varies_in(term.loop); });
  const auto recurs = [&](TermId id) {
    return (program[id].op == Op::scan || program[id].op == Op::carried) &&
           program[id].loop == term.loop;
  };
  if (program.loops().size() == most_loops || term.arity > 2 ||
      std::ranges::any_of(parts, recurs)) {
    return std::nullopt;
  }
  const auto fresh = static_cast<LoopId>(program.loops().size());
  program.loops().push_back({.trips = trips, .nest = set_of(fresh)});
  const TermId counter = program.iteration(term.loop);
  const std::optional<TermId> body = substitute(program, term[1], term.loop, [&](TermId id) {
    return id == counter ? std::optional(program.iteration(fresh)) : std::nullopt;
  });
  term.loop = fresh;
  return body ? std::optional(program.make(term, {term[0], *body})) : std::nullopt;
}

} // namespace

Program::Program() : slots_(256, empty_slot) {
  terms_.reserve(slots_.size() / 2);
  intern({});
  constant(0);
  constant(1);
}

std::optional<double> Program::constant_in(TermId id) const {
  return terms_[id].op == Op::constant ? std::optional(terms_[id].number) : std::nullopt;
}

TermId Program::constant(double value) {
  if (std::isnan(value)) {
    return undefined_term;
  }
  return intern(
      {.op = Op::constant, .number = value == 0 ? 0 : value, .is_truth = value == 0 || value == 1});
}

TermId Program::input(std::uint32_t variable, bool is_data, bool is_array) {
  return intern({.op = Op::input, .variable = variable, .is_data = is_data, .is_array = is_array});
}

TermId Program::iteration(LoopId loop) {
  return intern({.op = Op::iteration, .loop = loop, .loops = set_of(loop)});
}

TermId Program::carried(LoopId loop, TermId first, LoopSet loops, bool is_array) {
  terms_.push_back({.op = Op::carried,
                    .loop = loop,
                    .arity = 2,
                    .operands = {first, undefined_term},
                    .loops = loops | set_of(loop),
                    .is_data = true,
                    .is_array = is_array});
  return size() - 1;
}

TermId Program::make(Term shape, std::initializer_list<TermId> operands) {
  shape.arity = static_cast<std::uint8_t>(operands.size());
  shape.operands = {};
  std::ranges::copy(operands, shape.operands.begin());
  return make(shape);
}

TermId Program::make(const Term& term) {
  if (term.arity == 0) {
    return intern(term);
  }
  if (const std::optional<TermId> simpler = apply_identities(*this, term)) {
    return *simpler;
  }
  Term made = term;
  const bool commutes = term.op == Op::add || term.op == Op::multiply || term.op == Op::equal ||
                        term.op == Op::minimum || term.op == Op::maximum ||
                        term.op == Op::commutative;
  // A constant goes last, so that identities need look in one place only.
  const auto rank = [&](TermId id) { return std::pair(terms_[id].op == Op::constant, id); };
  if (commutes && rank(term[1]) < rank(term[0])) {
    std::swap(made.operands[0], made.operands[1]);
    return make(made);
  }
  derive_properties(made);
  return intern(made);
}

TermId Program::opposite(TermId truth, int depth) {
  const Term term = terms_[truth];
  if (term.op == Op::less || term.op == Op::less_equal) {
    return make(term.op == Op::less ? Op::less_equal : Op::less, {term[1], term[0]});
  }
  if (term.op == Op::subtract && term[0] == one_term) {
    return term[1];
  }
  if ((term.op == Op::minimum || term.op == Op::maximum) && depth < deepest_de_morgan) {
    return make(term.op == Op::minimum ? Op::maximum : Op::minimum,
                {opposite(term[0], depth + 1), opposite(term[1], depth + 1)});
  }
  return make(Op::subtract, {one_term, truth});
}

void Program::derive_properties(Term& term) const {
  const Term& first = terms_[term[0]];
  const Term& second = terms_[term[1]];
  const Term& third = terms_[term[2]];
  term.loops = first.loops | second.loops | third.loops;
  term.is_data = first.is_data || second.is_data || third.is_data || term.op == Op::load;
  term.is_array = term.op == Op::store || term.op == Op::sort || term.op == Op::fill ||
                  (term.op == Op::select && (second.is_array || third.is_array)) ||
                  (term.op == Op::after && first.is_array);
  const bool is_extremum = term.fold == Fold::minimum || term.fold == Fold::maximum;
  term.is_truth = term.op == Op::less || term.op == Op::less_equal || term.op == Op::equal ||
                  (term.op == Op::subtract && term[0] == one_term && second.is_truth) ||
                  (term.op == Op::select && second.is_truth && third.is_truth) ||
                  (term.op == Op::after && first.is_truth) ||
                  ((term.op == Op::minimum || term.op == Op::maximum || is_extremum) &&
                   first.is_truth && second.is_truth);
  if (term.is_array && term.variable == no_variable) {
    term.variable =
        first.is_array && first.variable != no_variable ? first.variable : second.variable;
  }
  if (term.op == Op::scan) {
    term.loops |= set_of(term.loop);
  } else if (term.op == Op::fold || term.op == Op::fill || term.op == Op::after) {
    const Loop& loop = loops_[term.loop];
    const Term& bound = terms_[term.op == Op::after ? loop.condition : loop.trips];
    term.loops = (term.loops | bound.loops) & ~set_of(term.loop);
    term.is_data = term.is_data || bound.is_data;
  }
}

TermId Program::intern(Term term) {
  if (2 * terms_.size() >= slots_.size()) {
    slots_.assign(std::bit_ceil(4 * terms_.size()), empty_slot);
    for (TermId id = 0; id < size(); ++id) {
      std::size_t slot = hash_of(terms_[id]) & (slots_.size() - 1);
      while (slots_[slot] != empty_slot) {
        slot = (slot + 1) & (slots_.size() - 1);
      }
      slots_[slot] = terms_[id].op == Op::carried ? empty_slot : id;
    }
  }
  std::size_t slot = hash_of(term) & (slots_.size() - 1);
  while (slots_[slot] != empty_slot && terms_[slots_[slot]] != term) {
    slot = (slot + 1) & (slots_.size() - 1);
  }
  if (slots_[slot] == empty_slot) {
    slots_[slot] = size();
    terms_.push_back(term);
  }
  return slots_[slot];
}

std::optional<TermId> substitute(Program& program, TermId root, LoopId loop,
                                 const std::function<std::optional<TermId>(TermId)>& replacement) {
  std::unordered_map<TermId, TermId> done;
  bool failed = false;
  const std::function<TermId(TermId)> visit = [&](TermId id) {
    Term term = program[id];
    if (!term.varies_in(loop) || failed) {
      return id;
    }
    if (const auto found = done.find(id); found != done.end()) {
      return found->second;
    }
    if (const std::optional<TermId> replaced = replacement(id)) {
      return done[id] = *replaced;
    }
    if (term.op == Op::carried || (term.op == Op::scan && term.loop == loop)) {
      failed = failed || term.loop != loop;
      return id;
    }
    for (std::size_t position = 0; position < term.arity; ++position) {
      term.operands.at(position) = visit(term[position]);
    }
    const bool has_trips = term.op == Op::fold || term.op == Op::fill;
    if (const TermId trips = has_trips ? program.loops()[term.loop].trips : undefined_term;
        trips != undefined_term && visit(trips) != trips) {
      const std::optional<TermId> moved = with_trips(program, term, visit(trips));
      failed = failed || !moved;
      return done[id] = moved.value_or(id);
    }
    return done[id] = program.make(term);
  };
  const TermId result = visit(root);
  return failed ? std::nullopt : std::optional(result);
}

TermId assuming(Program& program, TermId root, LoopId loop, TermId condition, bool holds) {
  if (!program[condition].is_truth) {
    return root;
  }
  const TermId opposite = program.opposite(condition);
  return substitute(program, root, loop,
                    [&](TermId id) -> std::optional<TermId> {
                      if (id != condition && id != opposite) {
                        return std::nullopt;
                      }
                      return (id == condition) == holds ? one_term : zero_term;
                    })
      .value_or(root);
}

std::vector<TermId> sources_of(const Program& program, TermId root,
                               const std::function<bool(const Term&)>& follows) {
  std::vector<bool> seen(program.size());
  std::vector<TermId> found{root};
  seen[root] = true;
  for (std::size_t next = 0; next < found.size(); ++next) {
    if (follows(program[found[next]])) {
      program.for_each_source(found[next], [&](TermId source) {
        if (!seen[source]) {
          seen[source] = true;
          found.push_back(source);
        }
      });
    }
  }
  return found;
}

std::vector<TermId> conjuncts_of(const Program& program, TermId condition) {
  std::vector<TermId> parts{condition};
  for (std::size_t at = 0; at < parts.size() && parts.size() < most_conjuncts;) {
    const Term term = program[parts[at]];
    if (term.op == Op::minimum && term.is_truth) {
      parts[at] = term[0];
      parts.push_back(term[1]);
    } else {
      ++at;
    }
  }
  return parts;
}

} // namespace metarel::facts
