#include "driver/pipeline/prediction.h"

#include "core/lists.h"
#include "core/text.h"
#include "laws/binding/bind.h"

#include <fmt/core.h>

#include <map>

namespace metarel::driver {
namespace {

struct TargetOpinions {
  model::Predictions predictions;
  std::map<std::string, Explanation, std::less<>> explanations;
};

} // namespace

std::vector<std::string> names_on(const Signature& signature, const Target& target) {
  return mapped(target.on, [&](VariableId variable) { return signature.variables[variable].name; });
}

std::vector<analysis::Candidate> candidates_for(PreparedFunction& prepared,
                                                const laws::Catalogue& catalogue) {
  const Function& function = prepared.function;
  const config::FunctionSettings& settings = prepared.settings;
  std::vector<analysis::Candidate> candidates;
  std::map<std::string, std::vector<VariableId>> first_targets;
  const auto add = [&](Law& relation, Origin origin, bool required) {
    if (!settings.ignored.empty() || !settings.required.empty()) {
      const auto on = names_on(function.signature, relation.target);
      const std::string& of = function.signature.variables[relation.target.of].name;
      const auto first = first_targets.try_emplace(relation.id, relation.target.on).first;
      if (settings.ignores(relation.id, on, of)) {
        return;
      }
      required =
          required || settings.demands(relation.id, on, of, first->second == relation.target.on);
    }
    candidates.push_back({std::move(relation), origin, {}, required});
  };

  for (Law& relation : laws::bind(catalogue, function)) {
    add(relation, Origin::catalogue, false);
  }
  for (const config::UserRelation& own : settings.relations) {
    try {
      for (Law& relation : laws::bind(own.relation, function, prepared.peers)) {
        add(relation, Origin::user, own.required);
      }
    } catch (const UserError& error) {
      prepared.errors.push_back({function.location.file,
                                 fmt::format("{}: the relation {} does not fit {}: {}", own.origin,
                                             own.relation.id, function.name, error.what())});
    }
  }
  return candidates;
}

analysis::Demand demand_for(const PreparedFunction& prepared, const Law& law) {
  const config::FunctionSettings& settings = prepared.settings;
  // The user's own relation keeps its id to itself.
  if (std::ranges::any_of(settings.relations, [&](const config::UserRelation& own) {
        return own.relation.id == law.id;
      })) {
    return analysis::Demand::ignored;
  }
  if (settings.ignored.empty() && settings.required.empty()) {
    return analysis::Demand::none;
  }
  const Signature& signature = prepared.function.signature;
  const std::vector<std::string> on = names_on(signature, law.target);
  const std::string& of = signature.variables[law.target.of].name;
  return settings.ignores(law.id, on, of)         ? analysis::Demand::ignored
         : settings.demands(law.id, on, of, true) ? analysis::Demand::required
                                                  : analysis::Demand::none;
}

FunctionResult Predictor::predict(const Function& function,
                                  std::span<analysis::Candidate> candidates) const {
  std::map<Target, TargetOpinions> asked;
  std::map<Target, Target> proxies;
  for (analysis::Candidate& candidate : candidates) {
    if (candidate.origin != Origin::catalogue) {
      continue;
    }
    const Target& target = candidate.relation.target;
    const auto [proxy, is_unmet] = proxies.try_emplace(target);
    if (is_unmet) {
      proxy->second = subjects.proxy_for(function, target);
    }
    const auto [entry, is_new] = asked.try_emplace(proxy->second);
    if (is_new) {
      const model::Subject subject = subjects.for_target(function, entry->first);
      entry->second.predictions = model.predict(subject, opinions);
      if (explain) {
        entry->second.explanations = model.explain(subject, facts::describe);
      }
    }
    const model::Prediction prediction = entry->second.predictions.of(candidate.relation.id);
    candidate.expectation = {prediction.probability, prediction.intent, prediction.text};
  }

  FunctionResult result = analysis::outline(function, candidates, catalogue);
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    const Law& relation = candidates[index].relation;
    if (candidates[index].origin != Origin::catalogue) {
      continue;
    }
    const TargetOpinions& known = asked.at(proxies.at(relation.target));
    if (index == 0) {
      result.unfamiliar = known.predictions.unfamiliar;
    }
    result.opaque = result.opaque || known.predictions.opaque;
    if (const auto found = known.explanations.find(relation.id);
        found != known.explanations.end()) {
      result.relations[index].prediction.explanation = found->second;
    }
  }
  return result;
}

void quote_explained_lines(FunctionResult& result, report::Sources& sources) {
  for (RelationResult& relation : result.relations) {
    if (!relation.prediction.explanation) {
      continue;
    }
    for (Explanation::Influence& influence : relation.prediction.explanation->lines) {
      if (const auto text = sources.line(result.function.location.file, influence.line)) {
        influence.text = trim(*text);
      }
    }
  }
}

} // namespace metarel::driver
