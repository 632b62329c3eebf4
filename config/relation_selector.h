#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace metarel::config {

/// An entry of `require`, `ignore` or `accept`: `ID [on PARAMETER, ...] [of OUTPUT]`.
struct RelationSelector {
  /// An id or a glob.
  std::string id;
  /// Empty for any target.
  std::vector<std::string> on;
  /// Empty for any output.
  std::string of;
  /// Where it is stated, as `file:line`.
  std::string origin;

  /// The order of the parameters does not matter.
  [[nodiscard]] bool matches(const std::string& relation, std::span<const std::string> parameters,
                             const std::string& output) const;
};

/// Throws `UserError`, without a place, for text of another form.
[[nodiscard]] RelationSelector parse_selector(std::string_view text);

} // namespace metarel::config
