#include "facts/formulas/cone.h"

#include <algorithm>

namespace metarel::facts {

Cone::Cone(const Formulas& all, const Signature& variables, std::span<const VariableId> inputs,
           VariableId output)
    : formulas(all), signature(variables), on(inputs), of(output), sources_(all.program.size()) {
  const Program& program = formulas.program;
  std::vector<bool> is_live(program.size());
  for (const TermId root : roots()) {
    is_live[root] = true;
  }
  for (TermId id = program.size(); id-- > 0;) {
    if (is_live[id]) {
      live.push_back(id);
      program.for_each_source(id, [&](TermId source) { is_live[source] = true; });
    }
  }
  std::ranges::reverse(live);
  for (const TermId id : live) {
    if (const Term term = program[id]; term.op == Op::input) {
      sources_[id] = is_target(term.variable) ? target_source : other_source;
    }
    program.for_each_source(id, [&](TermId source) { sources_[id] |= sources_[source]; });
    if (has_target(id)) {
      moving.push_back(id);
    }
  }
}

bool Cone::is_target(std::uint32_t variable) const {
  return std::ranges::count(on, VariableId{variable}) > 0;
}

} // namespace metarel::facts
