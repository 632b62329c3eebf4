#include "extractor/signature/bounds.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace metarel::extractor::signature {
namespace {

/// How far definitions are followed, which keeps the stack small for any function.
constexpr int deepest_definition = 64;

} // namespace

bool is_never_negative(const Polynomial& value) {
  return llvm::all_of(value.terms(), [](const auto& term) { return term.coefficient > 0; });
}

void Bounds::define(SymbolId symbol, Polynomial value) {
  definitions_[symbol] = std::move(value);
  meanings_.clear();
  facts_.clear();
  anchors_.clear();
}

Polynomial Bounds::normal(const Polynomial& value) {
  Polynomial result = value;
  for (const SymbolId symbol : value.symbols()) {
    if (const Polynomial meaning = meaning_of(symbol); meaning.as_symbol() != symbol) {
      result = result.with(symbol, meaning);
    }
  }
  return result;
}

Polynomial Bounds::meaning_of(SymbolId symbol) {
  if (const auto defined = definitions_.find(symbol); defined != definitions_.end()) {
    return defined->second;
  }
  const Symbol& source = trace_.symbols[symbol];
  if ((source.kind != Symbol::Kind::counter && source.kind != Symbol::Kind::choice) ||
      depth_ > deepest_definition) {
    return Polynomial::of(symbol);
  }
  // Entered at once, as a counter's step may mention the counter.
  const auto [known, is_new] = meanings_.try_emplace(symbol, Polynomial::of(symbol));
  Polynomial& meaning = known->second;
  if (!is_new) {
    return meaning;
  }
  const llvm::SaveAndRestore deeper(depth_, depth_ + 1);
  if (source.kind == Symbol::Kind::counter) {
    if (const auto step = steady_step(source)) {
      meaning = *step * Polynomial::of(source.loop);
    }
  } else if (const Polynomial first = normal(source.operands[0]);
             llvm::all_of(llvm::drop_begin(source.operands),
                          [&](const Polynomial& other) { return normal(other) == first; })) {
    meaning = first;
  }
  return meaning;
}

std::optional<Polynomial> Bounds::steady_step(const Symbol& counter) {
  Polynomial step = counter.operands.empty() ? 0 : normal(counter.operands[0]);
  if (llvm::any_of(counter.operands,
                   [&](const Polynomial& other) { return normal(other) != step; })) {
    return std::nullopt;
  }
  if (is_steady(step, counter.loop)) {
    return step;
  }
  // A pointer that inner loops advance, such as by one row.
  if (llvm::all_of(step.symbols(), [&](SymbolId symbol) {
        return (symbol > counter.loop && trace_.is(symbol, Symbol::Kind::trip)) ||
               is_steady(Polynomial::of(symbol), counter.loop);
      })) {
    const llvm::SaveAndRestore refuelled(fuel_, deepest_definition);
    const Bound whole = eliminate(step, {}, counter.loop + 1);
    if (whole.is_exact && whole.options.size() == 1 && is_steady(whole.options[0], counter.loop)) {
      return whole.options[0];
    }
  }
  return std::nullopt;
}

bool Bounds::is_steady(const Polynomial& value, SymbolId trip) {
  return llvm::all_of(value.symbols(), [&](SymbolId id) {
    const Symbol& symbol = trace_.symbols[id];
    return symbol.kind != Symbol::Kind::address &&
           (id < trip || symbol.kind == Symbol::Kind::input ||
            (symbol.kind == Symbol::Kind::quotient && anchor_of(id) < trip));
  });
}

const std::vector<Fact>& Bounds::facts_of(GuardId guard) {
  if (const auto known = facts_.find(guard); known != facts_.end()) {
    return known->second;
  }
  std::vector<Fact> facts;
  add_facts(trace_.guards[guard].condition, facts);
  return facts_.try_emplace(guard, std::move(facts)).first->second;
}

void Bounds::add_facts(const Polynomial& condition, std::vector<Fact>& facts) {
  const bool holds = condition.as_symbol() != 0;
  const Symbol& test = trace_.symbols[holds ? condition.as_symbol() : (1 - condition).as_symbol()];
  if (test.kind == Symbol::Kind::positive) {
    const Polynomial value = normal(test.operands[0]);
    facts.push_back({holds ? value - value.grain() : 0 - value});
  } else if (test.kind == Symbol::Kind::nonzero && holds) {
    facts.push_back({normal(test.operands[0]), true});
  } else if (test.kind == Symbol::Kind::conjunction && holds && depth_ < deepest_definition) {
    const llvm::SaveAndRestore deeper(depth_, depth_ + 1);
    for (const Polynomial& part : test.operands) {
      add_facts(part, facts);
    }
  }
}

SymbolId Bounds::anchor_of(SymbolId symbol) {
  using enum Symbol::Kind;
  const Symbol& source = trace_.symbols[symbol];
  if (source.kind == element ||
      (source.moves && (source.kind <= counter || depth_ > deepest_definition))) {
    return symbol;
  }
  if (!source.moves) {
    return 0;
  }
  if (const auto [known, is_new] = anchors_.try_emplace(symbol, symbol); !is_new) {
    return known->second;
  }
  const llvm::SaveAndRestore deeper(depth_, depth_ + 1);
  SymbolId anchor = 0;
  for (const Polynomial& operand : source.operands) {
    for (const SymbolId part : normal(operand).symbols()) {
      anchor = std::max(anchor, anchor_of(part));
    }
  }
  return anchors_[symbol] = anchor;
}

SymbolId Bounds::innermost(const Polynomial& value, SymbolId floor) {
  std::pair<SymbolId, SymbolId> best;
  for (const SymbolId symbol : value.symbols()) {
    if (symbol >= floor && !trace_.is(symbol, Symbol::Kind::input)) {
      best = std::max(best, {anchor_of(symbol), symbol});
    }
  }
  return best.second;
}

bool Bounds::moves(const Polynomial& value) {
  return llvm::any_of(value.symbols(), [&](SymbolId symbol) { return anchor_of(symbol) != 0; });
}

/// The way round a loop also passes the exits of the loops within it, which do not end it.
bool Bounds::may_end(SymbolId trip, const Fact& fact) {
  bool has_inner = false;
  for (const SymbolId id : fact.value.symbols()) {
    const bool is_counter = trace_.is(id, Symbol::Kind::counter);
    const SymbolId loop = is_counter ? trace_.symbols[id].loop : id;
    if (loop == trip) {
      return true;
    }
    has_inner = has_inner || (loop > trip && trace_.is(loop, Symbol::Kind::trip));
  }
  return !has_inner && innermost(fact.value, trip) != 0;
}

Symbols Bounds::sources_of(const Polynomial& value) {
  constexpr std::size_t most_sources = 128;
  Symbols found;
  const auto is_item = [&](SymbolId symbol) { return trace_.is(symbol, Symbol::Kind::element); };
  const auto add = [&](const Polynomial& part) {
    const Symbols symbols = part.symbols();
    const bool is_data = llvm::any_of(symbols, is_item);
    for (const SymbolId symbol : symbols) {
      if ((!is_data || !trace_.is(symbol, Symbol::Kind::input)) &&
          !llvm::is_contained(found, symbol)) {
        found.push_back(symbol);
      }
    }
    return !is_data;
  };
  add(value);
  for (std::size_t at = 0; at < found.size() && at < most_sources; ++at) {
    const SymbolId id = found[at];
    const Symbol& symbol = trace_.symbols[id];
    for (const Polynomial& operand : symbol.operands) {
      if (!add(normal(operand)) && symbol.kind != Symbol::Kind::choice) {
        break;
      }
    }
    if (symbol.kind == Symbol::Kind::counter) {
      add(Polynomial::of(symbol.loop));
    } else if (symbol.kind == Symbol::Kind::trip && !symbol.guards.empty()) {
      for (GuardId guard = symbol.guards[0]; guard != 0; guard = trace_.guards[guard].parent) {
        for (const Fact& fact : facts_of(guard)) {
          if (trace_.guards[guard].tests_loop && may_end(id, fact)) {
            add(fact.value);
          }
        }
      }
    }
  }
  return found;
}

} // namespace metarel::extractor::signature
