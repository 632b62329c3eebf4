#pragma once

#include "core/results.h"

#include <cstddef>
#include <string>
#include <vector>

// Recovering what was drawn from a counterexample's calls. Each throws `Unexportable` where the
// calls do not show it.
namespace metarel::gtest {

[[nodiscard]] const NamedValue& recorded_argument(const Counterexample& example, std::size_t call,
                                                  const std::string& name);

/// The source input: every variable that the function reads, lengths that it never names included.
[[nodiscard]] std::vector<NamedValue> recorded_source(const Counterexample& example,
                                                      const BoundRelation& relation,
                                                      const Signature& signature);

/// The value of a shift, a scale, a second input or a new item.
[[nodiscard]] NamedValue recorded_draw(const Counterexample& example, const BoundRelation& relation,
                                       const Signature& signature, const Expression& leaf);

/// An expression for an `mr::Value` that is exactly this one.
[[nodiscard]] std::string value_literal(const NamedValue& value);

} // namespace metarel::gtest
