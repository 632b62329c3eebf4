#pragma once

#include "core/function.h"

#include <filesystem>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace metarel::driver {

/// What ties a function to others, so that they share a fold.
struct Kin {
  std::string group;
  /// The name of the function of which this one is a faulty variant.
  std::string variant_of;
};

/// Reads the `groups.txt` beside each source, and the `metarel: group` and `metarel: variant-of`
/// comments. Groups of one name, or with a common member, are one group.
class Kinship {
public:
  /// Throws `UserError` for a line of a `groups.txt` that is not `group: function function ...`.
  explicit Kinship(std::span<const std::filesystem::path> sources);

  /// `source` is an index into the constructor's list.
  [[nodiscard]] Kin kin_of(std::size_t source, const Function& function) const;

private:
  using GroupsByFunction = std::map<std::string, std::string, std::less<>>;
  struct Source {
    /// Whose `groups.txt` applies: for variants, that of their original.
    std::filesystem::path folder;
    bool holds_variants = false;
  };

  void read_groups(const std::filesystem::path& folder);
  [[nodiscard]] std::string leading_name_of(std::string group) const;

  std::vector<Source> sources_;
  std::map<std::filesystem::path, GroupsByFunction> folders_;
  /// For a group that was joined with another: the other's name, which is earlier in the alphabet.
  std::map<std::string, std::string> joined_;
};

} // namespace metarel::driver
