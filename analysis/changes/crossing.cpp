#include "analysis/changes/crossing.h"

#include "core/lists.h"

#include <algorithm>
#include <tuple>

namespace metarel::analysis {
namespace {

bool keep_their_places(const std::vector<std::string>& first,
                       const std::vector<std::string>& second) {
  return std::ranges::equal(first, second, [&](const std::string& one, const std::string& other) {
    return one == other || std::ranges::count(second, one) == 0;
  });
}

bool are_laid_out_alike(const Type& first, const Type& second) {
  const auto layout_of = [](const Type& type) {
    return std::tie(type.kind, type.count, type.size, type.number, type.bits, type.passing,
                    type.offset);
  };
  return layout_of(first) == layout_of(second) &&
         keep_their_places(mapped(first.parts, &Type::field), mapped(second.parts, &Type::field)) &&
         std::ranges::equal(first.parts, second.parts, are_laid_out_alike);
}

bool are_shaped_alike(const Variable& first, const Variable& second) {
  const auto shape_of = [](const Variable& one) {
    return std::tie(one.parameter, one.place, one.type, one.shape, one.role, one.rows, one.columns);
  };
  return shape_of(first) == shape_of(second);
}

} // namespace

bool have_one_prototype(const Function& first, const Function& second) {
  const FunctionType& one = first.type;
  const FunctionType& other = second.type;
  return keep_their_places(mapped(first.signature.parameters, &Binding::name),
                           mapped(second.signature.parameters, &Binding::name)) &&
         std::ranges::equal(one.parameters, other.parameters, are_laid_out_alike) &&
         one.result.has_value() == other.result.has_value() &&
         (!one.result || are_laid_out_alike(*one.result, *other.result));
}

Crossing::Crossing(const Examination& laws_from, const Examination& code_from,
                   std::vector<Values> samples) {
  const Harness& harness = code_from.harness;
  const Function& code = code_from.function();
  Function known = laws_from.function();
  std::vector<Number> constants;
  std::ranges::set_union(known.constants, code.constants, std::back_inserter(constants));
  known.constants = std::move(constants);
  const bool is_alike =
      std::ranges::equal(known.signature.variables, code.signature.variables, are_shaped_alike);
  append(samples, known.signature.samples);
  if (is_alike) {
    append(samples, code.signature.samples);
  }
  known.signature.samples = std::move(samples);
  cross(known, code, harness);
  named_ = std::move(known);
  named_.name = code.name;
  for (VariableId id = 0; is_alike && id < code.signature.variables.size(); ++id) {
    named_.signature.variables[id].name = code.signature.variables[id].name;
  }

  auto others = mapped(harness.peers, &Subject::function);
  append(others, mapped(harness.kin, [](const laws::Kin& kin) { return &kin.function; }));
  for (const Subject& peer : subjects_.empty() ? std::vector<Subject>() : laws_from.peers) {
    const auto same = std::ranges::find(others, peer.function->symbol, &Function::symbol);
    if (same != others.end() && have_one_prototype(*peer.function, **same)) {
      cross(*peer.function, **same, harness);
    }
  }
}

void Crossing::cross(const Function& known, Function code, const Harness& harness) {
  code.signature = known.signature;
  if (Callable* const callable = harness.open(code)) {
    subjects_.push_back({&functions_.emplace_back(known), callable});
  }
}

bool Crossing::can_run(const Law& law) const {
  return !subjects_.empty() && std::ranges::all_of(law.peers, [&](const Law::Peer& peer) {
    return std::ranges::any_of(
        subjects_, [&](const Subject& one) { return one.function->symbol == peer.symbol; });
  });
}

} // namespace metarel::analysis
