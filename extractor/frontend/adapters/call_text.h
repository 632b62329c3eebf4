#pragma once

#include "extractor/frontend/adapters/members.h"
#include "extractor/frontend/adapters/script.h"

namespace metarel::extractor {

/// An object in an adapter.
struct Object {
  /// An expression for it, or for its address.
  std::string name;
  QualType type;
  bool is_pointer = false;

  /// As a parameter of that type takes it.
  [[nodiscard]] std::string passed_as(QualType parameter) const;
  /// What a member's name follows.
  [[nodiscard]] std::string access() const { return name + (is_pointer ? "->" : "."); }
};

/// A call as a user would write it. An `exact` one leaves nothing to overloading. The arguments are
/// those of `Member::parameters`.
[[nodiscard]] std::string call_text(const Member& member, const Object& object,
                                    std::vector<std::string> arguments, bool is_exact,
                                    Script& script);

} // namespace metarel::extractor
