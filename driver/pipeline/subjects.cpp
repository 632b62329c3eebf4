#include "driver/pipeline/subjects.h"

#include "analysis/bench/independence.h"
#include "core/lists.h"
#include "core/text.h"
#include "driver/storage/serialise.h"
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

const ProgramGraph& Subjects::main_view(Known& known, VariableId output) {
  const auto [entry, is_new] = known.main_views.try_emplace(output);
  if (!is_new || known.main.on.empty()) {
    return entry->second;
  }
  const Hash key = combine(known.key, output);
  if (const auto bytes = board_ == nullptr ? std::nullopt : board_->find(key)) {
    return entry->second = from_bytes<ProgramGraph>(*bytes);
  }
  entry->second = known.viewer.from({known.main.on, output, known.main.swaps});
  if (board_ != nullptr) {
    board_->store(key, to_bytes(entry->second));
  }
  return entry->second;
}

Subjects::Known& Subjects::read(const Function& function) {
  if (const auto found = known_.find(function.symbol); found != known_.end()) {
    return found->second;
  }
  const Hash key = hash_text(to_bytes(Function{.name = function.name,
                                               .location = function.location,
                                               .signature = function.signature,
                                               .content = function.content}));
  const auto bytes = board_ == nullptr ? std::nullopt : board_->find(key);
  const std::vector<laws::TargetChoice> targets = laws::targets_of(function.signature);
  Known known{.viewer = bytes ? facts::Viewer::restored(*bytes, function.signature)
                              : facts::Viewer(module_, function),
              .main = targets.empty() ? Target() : targets.front().target,
              .key = key};
  if (board_ != nullptr && !bytes) {
    board_->store(key, known.viewer.saved());
  }
  return known_.emplace(function.symbol, std::move(known)).first->second;
}

Target Subjects::proxy_for(const Function& function, const Target& target) {
  constexpr std::size_t most_nodes_for_each_target = 400;
  Known& known = read(function);
  if (!analysis::is_wide(function.signature) || target.on == known.main.on) {
    return target;
  }
  const auto [sources, is_new] = known.sources.try_emplace(target.of);
  if (is_new) {
    sources->second = known.viewer.sources_of(target.of);
  }
  const bool is_source = std::ranges::find_first_of(target.on, sources->second) != target.on.end();
  if (is_source) {
    const bool is_large = known.viewer.graph().nodes.size() > most_nodes_for_each_target;
    return is_large ? Target{known.main.on, target.of, known.main.swaps} : target;
  }
  const auto kind_of = [&](VariableId id) {
    const Variable& variable = function.signature.variables[id];
    return combine(static_cast<Hash>(variable.shape), is_floating(variable.type) ? 1 : 0);
  };
  Hash kind = combine(kind_of(target.of), target.swaps.size());
  for (const VariableId id : target.on) {
    kind = combine(kind, kind_of(id));
  }
  return known.proxies.try_emplace(kind, target).first->second;
}

const ProgramGraph& Subjects::graph_of(const Function& function) {
  return read(function).viewer.graph();
}

model::Subject Subjects::for_target(const Function& function, const Target& target) {
  Known& known = read(function);
  model::Subject subject = model::make_subject(
      function, target,
      target.on == known.main.on ? main_view(known, target.of) : known.viewer.from(target));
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
    subject.partner = main_view(*other, *counterpart);
  }
  return subject;
}

} // namespace metarel::driver
