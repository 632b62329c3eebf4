#include "driver/pipeline/forecast.h"

#include "core/text.h"
#include "driver/pipeline/prediction.h"

#include <algorithm>

namespace metarel::driver {
namespace {

std::pair<std::string, VariableId> question_of(const Law& law) {
  return {law.peers.empty() ? "" : law.peers.front().symbol, law.target.of};
}

} // namespace

Forecast::Forecast(const PreparedFunction& prepared, const laws::Templates& templates,
                   const model::Model& model, Subjects& subjects) {
  const Function& function = prepared.function;
  for (laws::Proposal& proposal : laws::propose_predictable(templates, function, prepared.kin)) {
    laws::Variant& plainest = *std::ranges::min_element(proposal, {}, &laws::Variant::is_guess);
    if (demand_for(prepared, plainest.law) == analysis::Demand::ignored) {
      continue;
    }
    const auto question = question_of(laws_.emplace_back(std::move(plainest)).law);
    const auto kin = std::ranges::find(prepared.kin, question.first,
                                       [](const laws::Kin& one) { return one.function.symbol; });
    if (const auto [answer, is_new] = answers_.try_emplace(question); is_new) {
      answer->second = model.predict_laws(subjects.for_laws(
          function, question.second, kin == prepared.kin.end() ? nullptr : &kin->function));
    }
  }
}

std::optional<double> Forecast::probability_of(const Law& law) const {
  const auto answer = answers_.find(question_of(law));
  return answer == answers_.end() || !laws::is_predictable(law)
             ? std::nullopt
             : answer->second.of(law.id).probability;
}

void Forecast::list_in(FunctionResult& result) const {
  for (const laws::Variant& variant : laws_) {
    RelationResult relation = analysis::outline_relation(
        result.function, {variant.law, Origin::proposed, {probability_of(variant.law)}});
    for (const RelationResult& other : result.relations) {
      const auto is_named = [&](const std::string& glob) { return matches_glob(glob, other.id); };
      // An exact round trip is a stable one too, in whichever reading.
      const bool is_stronger =
          std::ranges::any_of(variant.from->unless, is_named) ||
          (other.id == "round_trip.inverse" && relation.id.starts_with("round_trip."));
      if (is_stronger && other.prediction.holds && other.of == relation.of &&
          (other.with.empty() || other.with == relation.with)) {
        relation.implied_by = other.id;
      }
    }
    result.relations.push_back(std::move(relation));
  }
}

} // namespace metarel::driver
