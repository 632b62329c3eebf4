#include "facts/terms/polynomial.h"
#include "facts/terms/rewrites.h"

#include <algorithm>
#include <limits>
#include <unordered_map>

namespace metarel::facts {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// Finds the element `e` for which a recurrence's next value is `carried (op) e`.
class ElementFinder {
public:
  ElementFinder(Program& program, TermId carried, const Dependence& depends, Fold fold)
      : program_(program), carried_(carried), depends_(depends), fold_(fold) {}

  Rewrite find(TermId id) {
    if (id == carried_) {
      return identity();
    }
    const auto [entry, is_new] = found_.try_emplace(id);
    if (!is_new || !depends_(id)) {
      return entry->second;
    }
    const Rewrite element = derive(program_[id]);
    return found_[id] = element;
  }

private:
  TermId identity() {
    constexpr std::array<double, 4> identities = {0, 1, infinity, -infinity};
    return program_.constant(identities.at(static_cast<std::size_t>(fold_)));
  }

  [[nodiscard]] Op combining() const {
    constexpr std::array ops = {Op::add, Op::multiply, Op::minimum, Op::maximum};
    return ops.at(static_cast<std::size_t>(fold_));
  }

  Rewrite derive(const Term& term) {
    const bool inverts = (fold_ == Fold::sum && term.op == Op::subtract) ||
                         (fold_ == Fold::product && term.op == Op::divide);
    if (term.op == combining() || inverts) {
      const std::size_t side = depends_(term[0]) || inverts ? 0 : 1;
      const Rewrite inner = depends_(term[1 - side]) ? std::nullopt : find(term[side]);
      return inner ? Rewrite(program_.make(term.op, {*inner, term[1 - side]})) : std::nullopt;
    }
    if (term.op == Op::select) {
      return derive_choice(term);
    }
    if (term.op == Op::fold && term.fold == fold_ && !depends_(term[1]) &&
        !depends_(program_.loops()[term.loop].trips)) {
      if (const Rewrite inner = find(term[0])) {
        return program_.make(combining(), {*inner, program_.make(term, {identity(), term[1]})});
      }
    }
    return std::nullopt;
  }

  Rewrite derive_choice(const Term& term) {
    const Rewrite yes = depends_(term[0]) ? std::nullopt : find(term[1]);
    const Rewrite no = yes ? find(term[2]) : std::nullopt;
    if (!no) {
      return std::nullopt;
    }
    // What both sides combine comes out of the choice, so that unrolled steps stay alike.
    for (std::size_t pair = 0; pair < 4; ++pair) {
      const Term longer = program_[pair < 2 ? *yes : *no];
      if (const TermId shared = pair < 2 ? *no : *yes;
          longer.op == combining() && longer[pair % 2] == shared) {
        const TermId extra = longer[1 - (pair % 2)];
        return program_.make(
            longer.op, {shared, program_.make(Op::select, {term[0], pair < 2 ? extra : identity(),
                                                           pair < 2 ? identity() : extra})});
      }
    }
    return program_.make(Op::select, {term[0], *yes, *no});
  }

  Program& program_;
  TermId carried_;
  const Dependence& depends_;
  Fold fold_;
  std::unordered_map<TermId, Rewrite> found_;
};

TermId scan_of(Program& program, const Term& carried, Fold fold,
               std::initializer_list<TermId> operands) {
  return program.make({.op = Op::scan, .fold = fold, .loop = carried.loop}, operands);
}

Rewrite with_value(Program& program, TermId root, TermId variable, TermId value) {
  return substitute(program, root, program[variable].loop,
                    [&](TermId id) { return id == variable ? Rewrite(value) : std::nullopt; });
}

/// `sqrt(c * c + e)`, as `hypot` gives.
Rewrite as_running_norm(Program& program, TermId id, const Dependence& depends) {
  const Term carried = program[id];
  const Term root = program[carried[1]];
  const Term sum = program[root[0]];
  const TermId square = program.make(Op::multiply, {id, id});
  const TermId element = sum[0] == square ? sum[1] : sum[0];
  if (root.op != Op::power || program.constant_in(root[1]) != 0.5 || sum.op != Op::add ||
      (sum[0] != square && sum[1] != square) || depends(element)) {
    return std::nullopt;
  }
  const TermId first = program.make(Op::multiply, {carried[0], carried[0]});
  return program.make(Op::power, {scan_of(program, carried, Fold::sum, {first, element}), root[1]});
}

/// What multiplies `variable` in `root`, if `root` is linear in it.
Rewrite slope_of(Program& program, TermId root, TermId variable, const Dependence& depends,
                 int depth = 0) {
  if (root == variable || !depends(root)) {
    return root == variable ? one_term : zero_term;
  }
  const Term term = program[root];
  const bool is_sum = term.op == Op::add || term.op == Op::subtract;
  const bool is_scaled = (term.op == Op::multiply && depends(term[0]) != depends(term[1])) ||
                         (term.op == Op::divide && !depends(term[1]));
  if (depth > 6 || (!is_sum && !is_scaled)) {
    return std::nullopt;
  }
  const auto part = [&](TermId operand) {
    return is_sum || depends(operand) ? slope_of(program, operand, variable, depends, depth + 1)
                                      : Rewrite(operand);
  };
  const Rewrite left = part(term[0]);
  const Rewrite right = part(term[1]);
  return left && right ? Rewrite(program.make(term.op, {*left, *right})) : std::nullopt;
}

/// `root * factor`, with the divisions by `factor` cancelled.
TermId cleared(Program& program, TermId root, TermId factor, int depth = 0) {
  const Term term = program[root];
  if (term.op == Op::divide && term[1] == factor) {
    return term[0];
  }
  if (depth < 6 && (term.op == Op::add || term.op == Op::subtract)) {
    return program.make(term.op, {cleared(program, term[0], factor, depth + 1),
                                  cleared(program, term[1], factor, depth + 1)});
  }
  if (depth < 6 && term.op == Op::multiply) {
    const std::size_t side = program[term[0]].op == Op::divide ? 0 : 1;
    return program.make(term.op, {cleared(program, term[side], factor, depth + 1), term[1 - side]});
  }
  return program.make(Op::multiply, {root, factor});
}

/// Welford's update and its kin: `next * W' = c * W + e`, where the weight `W` grows to `W'`.
Rewrite as_running_mean(Program& program, TermId id, const Dependence& depends) {
  const Term carried = program[id];
  const Rewrite slope = slope_of(program, carried[1], id, depends);
  const auto is_local = [&](const Term& term) {
    return term.varies_in(carried.loop) && term.op != Op::scan && term.op != Op::load;
  };
  for (const TermId source :
       slope ? sources_of(program, *slope, is_local) : std::vector<TermId>()) {
    const TermId grown = program[source][1];
    if (program[source].op != Op::divide || !program[grown].varies_in(carried.loop)) {
      continue;
    }
    const Polynomial weight(program, cleared(program, *slope, grown));
    const Polynomial gain = Polynomial(program, grown) - weight;
    const Term total = program[weight.to_term(program)];
    const std::optional<TermId> counter = weight.counter_of(program, carried.loop);
    TermId first_weight = total[0];
    if (counter && weight.factor_of(*counter) == gain) {
      first_weight = weight.without(*counter).to_term(program);
    } else if (total.op != Op::scan || Polynomial(program, total[1]) != gain) {
      continue;
    }
    const Rewrite fresh = with_value(program, carried[1], id, zero_term);
    const TermId first = program.make(Op::multiply, {carried[0], first_weight});
    if (fresh) {
      const TermId sum =
          scan_of(program, carried, Fold::sum, {first, cleared(program, *fresh, grown)});
      return program.make(Op::divide, {sum, weight.to_term(program)});
    }
  }
  return std::nullopt;
}

/// `condition ? value : c`. An index that is kept while its element is the best is one too.
Rewrite as_latest(Program& program, TermId id, const Dependence& depends) {
  const Term carried = program[id];
  TermId condition = one_term;
  TermId value = carried[1];
  for (Term choice = program[value]; choice.op == Op::select && depends(value);
       choice = program[value]) {
    const bool keeps_if_true = choice[1] == id;
    if (!keeps_if_true && choice[2] != id) {
      return std::nullopt;
    }
    condition = program.make(Op::minimum,
                             {condition, keeps_if_true ? program.opposite(choice[0]) : choice[0]});
    if (depends(choice[0])) {
      const Term test = program[condition];
      if ((test.op != Op::less && test.op != Op::less_equal) ||
          depends(test[0]) == depends(test[1])) {
        return std::nullopt;
      }
      const bool seeks_largest = depends(test[0]);
      const TermId key = test[seeks_largest ? 1 : 0];
      const TermId best = scan_of(program, carried, seeks_largest ? Fold::maximum : Fold::minimum,
                                  {program.constant(seeks_largest ? -infinity : infinity), key});
      condition = program.make(test.op, {seeks_largest ? best : key, seeks_largest ? key : best});
    }
    value = choice[keeps_if_true ? 2 : 1];
  }
  return depends(value) || condition == one_term
             ? std::nullopt
             : Rewrite(scan_of(program, carried, Fold::latest, {carried[0], value, condition}));
}

/// `previous = x[i]`, where `previous` starts as the element before the first.
Rewrite as_delay(Program& program, TermId id) {
  const Term carried = program[id];
  const TermId counter = program.iteration(carried.loop);
  const auto at = [&](TermId iteration) {
    return substitute(program, carried[1], carried.loop, [&](TermId part) -> Rewrite {
      const Term term = program[part];
      const Rewrite index =
          term.op == Op::load ? with_value(program, term[1], counter, iteration) : std::nullopt;
      if (index) {
        return program.make(term, {term[0], Polynomial(program, *index).to_term(program)});
      }
      return part == counter ? Rewrite(iteration) : std::nullopt;
    });
  };
  return at(program.constant(-1)) == carried[0]
             ? at(program.make(Op::subtract, {counter, one_term}))
             : std::nullopt;
}

/// `root` in the iterations that another one follows.
TermId while_running(Program& program, TermId root, LoopId loop) {
  const std::vector<TermId> known = conjuncts_of(program, program.loops()[loop].condition);
  for (Term term = program[root]; term.op == Op::select; term = program[root]) {
    const bool holds = std::ranges::count(known, term[0]) > 0;
    if (!holds && std::ranges::count(known, program.opposite(term[0])) == 0) {
      break;
    }
    root = term[holds ? 1 : 2];
  }
  return program[root].op == Op::store ? assuming(program, root, loop, known.front(), true) : root;
}

/// `is_first ? x : min(c, x)`, where a counter or a flag tells the first iteration.
Rewrite as_seeded_extremum(Program& program, TermId id, const Dependence& depends) {
  const Term carried = program[id];
  const Term choice = program[carried[1]];
  const Term test = program[choice[0]];
  const Op tested =
      program[test.op == Op::equal || test.op == Op::less ? test[test[0] == zero_term ? 1 : 0]
                                                          : choice[0]]
          .op;
  if (choice.op != Op::select ||
      (tested != Op::iteration && tested != Op::carried && tested != Op::scan)) {
    return std::nullopt;
  }
  for (std::size_t arm = 1; arm <= 2; ++arm) {
    const TermId value = choice[arm];
    const Op op = program[choice[3 - arm]].op;
    if ((op == Op::minimum || op == Op::maximum) && !depends(value) &&
        choice[3 - arm] == program.make(op, {id, value})) {
      return scan_of(program, carried, op == Op::minimum ? Fold::minimum : Fold::maximum,
                     {program.constant(op == Op::minimum ? infinity : -infinity), value});
    }
  }
  return std::nullopt;
}

/// Takes apart `a && x < c ? x : c`, and `is_first || x < c ? x : c`, whose start is a dummy.
Rewrite as_guarded_extremum(Program& program, TermId id, const Dependence& depends) {
  const Term carried = program[id];
  const Term choice = program[carried[1]];
  const Term test = program[choice[0]];
  if (choice.op != Op::select || (test.op != Op::minimum && test.op != Op::maximum) ||
      depends(test[0]) == depends(test[1]) || (choice[1] != id && choice[2] != id)) {
    return std::nullopt;
  }
  const bool keeps_if_true = choice[1] == id;
  const TermId guard = test[depends(test[0]) ? 1 : 0];
  const TermId value = choice[keeps_if_true ? 2 : 1];
  const Term best =
      program[program.make(Op::select, {test[depends(test[0]) ? 0 : 1], choice[1], choice[2]})];
  if ((best.op != Op::minimum && best.op != Op::maximum) || depends(value)) {
    return std::nullopt;
  }
  const Fold fold = best.op == Op::minimum ? Fold::minimum : Fold::maximum;
  const TermId none = program.constant(fold == Fold::minimum ? infinity : -infinity);
  if ((test.op == Op::maximum) != keeps_if_true) {
    return scan_of(program, carried, fold, {none, value});
  }
  const TermId element =
      program.make(Op::select, {guard, keeps_if_true ? none : value, keeps_if_true ? value : none});
  return scan_of(program, carried, fold, {carried[0], element});
}

/// Whether some iteration before the counter runs out breaks the rest of the loop's condition.
Rewrite ends_early(Program& program, LoopId loop, TermId counted) {
  TermId rest = one_term;
  for (const TermId part : conjuncts_of(program, program.loops()[loop].condition)) {
    rest = part == counted ? rest : program.make(Op::minimum, {rest, part});
  }
  return program.make({.op = Op::fold, .fold = Fold::maximum, .loop = loop},
                      {zero_term, program.opposite(rest)});
}

} // namespace

Dependence::Dependence(const Program& program, TermId carried) : depends_(program.size()) {
  const LoopId loop = program[carried].loop;
  std::vector<TermId> body = sources_of(program, program[carried][1],
                                        [&](const Term& term) { return term.varies_in(loop); });
  std::vector<std::pair<TermId, TermId>> uses;
  for (const TermId id : body) {
    if (program[id].varies_in(loop)) {
      program.for_each_source(id, [&](TermId source) { uses.emplace_back(source, id); });
    }
  }
  std::ranges::sort(uses);
  depends_[carried] = true;
  for (std::vector<TermId> pending{carried}; !pending.empty();) {
    const TermId source = pending.back();
    pending.pop_back();
    for (auto use = std::ranges::lower_bound(uses, std::pair(source, TermId{0}));
         use != uses.end() && use->first == source; ++use) {
      if (!depends_[use->second]) {
        depends_[use->second] = true;
        pending.push_back(use->second);
      }
    }
  }
}

Rewrite trips_from(Program& program, TermId stay, LoopId loop) {
  Term test = program[stay];
  if (test.op == Op::minimum) {
    const Rewrite left = trips_from(program, test[0], loop);
    const Rewrite right = left ? trips_from(program, test[1], loop) : std::nullopt;
    return right ? Rewrite(program.make(Op::minimum, {*left, *right})) : std::nullopt;
  }
  const bool until_equal = test.op == Op::subtract && program[test[1]].op == Op::equal;
  test = until_equal ? program[test[1]] : test;
  if (!until_equal && test.op != Op::less && test.op != Op::less_equal) {
    return std::nullopt;
  }
  const Polynomial room = Polynomial(program, test[1]) - Polynomial(program, test[0]);
  if (!room.is_linear_in(program, loop)) {
    return std::nullopt;
  }
  const TermId counter = *room.counter_of(program, loop);
  const Polynomial step = room.factor_of(counter) * -1;
  const Polynomial start = room.without(counter);
  const double last = program.loops()[loop].tested_last ? 1 : 0;
  const std::optional<double> size = step.as_constant();
  if (!size) {
    const TermId quotient =
        program.make(Op::divide, {start.to_term(program), step.to_term(program)});
    const Polynomial::Monomial unit = step.monomials().front();
    const bool divides = step.monomials().size() == 1 && unit.atoms[1] == undefined_term &&
                         start.without(unit.atoms[0]).is_zero();
    return divides ? (start.factor_of(unit.atoms[0]) * (1 / unit.factor)).to_term(program)
                   : quotient;
  }
  if (until_equal) {
    return ((start * (1 / *size)) + Polynomial(last)).to_term(program);
  }
  if (*size <= 0) {
    return std::nullopt;
  }
  const Polynomial slack(test.op == Op::less ? *size - 1 : *size);
  const TermId exact = (((start + slack) * (1 / *size)) + Polynomial(last)).to_term(program);
  return *size == 1 ? exact : program.make(Op::floor, {exact});
}

bool ends_by_count(Program& program, const Term& after) {
  const TermId stay = after[1] == undefined_term ? program.loops()[after.loop].condition : after[1];
  return trips_from(program, stay, after.loop).has_value();
}

Rewrite solve_recurrence(Program& program, TermId id) {
  program.close(id, while_running(program, program[id][1], program[id].loop));
  const Term carried = program[id];
  if (carried[1] == id || carried[1] == carried[0]) {
    return carried[0];
  }
  if (carried.is_array) {
    return promote_elements(program, id);
  }
  const Dependence depends(program, id);
  if (!depends(carried[1])) {
    return as_delay(program, id);
  }
  for (const Fold fold : {Fold::sum, Fold::product, Fold::minimum, Fold::maximum}) {
    if (const Rewrite element = ElementFinder(program, id, depends, fold).find(carried[1])) {
      return scan_of(program, carried, fold, {carried[0], *element});
    }
  }
  for (const auto rule :
       {as_seeded_extremum, as_guarded_extremum, as_latest, as_running_norm, as_running_mean}) {
    if (const Rewrite solved = rule(program, id, depends)) {
      return solved;
    }
  }
  return std::nullopt;
}

Rewrite solve_after(Program& program, TermId id) {
  const Term after = program[id];
  const LoopId loop = after.loop;
  const TermId trips = program.loops()[loop].trips;
  if (trips == zero_term && program[after[0]].op == Op::carried && program[after[0]].loop == loop) {
    return program[after[0]][0];
  }
  if (program[after[0]].is_array) {
    return solve_array_after(program, id);
  }
  if (trips == undefined_term) {
    return std::nullopt;
  }
  if (!ends_by_count(program, after)) {
    for (const TermId part : conjuncts_of(program, program.loops()[loop].condition)) {
      const bool is_stay = part == after[0];
      if ((is_stay || program.opposite(part) == after[0]) && trips_from(program, part, loop)) {
        const TermId early = *ends_early(program, loop, part);
        return is_stay ? early : program.opposite(early);
      }
    }
    return std::nullopt;
  }
  const Rewrite final = substitute(program, after[0], loop, [&](TermId part) -> Rewrite {
    Term term = program[part];
    if (term.loop != loop ||
        (term.op != Op::iteration && term.op != Op::scan && term.op != Op::carried)) {
      return std::nullopt;
    }
    if (term.op == Op::scan) {
      term.op = Op::fold;
      return program.make(term);
    }
    return term.op == Op::iteration ? trips : program.make(after, {part, after[1]});
  });
  return final == id ? std::nullopt : final;
}

} // namespace metarel::facts
