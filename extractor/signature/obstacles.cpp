#include "extractor/signature/obstacles.h"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>

namespace metarel::extractor::signature {
namespace {

std::string table_of(const Function& function) {
  std::string quoted;
  for (const char letter : function.name) {
    quoted += letter == '"' || letter == '\\' ? std::string{'\\', letter} : std::string{letter};
  }
  return fmt::format("function.\"{}\"", quoted);
}

std::string skipping(const Function& function) {
  return fmt::format("To leave it out, add to metarel.toml:\n  [{}]\n  skip = true",
                     table_of(function));
}

std::string settings(const Function& function, const std::vector<std::string>& lines) {
  return fmt::format("  [{}.parameters]\n  {}", table_of(function), fmt::join(lines, "\n  "));
}

std::string object_remedy(const Function& function) {
  return "Give metarel the source rather than IR. If it has that, it found no public way to make "
         "the object from numbers. Name one in metarel.toml:\n  [object.\"CLASS\"]\n  make = "
         "[\"FUNCTION\"]\n" +
         skipping(function);
}

Obstacle obstacle_of(const std::vector<Problem>& problems, const Function& function) {
  std::vector<std::string> explanations;
  std::vector<std::string> lines;
  for (const Problem& problem : problems) {
    if (!llvm::is_contained(explanations, problem.explanation)) {
      explanations.push_back(problem.explanation);
      lines.push_back(problem.setting);
    }
  }
  const std::string remedy =
      llvm::any_of(problems, std::mem_fn(&Problem::is_object)) ? object_remedy(function)
      : llvm::is_contained(lines, "")
          ? "Analyse a wrapper that takes and returns only numbers, arrays or vectors. " +
                skipping(function)
          : fmt::format("If that suits the function, add to metarel.toml:\n{}",
                        settings(function, lines));
  return {problems[0].cause, fmt::format("{} {}", fmt::join(explanations, " "), remedy)};
}

/// Why no relation applies, with the variable that the user might have meant as data.
Obstacle lack_of_data(const Function& function, bool lacks_input) {
  const auto& variables = function.signature.variables;
  const auto candidate = llvm::find_if(variables, [&](const Variable& variable) {
    return !variable.implicit && variable.role != Role::data &&
           (lacks_input ? variable.is_read() && variable.role == Role::mode
                        : variable.is_written());
  });
  const auto array = llvm::find_if(variables, [&](const Variable& variable) {
    return variable.role == Role::data && variable.shape != Shape::scalar &&
           !variable.is_returned();
  });
  const char* const why =
      lacks_input ? "It reads no numbers that a relation could change."
                  : "It neither returns nor writes numbers that a relation could compare.";
  std::string remedy = skipping(function);
  if (candidate != variables.end() || array != variables.end()) {
    const bool is_role = candidate != variables.end();
    const std::string& name = is_role ? candidate->name : array->name;
    const std::string key = name.find('.') == std::string::npos ? name : '"' + name + '"';
    remedy = fmt::format("If `{}` is such data, add to metarel.toml:\n{}", name,
                         settings(function, {key + (is_role ? R"( = { role = "data" })"
                                                            : R"( = { direction = "in_out" })")}));
  }
  return {lacks_input ? "no numeric input" : "no numeric output",
          fmt::format("{} {}", why, remedy)};
}

/// A class within the type that the debug info leaves out.
std::optional<SourceType> undescribed_part_of(const SourceType& type, int depth = 0) {
  using enum SourceType::Kind;
  constexpr int deepest_part = 4;
  if (type.is_undescribed()) {
    return type;
  }
  if (depth < deepest_part && llvm::is_contained({pointer, array, vector, span}, type.kind())) {
    return undescribed_part_of(type.element(), depth + 1);
  }
  for (const Field& field :
       depth < deepest_part && type.is(record) ? type.fields() : std::vector<Field>{}) {
    if (auto part = undescribed_part_of(field.type, depth + 1)) {
      return part;
    }
  }
  return std::nullopt;
}

std::optional<SourceType> undescribed_class_in(const Prototype& prototype) {
  for (const Parameter& parameter : prototype.parameters) {
    if (auto part = undescribed_part_of(parameter.type)) {
      return part;
    }
  }
  return undescribed_part_of(prototype.result);
}

} // namespace

void judge_runnability(const Draft& draft, Function& function) {
  const bool lacks_input = function.signature.data_inputs().empty();
  const bool lacks_data = lacks_input || function.signature.data_outputs().empty();
  if (draft.prototype.is_constructor) {
    function.status = Status::skipped;
    function.obstacle = {
        "constructor or destructor",
        "It gives no result that could be read. Analyse a function that uses its class. " +
            skipping(function)};
    return;
  }
  const bool is_hindered =
      lacks_data || !draft.problems.empty() || !draft.prototype.machine_arguments;
  if (const auto left_out = is_hindered ? undescribed_class_in(draft.prototype) : std::nullopt) {
    function.obstacle = {"limited debug info",
                         fmt::format("Its debug info does not describe `{}`. Compile it with -g "
                                     "-fstandalone-debug, or give metarel the source file.",
                                     left_out->bare_spelling())};
  } else if (draft.prototype.is_method && !lacks_data) {
    function.obstacle = {"non-static method", "It needs an object. " + object_remedy(function)};
  } else if (!draft.prototype.machine_arguments) {
    function.obstacle = {"optimised parameters",
                         "Its compiled parameters do not match its declaration. Give metarel its "
                         "source, or IR compiled with -O0 -g. " +
                             skipping(function)};
  } else if (!draft.problems.empty() && !draft.prototype.is_method) {
    function.obstacle = obstacle_of(draft.problems, function);
  } else if (draft.prototype.is_variadic) {
    function.obstacle =
        obstacle_of({{"variable arguments", "It takes a variable number of arguments."}}, function);
  } else if (lacks_data) {
    function.obstacle = lack_of_data(function, lacks_input);
  } else {
    return;
  }
  function.status = lacks_data ? Status::skipped : Status::not_run;
}

Obstacle missing_debug_info(const Function& function) {
  return {"no debug info",
          "Its parameters' types are unknown without debug info. Compile it with -g. " +
              skipping(function)};
}

} // namespace metarel::extractor::signature
