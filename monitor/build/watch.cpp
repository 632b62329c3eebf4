#include "monitor/build/watch.h"

#include "core/lists.h"
#include "extractor/signature/prototype.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Module.h>

#include <algorithm>

namespace metarel::monitor {
namespace {

using extractor::signature::Field;
using extractor::signature::Parameter;
using extractor::signature::Prototype;
using extractor::signature::SourceType;

/// Steps to what a pointer leads to.
SourceType behind(const SourceType& type, Route& route) {
  if (!type.is(SourceType::Kind::pointer)) {
    return type;
  }
  route.offsets.push_back(0);
  return type.element();
}

/// An adapter names its parameters after the real ones and their fields, as in `box.low`. One
/// shows in a real call if it has the same type there, or is the same block of numbers.
std::optional<Route> route_to(llvm::StringRef name, const SourceType& wanted,
                              const Prototype& real) {
  const auto [root, fields] = name.split('.');
  const auto parameter = std::ranges::find(real.parameters, root, &Parameter::name);
  if (parameter == real.parameters.end()) {
    return std::nullopt;
  }
  Route route{static_cast<std::size_t>(parameter - real.parameters.begin())};
  SourceType type = parameter->type;
  for (auto rest = fields; !rest.empty(); rest = rest.split('.').second) {
    const std::vector<Field> all = behind(type, route).fields();
    const auto field = std::ranges::find(all, rest.split('.').first, &Field::name);
    if (field == all.end()) {
      return std::nullopt;
    }
    route.offsets.back() += field->offset;
    type = field->type;
  }
  if (type.bare_spelling() == wanted.bare_spelling()) {
    return route;
  }
  route.takes_address = wanted.is(SourceType::Kind::pointer);
  const auto given = behind(type, route).block();
  const auto taken = (route.takes_address ? wanted.element() : wanted).block();
  return given && taken && given->type == taken->type && given->count == taken->count
             ? std::optional(route)
             : std::nullopt;
}

/// An array cannot be read without the numbers that size it.
void drop_unsized(const Signature& signature, std::vector<std::optional<Route>>& routes) {
  const auto is_known = [&](VariableId id) {
    const Variable& size = signature.variables[id];
    return size.implicit || (!size.is_returned() && routes[size.parameter]);
  };
  for (const Variable& variable : signature.variables) {
    const bool is_sized =
        std::ranges::all_of(variable.rows.terms, is_known, &Extent::Term::variable) &&
        std::ranges::all_of(variable.columns.terms, is_known, &Extent::Term::variable) &&
        (!variable.stride || is_known(*variable.stride));
    if (variable.is_read() && !is_sized) {
      routes[variable.parameter].reset();
    }
  }
}

} // namespace

std::optional<Watch> watch_for(const llvm::Module& module, const Function& function) {
  const auto real = extractor::signature::prototype_of(*module.getFunction(function.symbol));
  const auto called = extractor::signature::prototype_of(*module.getFunction(function.called()));
  if (!real || !called || !real->machine_arguments ||
      std::ranges::any_of(real->parameters, [](const Parameter& one) { return !!one.promoted; })) {
    return std::nullopt;
  }
  const Signature& signature = function.signature;
  Watch watch{function, *real->machine_arguments,
              mapped(real->parameters, [](const Parameter& one) { return one.type.size(); })};
  for (std::size_t at = 0; at < signature.parameters.size(); ++at) {
    watch.routes.push_back(function.adapter ? route_to(function.adapter->parameters.at(at).name,
                                                       called->parameters.at(at).type, *real)
                                            : Route{at});
  }
  drop_unsized(signature, watch.routes);
  const auto shows = [&](VariableId id) {
    return !!watch.routes[signature.variables[id].parameter];
  };
  return std::ranges::any_of(signature.data_inputs(), shows) ? std::optional(std::move(watch))
                                                             : std::nullopt;
}

} // namespace metarel::monitor
