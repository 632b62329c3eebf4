#include "model/model.h"

#include "model/learning/calibration.h"
#include "model/storage/model_data.h"

#include <algorithm>

namespace metarel::model {
namespace {

/// No corpus justifies certainty.
constexpr double least_probability = 1e-6;
/// The opinion on a text is weakened in proportion where less of it than this is known.
constexpr double full_text_coverage = 0.9;

void record_opinion(const Panel& panel, const Panel::Answer& answer,
                    std::optional<double> Prediction::* opinion, Predictions& predictions) {
  for (std::size_t index = 0; index < panel.relations.size(); ++index) {
    predictions.relations[panel.relations[index]].*opinion = std::clamp(
        probability_from(answer.log_odds[index]), least_probability, 1 - least_probability);
  }
}

} // namespace

Prediction Predictions::of(std::string_view relation) const {
  const auto found = relations.find(relation);
  return found == relations.end() ? Prediction{} : found->second;
}

Model::Model() : data_(std::make_shared<const ModelData>()) {}

Model::Model(std::shared_ptr<const ModelData> data) : data_(std::move(data)) {}

Predictions Model::predict(const Subject& subject, Opinions opinions) const {
  Predictions predictions;
  SubjectFeatures features(subject, data_->graph);
  const Panel::Answer answer = data_->probability.ask(features);
  record_opinion(data_->probability, answer, &Prediction::probability, predictions);
  predictions.unfamiliar = answer.coverage < data_->probability.least_coverage;
  predictions.opaque = subject.is_opaque() && !data_->probability.doubts.empty();
  if (opinions == Opinions::all) {
    record_opinion(data_->intent, data_->intent.ask(features), &Prediction::intent, predictions);
    // Words that training never saw leave only the base rates, which are no opinion.
    Panel::Answer text = data_->text.ask(features);
    for (auto& log_odds : text.log_odds) {
      log_odds *= static_cast<float>(std::min(1.0, text.coverage / full_text_coverage));
    }
    if (text.coverage > data_->text.least_coverage) {
      record_opinion(data_->text, text, &Prediction::text, predictions);
    }
  }
  return predictions;
}

Predictions Model::predict_laws(const Subject& subject) const {
  Predictions predictions;
  SubjectFeatures features(subject, data_->graph);
  record_opinion(data_->laws, data_->laws.ask(features), &Prediction::probability, predictions);
  return predictions;
}

bool Model::knows_laws() const { return !data_->laws.relations.empty(); }
bool Model::empty() const { return data_->probability.relations.empty(); }
Hash Model::fingerprint() const { return data_->checksum; }

} // namespace metarel::model
