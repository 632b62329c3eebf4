#include "model/storage/model_data.h"

#include <cmath>

namespace metarel::model {

const kernels::Features& SubjectFeatures::of(Ingredient ingredient) {
  const auto [place, is_new] = known_.try_emplace(ingredient);
  if (is_new) {
    place->second = features_of(subject_, ingredient, graph_);
  }
  return place->second;
}

Panel::Answer Panel::ask(SubjectFeatures& features) const {
  Answer answer;
  std::vector<float> units =
      is_linear(head) ? biases : std::vector<float>(units_of(head, relations.size()));
  for (const Share& share : mix) {
    answer.coverage +=
        weights.accumulate(features.of(share.ingredient), units) / static_cast<double>(mix.size());
  }
  answer.log_odds = decide(head, std::move(units));
  for (std::size_t index = 0; index < slopes.size(); ++index) {
    answer.log_odds[index] = (slopes[index] * answer.log_odds[index]) + biases[index];
  }
  for (std::size_t index = 0; index < doubts.size() && features.is_opaque(); ++index) {
    answer.log_odds[index] = (doubts[index].trust * answer.log_odds[index]) + doubts[index].offset;
  }
  return answer;
}

Sketch Panel::sketch(SubjectFeatures& features) const {
  kernels::Features all;
  for (const Share& share : mix) {
    for (const auto [key, value] : features.of(share.ingredient)) {
      all.push_back({key, value * std::sqrt(share.weight)});
    }
  }
  return sketch_of(all);
}

} // namespace metarel::model
