#include "facts/domains/setting.h"

#include <algorithm>

namespace metarel::facts {

Setting::Setting(const Program& terms, const Signature& variables, const Target& seen_from,
                 std::span<const TermId> roots)
    : program(terms), signature(variables), target(seen_from) {
  std::vector<bool> seen(program.size());
  for (std::vector<TermId> pending(roots.begin(), roots.end()); !pending.empty();) {
    const TermId id = pending.back();
    pending.pop_back();
    if (!seen[id]) {
      seen[id] = true;
      live.push_back(id);
      recurs_ = recurs_ || program[id].op == Op::carried;
      program.for_each_source(id, [&](TermId source) { pending.push_back(source); });
    }
  }
  std::ranges::sort(live);
  constexpr int most_rounds = 16;
  sources_ = solve<unsigned>(most_rounds, [&](const std::vector<unsigned>& known, TermId id) {
    const Term term = program[id];
    unsigned sources = 0;
    if (term.op == Op::input && term.is_data) {
      sources = is_target(term.variable) ? target_source : other_source;
    }
    program.for_each_source(id, [&](TermId source) { sources |= known[source]; });
    return sources;
  });
}

bool Setting::is_target(std::uint32_t variable) const {
  return std::ranges::count(target.on, VariableId{variable}) > 0;
}

bool Setting::is_target_length(const Term& term) const {
  return term.op == Op::input && std::ranges::any_of(target.on, [&](VariableId id) {
           return std::ranges::count(signature.variables[id].rows.terms, VariableId{term.variable},
                                     &Extent::Term::variable) > 0;
         });
}

const Variable* Setting::variable(std::uint32_t id) const {
  return id < signature.variables.size() ? &signature.variables[id] : nullptr;
}

double Setting::count(const Extent& extent) const {
  double total = extent.constant;
  for (const Extent::Term& term : extent.terms) {
    total += term.factor * generic_length;
  }
  return total / extent.divisor;
}

double Setting::size_of(std::uint32_t id) const {
  const Variable* own = variable(id);
  return own == nullptr ? generic_length : count(own->rows) * count(own->columns);
}

} // namespace metarel::facts
