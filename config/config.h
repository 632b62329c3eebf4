#pragma once

#include "config/function_settings.h"
#include "core/function.h"
#include "core/hash.h"
#include "core/overrides.h"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace metarel::config {

/// A `[function."GLOB"]` table.
struct FunctionSection {
  /// Matches a function's name, its symbol, or `FILE:NAME`.
  std::string pattern;
  /// Where it is stated, as `file:line`.
  std::string origin;
  std::optional<bool> skip;
  SignatureOverrides overrides;
  std::vector<RelationSelector> required;
  std::vector<RelationSelector> ignored;
  std::vector<RelationSelector> accepted;
};

/// The content of `metarel.toml`. A default one stands for no file. The command line wins over it.
struct Config {
  /// The folder that holds the file. The paths below are already joined to it.
  std::filesystem::path directory;

  std::optional<std::uint64_t> seed;
  /// From 0 to 1.
  std::optional<double> min_score;
  std::optional<double> min_confidence;
  std::optional<std::filesystem::path> baseline;
  std::optional<std::filesystem::path> model;
  std::optional<std::filesystem::path> build_directory;
  std::vector<std::string> instantiations;
  /// Paths in them are relative to `directory`: see `ProjectOptions::standing_arguments`.
  std::vector<std::string> compiler_arguments;
  /// As for `-l` and `-L`.
  std::vector<std::string> libraries;
  std::vector<std::filesystem::path> library_directories;

  /// In the order in which they apply: globs before exact names, and otherwise as written.
  std::vector<FunctionSection> sections;
  std::vector<UserRelation> relations;
  std::vector<ObjectRule> objects;

  /// Joins the sections that match, key by key. `parameters` is what `parameter_names` gives: a
  /// section that serves several functions may name parameters that this one lacks.
  [[nodiscard]] FunctionSettings settings_for(const Function& function,
                                              std::span<const std::string> parameters) const;

  /// The other functions that user relations call, for `ProjectOptions::linked_functions`.
  [[nodiscard]] std::vector<std::string> called_functions() const;

  /// A warning, with its place, for each section or relation that matches none of the functions.
  /// It makes sense only for a run without `--function` or `--shard`.
  [[nodiscard]] std::vector<std::string> unmatched(std::span<const Function> functions) const;

  /// Of all sections, relations and objects, for a run's fingerprint. It does not depend on any
  /// path.
  [[nodiscard]] Hash hash() const;
};

/// The nearest `metarel.toml` in the folder or above it.
[[nodiscard]] std::optional<std::filesystem::path> find_config(const std::filesystem::path& folder);

/// Reads the named file, or else the one found from the working directory, if there is one.
/// Throws `UserError` with the file, the line and the remedy.
[[nodiscard]] Config load_config(const std::optional<std::filesystem::path>& named);

/// `file` serves for messages and relative paths. Throws `UserError`.
[[nodiscard]] Config parse_config(std::string_view text, const std::filesystem::path& file);

} // namespace metarel::config
