#pragma once

#include "facts/view.h"
#include "model/features/example.h"

#include <map>
#include <string>

namespace metarel::driver {

/// What the model is asked about, in prediction and in training alike. It reads each function of a
/// module once. Reading throws `UserError` for code that has no graph.
class Subjects {
public:
  explicit Subjects(llvm::Module& module) : module_(module) {}

  [[nodiscard]] const ProgramGraph& graph_of(const Function& function);
  [[nodiscard]] model::Subject for_target(const Function& function, const Target& target);
  /// For the laws on one output: those with the peer, or else those of a stream.
  [[nodiscard]] model::Subject for_laws(const Function& function, VariableId output,
                                        const Function* peer);

private:
  struct Known {
    facts::Viewer viewer;
    /// The default target, with the view of each output from it that was asked for.
    Target main;
    std::map<VariableId, ProgramGraph> main_views;

    const ProgramGraph& main_view(VariableId output);
  };

  Known& read(const Function& function);

  llvm::Module& module_;
  std::map<std::string, Known> known_;
};

} // namespace metarel::driver
