#include "model/features/pair.h"

#include "facts/formulas/trait.h"
#include "kernels/labelled_graph.h"
#include "kernels/weisfeiler_lehman.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace metarel::model {
namespace {

using kernels::FeatureCounter;
using kernels::Features;

constexpr float tie_weight = 4;
constexpr int likeness_steps = 5;

double cosine_of(Features first, Features second) {
  FeatureCounter sum(first.size() + second.size());
  for (Features* side : {&first, &second}) {
    for (const auto [key, value] : kernels::normalised(kernels::softened(std::move(*side)))) {
      sum.add(key, value);
    }
  }
  double square = 0;
  for (const kernels::Feature& feature : std::move(sum).take()) {
    square += feature.value * feature.value;
  }
  return (square / 2) - 1;
}

Operation undoing(Operation operation) {
  using enum Operation;
  constexpr std::array pairs = {add,       subtract,   multiply,    divide,      exponential,
                                logarithm, shift_left, shift_right, square_root, power};
  const auto place = static_cast<std::size_t>(std::ranges::find(pairs, operation) - pairs.begin());
  return place < pairs.size() ? pairs.at(place ^ 1U) : operation;
}

/// What is computed from data. A constant counts by its logarithm's size, as its inverse does.
Features operations_in(const ProgramGraph& graph, bool is_undone) {
  FeatureCounter counter(64);
  for (const Node& node : graph.nodes) {
    const OperationFamily family = family_of(node.operation);
    if (node.operation == Operation::constant && std::isnormal(node.constant.value_or(0))) {
      const double size = std::abs(std::log(std::abs(static_cast<double>(*node.constant))));
      counter.add(scramble(static_cast<Hash>(std::llround(1000 * size)) + 100));
    } else if (node.role != NodeRole::index && family >= OperationFamily::arithmetic) {
      counter.add(
          scramble(static_cast<Hash>(is_undone ? undoing(node.operation) : node.operation)));
    }
  }
  return std::move(counter).take();
}

Features subtrees_in(const ProgramGraph& graph) {
  return kernels::subtree_features(graph, GraphKind::pdg, kernels::Detail::operation, 2);
}

} // namespace

Features pair_features(const Subject& subject) {
  const ProgramGraph& own = subject.view;
  const ProgramGraph& other = subject.partner;
  const Hash sight = subject.is_opaque() ? 1 : 2;
  FeatureCounter counter;
  for (const Fact fact : own.traits) {
    if (fact.aspect == static_cast<std::uint16_t>(facts::Trait::tie)) {
      counter.add(kernels::label_of(fact), tie_weight);
    } else if (other.focus) {
      const bool is_shared = std::ranges::binary_search(other.traits, fact);
      counter.add(combine(fact.aspect, is_shared ? 1 : 2), is_shared ? 0.3F : 0.6F);
    }
  }
  counter.add(combine(hash_text("sight"), sight), 2);
  if (!other.focus) {
    return std::move(counter).take();
  }
  const auto add_likeness = [&](std::string_view name, Features first, Features second) {
    const double cosine = cosine_of(std::move(first), std::move(second));
    for (Hash step = 1; step <= likeness_steps; ++step) {
      const bool is_reached = cosine + 0.01 >= static_cast<double>(step) / likeness_steps;
      counter.add(
          combine(combine(hash_text(name), sight), is_reached ? step : step + likeness_steps));
    }
  };
  add_likeness("subtrees", subtrees_in(own), subtrees_in(other));
  add_likeness("operations", operations_in(own, false), operations_in(other, false));
  add_likeness("undone", operations_in(own, true), operations_in(other, false));
  return std::move(counter).take();
}

} // namespace metarel::model
