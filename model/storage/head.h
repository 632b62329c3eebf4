#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <variant>
#include <vector>

// A classifier starts with units, each of them a weighted sum of features. For an SVM these are the
// decisions. Any other has a head, which makes one decision for each relation of them.
namespace metarel::model {

/// Each unit measures the closeness to a centre, and excites `exp(unit + offset)`.
struct RadialLayer {
  std::vector<float> offsets;
  /// For each relation: one for each unit, and then a constant.
  std::vector<std::vector<float>> weights;
  /// The excitations are scaled to sum to 1, which makes a decision a weighted vote.
  bool votes = false;

  [[nodiscard]] std::vector<float> excitations(std::span<const float> units) const;
};

/// Each unit is one feature, which a subject has or lacks.
struct Forest {
  struct Node {
    float decision = 0;
    std::uint32_t unit = 0;
    /// Later nodes, or zero in a leaf.
    std::uint32_t if_lacking = 0;
    std::uint32_t if_present = 0;
  };

  std::size_t units = 0;
  /// One for each relation. Its first node is the root.
  std::vector<std::vector<Node>> trees;
};

using Head = std::variant<std::monostate, RadialLayer, Forest>;

[[nodiscard]] inline bool is_linear(const Head& head) {
  return std::holds_alternative<std::monostate>(head);
}

/// How many units lie below it.
[[nodiscard]] std::size_t units_of(const Head& head, std::size_t relations);
/// Whether it has these many relations, and points at nothing that it lacks.
[[nodiscard]] bool fits(const Head& head, std::size_t relations);

/// One for each relation. Above zero speaks for it.
[[nodiscard]] std::vector<float> decide(const Head& head, std::vector<float> units);

} // namespace metarel::model
