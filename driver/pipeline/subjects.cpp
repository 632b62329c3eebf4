#include "driver/pipeline/subjects.h"

#include "core/lists.h"
#include "core/text.h"
#include "facts/formulas/ties.h"
#include "laws/binding/targets.h"

#include <sstream>

namespace metarel::driver {
namespace {

/// Directives say nothing of what a function means, and a group's name would leak into training.
std::string without_directives(const std::string& comment) {
  if (comment.find("metarel:") == std::string::npos) {
    return comment;
  }
  std::string kept;
  std::istringstream lines(comment);
  for (std::string line; std::getline(lines, line);) {
    kept += line.substr(0, line.find("metarel:")) + "\n";
  }
  return std::string(trim(kept));
}

} // namespace

const ProgramGraph& Subjects::Known::main_view(VariableId output) {
  const auto [entry, is_new] = main_views.try_emplace(output);
  if (is_new && !main.on.empty()) {
    entry->second = viewer.from({main.on, output, main.swaps});
  }
  return entry->second;
}

Subjects::Known& Subjects::read(const Function& function) {
  if (const auto found = known_.find(function.symbol); found != known_.end()) {
    return found->second;
  }
  const std::vector<laws::TargetChoice> targets = laws::targets_of(function.signature);
  Known known{facts::Viewer(module_, function),
              targets.empty() ? Target() : targets.front().target};
  return known_.emplace(function.symbol, std::move(known)).first->second;
}

const ProgramGraph& Subjects::graph_of(const Function& function) {
  return read(function).viewer.graph();
}

model::Subject Subjects::for_target(const Function& function, const Target& target) {
  Known& known = read(function);
  model::Subject subject = model::make_subject(
      function, target,
      target.on == known.main.on ? known.main_view(target.of) : known.viewer.from(target));
  subject.comment = without_directives(subject.comment);
  return subject;
}

model::Subject Subjects::for_laws(const Function& function, VariableId output,
                                  const Function* peer) {
  const Known& own = read(function);
  model::Subject subject = for_target(function, {own.main.on, output});
  Known* const other = peer != nullptr ? &read(*peer) : nullptr;
  append(subject.view.traits, own.viewer.ties(output, other != nullptr ? &other->viewer : nullptr));
  if (const auto counterpart =
          peer != nullptr ? facts::counterpart_of(output, function.signature, peer->signature)
                          : std::nullopt) {
    subject.partner = other->main_view(*counterpart);
  }
  return subject;
}

} // namespace metarel::driver
