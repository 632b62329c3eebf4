#pragma once

#include "config/relation_selector.h"
#include "core/hash.h"
#include "core/overrides.h"
#include "core/results.h"
#include "laws/notation/notation.h"

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace metarel::config {

/// A `[[relation]]` table.
struct UserRelation {
  laws::Relation relation;
  /// The glob of the functions that it is stated for.
  std::string function;
  bool required = true;
  /// Where it is stated, as `file:line`.
  std::string origin;
};

/// All that the configuration says about one function.
struct FunctionSettings {
  /// Set if the function is to be skipped: the obstacle to report.
  std::optional<Obstacle> skip;
  SignatureOverrides overrides;
  std::vector<UserRelation> relations;
  std::vector<RelationSelector> required;
  std::vector<RelationSelector> ignored;
  std::vector<RelationSelector> accepted;

  /// Whether the relation is to be left out altogether. What is required by name is never ignored.
  [[nodiscard]] bool ignores(const std::string& id, std::span<const std::string> on,
                             const std::string& of) const;

  /// Whether it has to hold. An entry of `require` that names no target means the
  /// default one: the first on which the relation applies. So `is_first_target` says that no
  /// earlier candidate has this id with another `on`.
  [[nodiscard]] bool demands(const std::string& id, std::span<const std::string> on,
                             const std::string& of, bool is_first_target) const;

  /// Sets `required` and `accepted` on each relation of a result, fresh or cached.
  void mark(FunctionResult& result) const;

  /// After `mark`, for a function that should have been run and was not: lists what is required of
  /// it, if it has no relations, and gives each requirement the reason why it has no verdict.
  void note_unjudged(FunctionResult& result) const;

  /// A message, with its place, for each entry of `require` that fits none of the result's
  /// relations and so would pass unchecked. Only a run that `has_laws` can tell for a law.
  [[nodiscard]] std::vector<std::string> unmet_requirements(const FunctionResult& result,
                                                            bool has_laws) const;

  /// For the cache: it changes with whatever may change a result, and not with lines or `accept`.
  [[nodiscard]] Hash hash() const;
};

/// What there is to accept: `suspect`, `fragile`, `violated` if it is required, or else nothing.
[[nodiscard]] std::string_view finding_name(const RelationResult& relation);

} // namespace metarel::config
