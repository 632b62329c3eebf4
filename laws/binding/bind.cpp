#include "laws/binding/bind.h"

#include "laws/binding/binder.h"
#include "laws/binding/fit.h"
#include "laws/binding/targets.h"

#include <fmt/format.h>

namespace metarel::laws {

std::vector<Law> bind(const Catalogue& catalogue, const Function& function) {
  const Signature& signature = function.signature;
  std::vector<Law> all;
  for (TargetChoice& choice : targets_of(signature)) {
    for (const VariableId output : signature.data_outputs()) {
      choice.target.of = output;
      const Reading whole = read_as_whole(choice.target);
      for (const Catalogue::Entry& entry : catalogue.entries()) {
        const bool swaps = entry.relation.claim.left.operands.size() == 2;
        if (swaps ? choice.target.swaps.empty() : !choice.changes_together) {
          continue;
        }
        Law law =
            translate(entry.relation, swaps ? read_as_sides(choice.target) : whole, {function, {}});
        if (suits_catalogue(law, signature) && !misfit(law, signature)) {
          all.push_back(std::move(law));
        }
      }
    }
  }
  return all;
}

std::vector<Law> bind(const Relation& relation, const Function& function,
                      std::span<const Function> peers) {
  const Signature& signature = function.signature;
  const Scope scope{function, peers};
  Reading reading = read(relation, scope);
  std::vector<VariableId> outputs = signature.data_outputs();
  if (!relation.of.empty()) {
    outputs = {variable_named(relation.of, outputs, function, "output")};
  } else if (relation.claim.comparator == Comparator::subset) {
    std::erase_if(outputs,
                  [&](VariableId id) { return signature.variables[id].shape == Shape::scalar; });
  }
  if (outputs.empty()) {
    throw UserError(function.name + " has no output that this relation could compare.");
  }
  if (const std::vector<VariableId> fields = result_fields(signature);
      reading.compares_structs && !fields.empty()) {
    outputs = {fields.front()};
  }
  std::vector<Law> all;
  for (const VariableId output : outputs) {
    reading.target.of = output;
    all.push_back(translate(relation, reading, scope));
    if (const std::optional<std::string> reason = misfit(all.back(), signature)) {
      throw UserError(fmt::format("The relation does not fit {}: {}.", function.name, *reason));
    }
  }
  return all;
}

} // namespace metarel::laws
