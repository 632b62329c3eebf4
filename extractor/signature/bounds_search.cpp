#include "core/lists.h"
#include "extractor/signature/bounds.h"

#include <llvm/ADT/STLExtras.h>

#include <cmath>

namespace metarel::extractor::signature {
namespace {

/// A size at which to compare bounds that cannot be compared term by term.
constexpr double typical_input = 100;

void add_options(const Bound& more, Bound& best) {
  constexpr std::size_t most_options = 4;
  if (more.options.empty() || (!best.options.empty() && best.is_exact && !more.is_exact)) {
    return;
  }
  if (best.options.empty() || (more.is_exact && !best.is_exact)) {
    best = more;
    return;
  }
  for (const Polynomial& option : more.options) {
    if (llvm::none_of(best.options,
                      [&](const Polynomial& own) { return is_never_negative(option - own); })) {
      llvm::erase_if(best.options,
                     [&](const Polynomial& own) { return is_never_negative(own - option); });
      if (best.options.size() < most_options) {
        best.options.push_back(option);
      }
    }
  }
}

/// The constant that `unit` must be multiplied by to give `value`, or zero.
double ratio_of(const Polynomial& value, const Polynomial& unit) {
  if (value.is_zero() || unit.is_zero()) {
    return 0;
  }
  const double ratio = value.terms()[0].coefficient / unit.terms()[0].coefficient;
  return unit * ratio == value ? ratio : 0;
}

} // namespace

Bound Bounds::upper(const Polynomial& value, GuardId guard) {
  constexpr int most_eliminations = 150;
  fuel_ = most_eliminations;
  return eliminate(value, guard, 0);
}

Bound Bounds::eliminate(const Polynomial& value, Guards guards, SymbolId floor) {
  const SymbolId symbol = innermost(value, floor);
  if (symbol == 0) {
    return {{value}};
  }
  Bound best;
  Query query{value.split(symbol), symbol, 1, guards, floor};
  if (--fuel_ < 0 || query.parts.factor.mentions(symbol)) {
    return best;
  }
  query.sign = query.parts.factor.at(typical_input) < 0 ? -1 : 1;
  for (const GuardId guard : guards) {
    try_facts(query, guard, 0, best);
  }
  try_kind(query, best);
  exclude_unequal(value, query, best);
  return best;
}

// Where `i + 1 != n` holds, `i + 1` does not reach its bound of `n`.
void Bounds::exclude_unequal(const Polynomial& value, const Query& query, Bound& best) {
  for (GuardId guard : best.options.empty() ? Guards() : query.guards) {
    for (; guard != 0; guard = trace_.guards[guard].parent) {
      for (const Fact& fact : facts_of(guard)) {
        if (!fact.is_inequation || !fact.value.mentions(query.symbol)) {
          continue;
        }
        for (Polynomial& option : best.options) {
          option = option - std::abs(ratio_of(option - value, fact.value));
        }
      }
    }
  }
}

void Bounds::try_value(const Query& query, const Polynomial& limit, bool is_exact, Bound& best) {
  Bound found = eliminate(query.parts.rest + query.parts.factor * limit, query.guards, query.floor);
  found.is_exact = found.is_exact && is_exact;
  add_options(found, best);
}

void Bounds::try_facts(const Query& query, GuardId guard, double slack, Bound& best) {
  const bool is_depth = trace_.symbols[query.symbol].loop == query.symbol;
  for (; guard != 0; guard = trace_.guards[guard].parent) {
    for (const Fact& fact : facts_of(guard)) {
      if (!fact.value.mentions(query.symbol) || innermost(fact.value, 0) != query.symbol) {
        continue;
      }
      Polynomial value = fact.value;
      // A loop that goes on while `i != n` has not yet come to `n`.
      if (fact.is_inequation) {
        if (query.sign < 0 || (!trace_.guards[guard].tests_loop && !is_depth) ||
            anchor_of(query.symbol) != query.symbol) {
          continue;
        }
        value = value.split(query.symbol).factor.at(typical_input) > 0 ? 0 - value : value;
        value = value - value.grain();
      }
      const auto [factor, rest] = value.split(query.symbol);
      if (factor.is_constant() && factor.constant() * query.sign < 0) {
        try_value(query, rest * (-1 / factor.constant()) + slack, true, best);
      } else if (const double ratio = ratio_of(query.parts.factor, factor); ratio < 0) {
        add_options(eliminate(query.parts.rest + query.parts.factor * slack - rest * ratio,
                              query.guards, query.floor),
                    best);
      }
    }
  }
}

void Bounds::try_kind(const Query& query, Bound& best) {
  using enum Symbol::Kind;
  const Symbol& symbol = trace_.symbols[query.symbol];
  if (symbol.kind == counter) {
    try_counter(query, best);
  } else if (symbol.kind == choice) {
    try_choice(query, best);
  } else if (symbol.kind == quotient) {
    const Polynomial dividend = normal(symbol.operands[0]);
    const Polynomial divisor = normal(symbol.operands[1]);
    const double ratio = ratio_of(query.parts.factor, divisor);
    if (divisor.is_constant() && divisor.constant() > 0) {
      try_value(query, (dividend - (query.sign < 0 ? divisor - 1 : 0)) * (1 / divisor.constant()),
                true, best);
    } else if (ratio > 0) {
      add_options(eliminate(query.parts.rest + dividend * ratio, query.guards, query.floor), best);
    } else {
      try_value(query, query.sign < 0 ? 0 : dividend, false, best);
    }
  } else if (symbol.kind == address) {
    return;
  } else if (query.sign < 0) {
    try_value(query, 0, symbol.kind != opaque && symbol.kind != element, best);
  } else if (symbol.kind == remainder || (symbol.kind == trip && !symbol.operands.empty())) {
    try_value(query, normal(symbol.operands.back()) - 1, true, best);
  } else if (symbol.kind == positive || symbol.kind == nonzero || symbol.kind == conjunction) {
    try_value(query, 1, false, best);
  } else if (symbol.kind == trip && best.options.empty() && !symbol.guards.empty()) {
    // After the loop, or before the test of a do-while: the last test passed one trip ago.
    try_facts(query, symbol.guards[0], 1, best);
  }
}

void Bounds::try_counter(const Query& query, Bound& best) {
  if (!best.options.empty() || llvm::is_contained(open_counters_, query.symbol)) {
    return;
  }
  const Symbol& counter = trace_.symbols[query.symbol];
  open_counters_.push_back(query.symbol);
  std::optional<Polynomial> farthest = 0;
  for (const Polynomial& step : counter.operands) {
    const Bound bound = eliminate(normal(step) * query.sign, {}, counter.loop);
    if (bound.options.empty()) {
      farthest.reset();
    } else if (farthest && bound.options[0].at(typical_input) > farthest->at(typical_input)) {
      farthest = bound.options[0];
    }
  }
  open_counters_.pop_back();
  if (farthest) {
    try_value(query, *farthest * query.sign * Polynomial::of(counter.loop), farthest->is_zero(),
              best);
  }
}

void Bounds::try_choice(const Query& query, Bound& best) {
  const Symbol& choice = trace_.symbols[query.symbol];
  auto values = mapped(choice.operands, [&](const Polynomial& operand) { return normal(operand); });
  // A minimum or a clamp: one alternative bounds the others wherever they are chosen.
  const auto bounds_alternative = [&](const Polynomial& limit, std::size_t index) {
    const Polynomial margin = (limit - values[index]) * query.sign;
    const auto is_implied_by = [&](const Polynomial& known) {
      return (margin - known).is_constant() && (margin - known).constant() >= 0;
    };
    return is_implied_by(0) || llvm::any_of(facts_of(choice.guards[index]), [&](const Fact& fact) {
             return !fact.is_inequation && is_implied_by(fact.value);
           });
  };
  for (const Polynomial& limit : values) {
    if (fuel_ > 0 && llvm::all_of(llvm::seq(values.size()), [&](std::size_t index) {
          return bounds_alternative(limit, index);
        })) {
      try_value(query, limit, true, best);
    }
  }
  if (!best.options.empty()) {
    return;
  }
  Bound widest;
  for (const auto& [value, guard] : llvm::zip(values, choice.guards)) {
    llvm::SmallVector<GuardId> guards(query.guards.take_front(2));
    guards.push_back(guard);
    const Bound bound =
        eliminate(query.parts.rest + query.parts.factor * value, guards, query.floor);
    if (bound.options.empty()) {
      return;
    }
    if (widest.options.empty() ||
        bound.options[0].at(typical_input) > widest.options[0].at(typical_input)) {
      widest.options = bound.options;
    }
    widest.is_exact = widest.is_exact && bound.is_exact;
  }
  best = widest;
}

} // namespace metarel::extractor::signature
