#pragma once

#include "core/signature.h"
#include "core/target.h"
#include "facts/terms/program.h"

#include <span>
#include <vector>

namespace metarel::facts {

/// The number that stands for every length.
inline constexpr double generic_length = 24;

/// What all domains share: the terms in question, and which of them the target flows into.
class Setting {
public:
  Setting(const Program& terms, const Signature& variables, const Target& seen_from,
          std::span<const TermId> roots);

  [[nodiscard]] bool is_target(std::uint32_t variable) const;
  [[nodiscard]] bool has_target(TermId id) const { return (sources_[id] & target_source) != 0; }
  /// Whether data other than the target flows into the term.
  [[nodiscard]] bool has_others(TermId id) const { return (sources_[id] & other_source) != 0; }
  /// Whether the term is one of the lengths that size the target.
  [[nodiscard]] bool is_target_length(const Term& term) const;
  /// Null for a global, a local buffer or an argument that the signature lacks.
  [[nodiscard]] const Variable* variable(std::uint32_t id) const;

  [[nodiscard]] double count(const Extent& extent) const;
  /// The numbers that a variable holds. A local buffer is taken to have one length.
  [[nodiscard]] double size_of(std::uint32_t id) const;

  /// Applies `transfer(values, id)` to the live terms until nothing changes, or `rounds` times.
  template <typename Value, typename Transfer>
  [[nodiscard]] std::vector<Value> solve(int rounds, Transfer transfer) const {
    std::vector<Value> values(program.size());
    for (bool changed = true; changed && rounds-- > 0;) {
      changed = false;
      for (const TermId id : live) {
        const Value value = transfer(values, id);
        changed = changed || (recurs_ && value != values[id]);
        values[id] = value;
      }
    }
    return values;
  }

  const Program& program;
  const Signature& signature;
  const Target& target;
  /// The roots and what they are computed from, in ascending order.
  std::vector<TermId> live;

private:
  static constexpr unsigned target_source = 1;
  static constexpr unsigned other_source = 2;

  std::vector<unsigned> sources_;

  bool recurs_ = false;
};

} // namespace metarel::facts
