#include "extractor/signature/trace.h"

#include <llvm/ADT/STLExtras.h>

namespace metarel::extractor::signature {

SymbolId Trace::add(Symbol symbol) {
  symbol.moves = symbol.moves || llvm::any_of(symbol.operands, [&](const Polynomial& operand) {
                   return moves(operand);
                 });
  symbols.push_back(std::move(symbol));
  return static_cast<SymbolId>(symbols.size() - 1);
}

RegionId Trace::add(Region::Kind kind) {
  const auto id = static_cast<RegionId>(regions.size());
  regions.push_back({kind, add({.kind = Symbol::Kind::address, .place = {id, 0}})});
  return id;
}

SymbolId Trace::input_at(Place place) {
  const auto [at, is_new] = inputs.try_emplace(place);
  if (is_new) {
    at->second = add({.kind = Symbol::Kind::input, .place = place});
  }
  return at->second;
}

RegionId Trace::pointee_at(Place place) {
  const auto [at, is_new] = pointees.try_emplace(place);
  if (is_new) {
    at->second = add(Region::Kind::pointee);
  }
  return at->second;
}

bool Trace::moves(const Polynomial& value) const {
  return llvm::any_of(value.terms(), [&](const Polynomial::Term& term) {
    return llvm::any_of(term.factors, [&](SymbolId factor) { return symbols[factor].moves; });
  });
}

// A guard is always younger than its parent.
GuardId Trace::common_guard(GuardId first, GuardId second) const {
  while (first != second) {
    GuardId& younger = first > second ? first : second;
    younger = guards[younger].parent;
  }
  return first;
}

bool Trace::are_exclusive(GuardId first, GuardId second) const {
  const GuardId common = common_guard(first, second);
  if (common == first || common == second) {
    return false;
  }
  const auto side_of = [&](GuardId guard) -> const Guard& {
    while (guards[guard].parent != common) {
      guard = guards[guard].parent;
    }
    return guards[guard];
  };
  return side_of(first).branch == side_of(second).branch && !side_of(first).tests_loop;
}

} // namespace metarel::extractor::signature
