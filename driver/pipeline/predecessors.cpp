#include "driver/pipeline/predecessors.h"

#include "core/lists.h"
#include "driver/pipeline/prediction.h"

#include <algorithm>

namespace metarel::driver {

Predecessors::Predecessors(const Session& session, const Revision& revision, std::size_t unit,
                           std::span<const Function> functions)
    : session_(session), revision_(revision) {
  std::map<std::size_t, std::set<std::size_t>> wanted;
  for (const Function& function : functions) {
    if (const extractor::IndexedFunction* old = revision.entry_of(unit, function).earlier) {
      wanted[old->unit].insert(old->position);
    }
  }
  for (const auto& [index, positions] : wanted) {
    units_.emplace(index, EarlierUnit{revision.earlier().open(
                              {index, {positions.begin(), positions.end()}, true})});
  }
}

std::optional<Predecessor> Predecessors::of(const Revision::Entry& entry,
                                            const laws::Templates* templates) {
  if (entry.earlier == nullptr) {
    return std::nullopt;
  }
  EarlierUnit& opened = units_.at(entry.earlier->unit);
  Function listed = *std::ranges::find_if(opened.unit.functions(), [&](const Function& function) {
    return is_indexed_as(function, *entry.earlier);
  });
  listed.name = entry.today->function->name;
  listed.location.file = entry.today->function->location.file;
  Predecessor old{prepare(opened.unit, listed, session_.config), {}, entry.earlier->unit};
  PreparedFunction& prepared = old.prepared;
  if (prepared.function.status != Status::ok) {
    return std::nullopt;
  }
  old.candidates = candidates_for(prepared, session_.catalogue);
  if (templates != nullptr) {
    prepared.kin = KinPreparer(opened.unit, session_.config).kin_of(prepared.function, *templates);
  }
  if (entry.kind == Change::Kind::kin) {
    std::erase_if(old.candidates, [](const auto& one) { return one.relation.peers.empty(); });
    std::erase_if(prepared.kin,
                  [&](const laws::Kin& kin) { return !revision_.has_changed(kin.function); });
    if (prepared.kin.empty() && old.candidates.empty()) {
      return std::nullopt;
    }
  }
  opened.to_compile.push_back(prepared.function);
  append(opened.to_compile, others_of(prepared));
  return old;
}

void Predecessors::compile(const runner::ProgramOptions& options) {
  for (auto& [index, opened] : units_) {
    opened.program = std::make_unique<runner::Program>(opened.unit, opened.to_compile, options);
  }
}

} // namespace metarel::driver
