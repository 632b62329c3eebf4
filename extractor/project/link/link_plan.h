#pragma once

#include "extractor/project/link/compiled_file.h"

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace metarel::extractor {

/// What one unit takes from the project's files.
struct LinkPlan {
  struct Part {
    std::size_t file = 0;
    /// New names, where two files define one name and both definitions are reached.
    std::map<std::string, std::string> renames;
    /// What other files use, by the old names.
    std::vector<std::string> wanted;
  };

  /// The unit's own file comes first, and each file before those that it brought in.
  std::vector<Part> parts;
  /// With their new symbols.
  std::vector<Definition> peers;
  std::vector<Definition> extras;
};

/// Finds the definition that each call into another file means. A project may hold many programs,
/// so a name may have several: one of the right type wins, then one outside any file with `main`,
/// then a strong one, then the nearest in the tree of folders. The files must outlive it.
class LinkPlanner {
public:
  LinkPlanner(std::span<const CompiledFile> files, std::span<const std::string> peer_names);

  struct Peer {
    std::size_t file = 0;
    const Definition* definition = nullptr;
  };

  /// The unit gets the `extras` too. Safe from several threads.
  [[nodiscard]] LinkPlan plan(std::size_t unit, std::span<const Peer> extras) const;

  /// For each definition, a hash of all the code and data that it reaches in any file. Names count
  /// only where the project lacks the definition, and places never.
  [[nodiscard]] std::vector<Hash> reach_hashes(std::span<const Peer> definitions) const;

private:
  struct Reference {
    std::size_t file = 0;
    SymbolId symbol = 0;
    auto operator<=>(const Reference&) const = default;
  };
  class Closure;

  [[nodiscard]] const Symbol& symbol_at(Reference reference) const;
  [[nodiscard]] std::optional<Reference> resolve(Reference use, std::size_t unit) const;
  [[nodiscard]] std::vector<Peer> nearest_of(const std::vector<Peer>& peers,
                                             std::size_t unit) const;
  void add_initialised_variables(std::size_t file);

  std::span<const CompiledFile> files_;
  std::vector<std::unordered_map<std::string_view, SymbolId>> symbol_ids_;
  std::unordered_map<std::string_view, std::vector<Reference>> definitions_;
  /// For a variable, the constructors of other files that mention it.
  std::map<Reference, std::vector<Reference>> initialisers_;
  /// For each name, the functions that answer to it.
  std::vector<std::vector<Peer>> peers_;
};

} // namespace metarel::extractor
