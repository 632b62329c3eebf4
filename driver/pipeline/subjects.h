#pragma once

#include "core/cache.h"
#include "facts/view.h"
#include "model/features/example.h"

#include <map>
#include <string>

namespace metarel::driver {

/// What the model is asked about, in prediction and in training alike. It reads each function of a
/// module once. Reading throws `UserError` for code that has no graph.
class Subjects {
public:
  /// A function is read for its own sake and as the kin of others, so the processes of a run share
  /// what they have read through `board`.
  explicit Subjects(llvm::Module& module, const Cache* board = nullptr)
      : module_(module), board_(board) {}

  [[nodiscard]] const ProgramGraph& graph_of(const Function& function);
  [[nodiscard]] model::Subject for_target(const Function& function, const Target& target);
  /// The target whose predictions serve for this one too. That is itself, unless the function has
  /// hundreds. Then those that their outputs ignore share, and in large code the default one
  /// serves.
  [[nodiscard]] Target proxy_for(const Function& function, const Target& target);
  /// For the laws on one output: those with the peer, or else those of a stream.
  [[nodiscard]] model::Subject for_laws(const Function& function, VariableId output,
                                        const Function* peer);

private:
  struct Known {
    facts::Viewer viewer;
    /// The default target, with the view of each output from it that was asked for.
    Target main;
    std::map<VariableId, ProgramGraph> main_views;
    /// On the board.
    Hash key = 0;
    std::map<VariableId, std::vector<VariableId>> sources;
    std::map<Hash, Target> proxies;
  };

  const ProgramGraph& main_view(Known& known, VariableId output);
  Known& read(const Function& function);

  llvm::Module& module_;
  const Cache* board_;
  std::map<std::string, Known> known_;
};

} // namespace metarel::driver
