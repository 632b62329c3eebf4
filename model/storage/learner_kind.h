#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace metarel::model {

enum class LearnerKind : std::uint8_t {
  svm,
  decision_tree,
  rbf_network,
  label_propagation,
  svm_bagging,
};

inline constexpr std::array<std::string_view, 5> learner_names{
    "svm", "decision-tree", "rbf-network", "label-propagation", "svm-bagging"};

[[nodiscard]] inline std::string_view name_of(LearnerKind kind) {
  return learner_names.at(static_cast<std::size_t>(kind));
}

[[nodiscard]] inline std::optional<LearnerKind> learner_named(std::string_view name) {
  const auto* const found = std::ranges::find(learner_names, name);
  return found == learner_names.end()
             ? std::nullopt
             : std::optional(static_cast<LearnerKind>(found - learner_names.begin()));
}

/// Whether it also learns from rows with no label.
[[nodiscard]] constexpr bool is_semi_supervised(LearnerKind kind) {
  return kind >= LearnerKind::label_propagation;
}

} // namespace metarel::model
