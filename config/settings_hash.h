#pragma once

#include "config/function_settings.h"
#include "core/hash.h"
#include "core/overrides.h"

#include <optional>
#include <string>
#include <vector>

// Hashes of what settings mean. None depends on where a setting is written.
namespace metarel::config {

[[nodiscard]] Hash hash_of(const std::string& text);
/// Also for flags.
[[nodiscard]] Hash hash_of(Number number);
[[nodiscard]] Hash hash_of(const Range& range);
[[nodiscard]] Hash hash_of(const ParameterOverride& parameter);
[[nodiscard]] Hash hash_of(const SignatureOverrides& overrides);
[[nodiscard]] Hash hash_of(const RelationSelector& selector);
[[nodiscard]] Hash hash_of(const UserRelation& relation);

template <class T> [[nodiscard]] Hash hash_of(const std::optional<T>& value) {
  if constexpr (std::is_enum_v<T>) {
    return value ? combine(1, static_cast<Hash>(*value)) : 0;
  } else {
    return value ? combine(1, hash_of(*value)) : 0;
  }
}

template <class T> [[nodiscard]] Hash hash_of(const std::vector<T>& values) {
  Hash hash = values.size();
  for (const T& value : values) {
    hash = combine(hash, hash_of(value));
  }
  return hash;
}

template <class... Parts> [[nodiscard]] Hash hash_of_all(const Parts&... parts) {
  Hash hash = 0;
  ((hash = combine(hash, hash_of(parts))), ...);
  return hash;
}

} // namespace metarel::config
