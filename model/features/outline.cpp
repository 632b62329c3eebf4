#include "model/features/outline.h"

#include <algorithm>
#include <bit>

namespace metarel::model {

std::vector<Hash> outline_labels(const Outline& outline) {
  const auto label = [](Hash part, unsigned first, unsigned second) {
    return combine(part, (std::min(first, 3U) * 4) + std::min(second, 3U));
  };
  return {
      label(hash_text("target"), outline.target_scalars, outline.target_arrays),
      label(hash_text("others"), outline.other_scalars > 0 ? 1 : 0,
            outline.other_arrays > 0 ? 1 : 0),
      label(hash_text("integers"), outline.integer_target ? 1 : 0, outline.integer_output ? 1 : 0),
      label(hash_text("output"), outline.array_output ? 1 : 0, 0)};
}

kernels::Features outline_and_size_features(const Subject& subject) {
  kernels::FeatureCounter counter(32);
  Hash whole = 0;
  for (const Hash label : outline_labels(subject.outline)) {
    counter.add(label);
    whole = combine(whole, label);
  }
  counter.add(whole);
  // Steps of a factor of the root of two. A size shares features with the steps beside it.
  const auto add_size = [&](Hash what, std::size_t size) {
    const auto step = static_cast<Hash>(std::bit_width(size * size));
    for (Hash near = step; near < step + 3; ++near) {
      counter.add(combine(what, near), 0.5F);
    }
  };
  add_size(hash_text("nodes"), subject.view.nodes.size());
  add_size(hash_text("edges"), subject.view.edges.size());
  return std::move(counter).take();
}

} // namespace metarel::model
