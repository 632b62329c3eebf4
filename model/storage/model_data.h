#pragma once

#include "core/hash.h"
#include "kernels/kernel.h"
#include "model/features/ingredient.h"
#include "model/storage/neighbours.h"
#include "model/storage/weight_table.h"

#include <map>
#include <string>
#include <vector>

namespace metarel::model {

/// A subject's features, each computed when it is first asked for. Keeps a reference to it.
class SubjectFeatures {
public:
  SubjectFeatures(const Subject& subject, GraphKind graph) : subject_(subject), graph_(graph) {}
  [[nodiscard]] const kernels::Features& of(Ingredient ingredient);

private:
  const Subject& subject_;
  GraphKind graph_;
  std::map<Ingredient, kernels::Features> known_;
};

/// The classifiers of one opinion, one a relation. Each SVM, its kernel weights and its calibration
/// are folded into a linear function from features to log odds.
struct Panel {
  struct Share {
    Ingredient ingredient{};
    float weight = 0;
  };
  struct Answer {
    /// One for each relation.
    std::vector<float> log_odds;
    /// How much of the subject's features training has seen, from 0 to 1.
    double coverage = 0;
  };

  std::vector<Share> mix;
  /// The SVMs' C, for the record.
  double cost = 0;
  std::vector<std::string> relations;
  std::vector<float> biases;
  WeightTable weights;
  /// Hardly a function in training had less coverage than this by the other groups.
  double least_coverage = 0;

  [[nodiscard]] Answer ask(SubjectFeatures& features) const;
  [[nodiscard]] Sketch sketch(SubjectFeatures& features) const;
};

struct ModelData {
  kernels::Kernel kernel = kernels::Kernel::combined;
  GraphKind graph = GraphKind::both;
  int graph_version = 0;
  Hash corpus_hash = 0;
  /// `checksum_of` all the rest.
  Hash checksum = 0;
  std::size_t rows = 0;
  Panel probability;
  Panel intent;
  Panel text;
  /// Their labels follow `probability.relations`.
  Neighbours neighbours;
};

} // namespace metarel::model
