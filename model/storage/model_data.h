#pragma once

#include "core/hash.h"
#include "kernels/kernel.h"
#include "model/features/ingredient.h"
#include "model/storage/head.h"
#include "model/storage/learner_kind.h"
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
  [[nodiscard]] bool is_opaque() const { return subject_.is_opaque(); }

private:
  const Subject& subject_;
  GraphKind graph_;
  std::map<Ingredient, kernels::Features> known_;
};

/// The classifiers of one opinion, one a relation. Each SVM, its kernel weights and its calibration
/// are folded into a linear function from features to log odds. Other learners put a head on top.
struct Panel {
  struct Share {
    Ingredient ingredient{};
    float weight = 0;
  };
  /// Turns the log odds of opaque code into what such code has earned.
  struct Doubt {
    float trust = 1;
    float offset = 0;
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
  /// One for each relation, or none.
  std::vector<Doubt> doubts;
  /// It has a column for each unit.
  WeightTable weights;
  Head head;
  /// With a head: for each relation, the log odds that a decision of 1 adds.
  std::vector<float> slopes;
  /// Hardly a function in training had less coverage than this by the other groups.
  double least_coverage = 0;

  [[nodiscard]] Answer ask(SubjectFeatures& features) const;
  [[nodiscard]] Sketch sketch(SubjectFeatures& features) const;
};

/// The latest version of the files. Every earlier one is read as well.
inline constexpr int model_format = 3;
/// What an SVM is written as, so that the releases without other learners still read it.
inline constexpr int svm_model_format = 2;

struct ModelData {
  int format = svm_model_format;
  /// That of `probability`. The other opinions always come from an SVM.
  LearnerKind learner = LearnerKind::svm;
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
  /// For the laws between two functions, and those of streams.
  Panel laws;
  /// Their labels follow `probability.relations`.
  Neighbours neighbours;
};

} // namespace metarel::model
