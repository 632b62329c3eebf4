#pragma once

#include "core/hash.h"
#include "core/results.h"
#include "model/features/example.h"

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace metarel::model {

/// Three calibrated opinions on one relation. Each is absent where the model has none.
struct Prediction {
  /// That the relation holds for the code as it is written.
  std::optional<double> probability;
  /// That it holds for what the code looks like it means, were it free of faults.
  std::optional<double> intent;
  /// That it holds for a function of this name and comment.
  std::optional<double> text;
};

struct Predictions {
  /// Every relation that the model knows, whether or not it applies to the subject.
  std::map<std::string, Prediction, std::less<>> relations;
  /// The subject is unlike anything in training.
  bool unfamiliar = false;
  /// Part of its code could not be followed, so the probabilities lie nearer to the base rates.
  bool opaque = false;

  /// All absent for a relation that the model does not know.
  [[nodiscard]] Prediction of(std::string_view relation) const;
};

/// `probability` alone costs about half as much as all three.
enum class Opinions : std::uint8_t { probability, all };

/// Puts a value fact in words: `facts::describe`.
using DescribeFact = std::function<std::string(Fact)>;

struct ModelData;

/// Trained classifiers. Immutable and cheap to copy; it starts no threads, so it may be forked.
class Model {
public:
  /// A model that knows no relation.
  Model();
  explicit Model(std::shared_ptr<const ModelData> data);

  [[nodiscard]] Predictions predict(const Subject& subject,
                                    Opinions opinions = Opinions::all) const;

  /// The probability of each law, for a subject whose traits have its ties.
  [[nodiscard]] Predictions predict_laws(const Subject& subject) const;
  [[nodiscard]] bool knows_laws() const;

  /// What weighed most in each `probability`, by relation id. It costs about as much as one
  /// prediction for each source line and each fact.
  [[nodiscard]] std::map<std::string, Explanation, std::less<>>
  explain(const Subject& subject, const DescribeFact& describe) const;

  [[nodiscard]] bool empty() const;
  /// Differs between models that may predict differently: for caches and shards.
  [[nodiscard]] Hash fingerprint() const;

  [[nodiscard]] const ModelData& data() const { return *data_; }

private:
  std::shared_ptr<const ModelData> data_;
};

} // namespace metarel::model
