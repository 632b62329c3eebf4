#include "extractor/project/link/kin_finder.h"

#include "core/lists.h"

#include <algorithm>
#include <map>

namespace metarel::extractor {
namespace {

std::vector<LinkPlanner::Peer> listed_in_order(std::span<const CompiledFile> files) {
  std::vector<LinkPlanner::Peer> listed;
  for (std::size_t file = 0; file < files.size(); ++file) {
    for (const Definition& definition : files[file].definitions) {
      if (definition.is_listed) {
        listed.push_back({file, &definition});
      }
    }
  }
  std::ranges::stable_sort(listed, {}, [](const LinkPlanner::Peer& one) {
    return std::tie(one.definition->function.location, one.definition->function.symbol);
  });
  return listed;
}

Function as_named(const LinkPlanner::Peer& listed) {
  const Function& function = listed.definition->function;
  const std::optional<Declared>& declared = listed.definition->declared;
  return {.name = function.name,
          .symbol = function.symbol,
          .location = function.location,
          .comment = declared ? declared->comment : ""};
}

} // namespace

KinFinder::KinFinder(std::span<const CompiledFile> files, const laws::Lexicon& lexicon)
    : files_(files), listed_(listed_in_order(files)), index_(mapped(listed_, as_named), lexicon) {
  for (const LinkPlanner::Peer& one : listed_) {
    places_.emplace(one.definition, places_.size());
  }
}

KinPlan KinFinder::plan(std::size_t unit, std::span<const Definition* const> functions,
                        const std::function<bool(const LinkPlanner::Peer&)>& is_wanted) const {
  KinPlan plan;
  std::map<std::size_t, std::size_t> planned;
  for (std::size_t function = 0; function < functions.size(); ++function) {
    for (laws::KinIndex::Found& found : index_.kin_of(places_.at(functions[function]))) {
      const LinkPlanner::Peer& kin = listed_[found.function];
      const CompiledFile& file = files_[kin.file];
      const Function& own = functions[function]->function;
      const Function& other = kin.definition->function;
      // Only C++ overloads a name. Otherwise the two belong to different programs.
      const bool clashes =
          other.symbol == own.symbol || (other.name == own.name && other.language != own.language);
      if (kin.file != unit &&
          (clashes || file.has_main || file.target != files_[unit].target || !is_wanted(kin))) {
        continue;
      }
      const auto [place, is_new] = planned.try_emplace(found.function, planned.size());
      plan.definitions.resize(planned.size(), kin);
      plan.ties.push_back({function, place->second, std::move(found.kinship)});
    }
  }
  return plan;
}

} // namespace metarel::extractor
