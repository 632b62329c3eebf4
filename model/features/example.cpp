#include "model/features/example.h"

#include <algorithm>

namespace metarel::model {

Subject make_subject(const Function& function, const Target& target, ProgramGraph view) {
  const std::vector<Variable>& variables = function.signature.variables;
  const Variable& output = variables.at(target.of);
  Subject subject{.view = std::move(view),
                  .outline = {.integer_output = !is_floating(output.type),
                              .array_output = output.shape != Shape::scalar},
                  .function = function.name,
                  .comment = function.comment,
                  .of = output.name};
  Outline& outline = subject.outline;
  for (const VariableId id : target.on) {
    const Variable& input = variables.at(id);
    ++(input.shape == Shape::scalar ? outline.target_scalars : outline.target_arrays);
    outline.integer_target = outline.integer_target || !is_floating(input.type);
    subject.on.push_back(input.name);
  }
  for (const VariableId id : function.signature.data_inputs()) {
    if (std::ranges::find(target.on, id) == target.on.end()) {
      ++(variables[id].shape == Shape::scalar ? outline.other_scalars : outline.other_arrays);
    }
  }
  return subject;
}

} // namespace metarel::model
