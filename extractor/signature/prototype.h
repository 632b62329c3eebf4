#pragma once

#include "core/adapter.h"
#include "core/signature.h"
#include "extractor/signature/source_type.h"

#include <optional>
#include <string>
#include <vector>

namespace llvm {
class Function;
}

namespace metarel::extractor::signature {

struct Parameter {
  /// `arg2` for a second parameter that has no name.
  std::string name;
  SourceType type;
  /// What arrives in place of the declared number, where an old-style definition promotes it.
  std::optional<NumberType> promoted;
  /// What the source has in an array's first brackets: a number, or another parameter.
  unsigned declared_count = 0;
  std::string declared_length;
  /// The one value that a mode is given.
  std::optional<double> fixed_mode;
  /// What an adapter says of it.
  Adapter::Use use = Adapter::Use::data;
  std::size_t bound = 0;
};

/// A function's declaration, and how the compiled function receives it.
struct Prototype {
  /// A method's first is `this`.
  std::vector<Parameter> parameters;
  SourceType result;
  bool is_method = false;
  /// A destructor too.
  bool is_constructor = false;
  bool is_variadic = false;
  /// For the tracer and the graph, which read the code with no call of it: nothing that runs uses
  /// these. Absent where the IR's arguments do not match the declaration, as after optimisation.
  std::optional<std::vector<MachineArgument>> machine_arguments;
};

/// Absent for a function without debug info on its types.
[[nodiscard]] std::optional<Prototype> prototype_of(const llvm::Function& function);

} // namespace metarel::extractor::signature
