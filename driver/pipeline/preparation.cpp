#include "driver/pipeline/preparation.h"

#include "core/lists.h"
#include "driver/session/selection.h"
#include "extractor/signature/infer.h"
#include "laws/notation/notation.h"
#include "laws/proposals/propose.h"

#include <algorithm>

namespace metarel::driver {
namespace {

PreparedFunction prepare_alone(const extractor::Unit& unit, const Function& listed,
                               const config::Config& config, bool is_peer) {
  PreparedFunction prepared{listed};
  Function& function = prepared.function;
  if (function.status == Status::skipped) {
    return prepared;
  }
  try {
    if (!config.sections.empty() || !config.relations.empty()) {
      prepared.settings =
          config.settings_for(function, extractor::parameter_names(unit.module(), function));
    }
    if (prepared.settings.skip && !is_peer) {
      function.status = Status::skipped;
      function.obstacle = *prepared.settings.skip;
      return prepared;
    }
    extractor::infer_signature(unit.module(), function, prepared.settings.overrides);
  } catch (const UserError& error) {
    function.status = Status::skipped;
    function.obstacle = {"its settings do not fit", error.what()};
    prepared.errors.push_back({function.location.file, error.what()});
  }
  if (function.status != Status::skipped) {
    function.constants = unit.constants_of(function);
    function.content = unit.content_of(function);
  }
  return prepared;
}

} // namespace

std::vector<Function> others_of(const PreparedFunction& prepared) {
  std::vector<Function> others = prepared.peers;
  append(others, mapped(prepared.kin, &laws::Kin::function));
  return others;
}

PreparedFunction prepare(const extractor::Unit& unit, const Function& listed,
                         const config::Config& config) {
  PreparedFunction prepared = prepare_alone(unit, listed, config, false);
  std::vector<std::string> called;
  for (const config::UserRelation& own : prepared.settings.relations) {
    std::ranges::copy(laws::called_names(own.relation), std::back_inserter(called));
  }
  for (const Function& peer : unit.peers()) {
    if (!called.empty() && is_wanted(peer, called)) {
      prepared.peers.push_back(prepare_alone(unit, peer, config, true).function);
    }
  }
  return prepared;
}

std::vector<laws::Kin> KinPreparer::kin_of(const Function& function,
                                           const laws::Templates& templates) {
  std::vector<laws::Kin> all;
  for (const laws::Kin& listed : unit_.kin_of(function)) {
    const auto [known, is_new] = prepared_.try_emplace(listed.function.symbol);
    if (is_new) {
      // A function that the user skips is not to be run at all.
      known->second = prepare_alone(unit_, listed.function, config_, false).function;
    }
    if (laws::Kin kin{known->second, listed.kinship};
        kin.function.status == Status::ok && laws::can_relate(templates, function, kin)) {
      all.push_back(std::move(kin));
    }
  }
  return all;
}

} // namespace metarel::driver
