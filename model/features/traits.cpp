#include "model/features/traits.h"

#include "core/lists.h"
#include "kernels/labelled_graph.h"
#include "model/features/outline.h"

namespace metarel::model {
namespace {

kernels::Features each_once(const std::vector<Hash>& labels) {
  return mapped(labels, [](Hash label) { return kernels::Feature{label, 1}; });
}

std::vector<Hash> labels_of(const std::vector<Fact>& facts) {
  return mapped(facts, [](Fact fact) { return kernels::label_of(fact); });
}

} // namespace

kernels::Features trait_features(const Subject& subject) {
  return each_once(labels_of(subject.view.traits));
}

kernels::Features plain_fact_features(const Subject& subject) {
  std::vector<Hash> labels = outline_labels(subject.outline);
  if (subject.view.focus) {
    append(labels, labels_of(subject.view.nodes[*subject.view.focus].facts));
  }
  return each_once(labels);
}

} // namespace metarel::model
