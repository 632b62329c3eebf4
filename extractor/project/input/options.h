#pragma once

#include "core/adapter.h"
#include "core/cache.h"
#include "extractor/exchange/messages.h"

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace metarel::laws {
class Lexicon;
} // namespace metarel::laws

namespace metarel::extractor {

/// How an earlier revision differs from the files on disk.
struct EarlierFiles {
  Replacements replaced;
  /// Real paths that are no inputs there. They can still be included, as a build may have made
  /// them.
  std::set<std::filesystem::path> untracked;
};

struct ProjectOptions {
  /// Sources, headers, IR, objects with embedded bitcode, and folders of these. With a build
  /// directory and no input, every file of its compilation database.
  std::vector<std::filesystem::path> inputs;
  /// Holds `compile_commands.json`.
  std::optional<std::filesystem::path> build_directory;
  std::vector<std::string> compiler_arguments;
  /// Arguments from a configuration file. They come first, and the paths in them are relative to
  /// `standing_directory`.
  std::vector<std::string> standing_arguments;
  std::filesystem::path standing_directory;
  /// Template instantiations to analyse, such as `stats::mean<std::vector<double>>`. With none, the
  /// templates in headers get instances unasked.
  std::vector<std::string> instantiations;
  std::vector<ObjectRule> objects;
  /// Functions that must be in every unit if the project defines them, as user relations call them.
  std::vector<std::string> linked_functions;
  /// If set, each unit also has the kin of its functions. It must outlive the project.
  const laws::Lexicon* lexicon = nullptr;
  /// Whether a kin may come from a file that needs further files. They take long to link and read.
  bool links_far_kin = true;
  /// Also list the functions of the build's other sources that the inputs call into.
  bool lists_support = false;
  /// Compile a typed call with each function. Code that is only read needs none.
  bool writes_calls = true;
  /// Compile that revision in place of today's files.
  EarlierFiles earlier;
  std::optional<Cache> cache;
  /// How many compilers run at once.
  unsigned jobs = 1;
  /// Told how many files are done, and of how many.
  std::function<void(std::size_t, std::size_t)> on_progress;
};

} // namespace metarel::extractor
