#pragma once

#include "core/mutant.h"
#include "engine/call/call.h"
#include "runner/guard/address_map.h"

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace metarel::runner {

/// Machine code in memory, and all that is needed to call it. It says nothing of how it was made.
struct Image {
  struct Constructor {
    void (*run)() = nullptr;
    /// The function cannot be trusted if this does not finish.
    bool essential = false;
    bool shares_heap = false;
  };

  struct Entry {
    engine::Code code = nullptr;
    engine::Entry call = nullptr;
    /// It can reach a global variable that is not constant.
    bool keeps_state = false;
    /// See `CallState::shares_heap`.
    bool shares_heap = false;
    /// Those of `mutants` that it can reach. Mutant N is switched on by the number N + 1.
    std::vector<std::uint32_t> mutants;
    /// The places in `address_map::operands` of the comparisons that it can reach.
    std::vector<std::uint32_t> comparisons;
    /// Those that bear on it, in the order in which they must run.
    std::vector<Constructor> constructors;
    /// The global variables that it or they can change.
    std::vector<std::span<std::byte>> variables;
  };

  /// A source line of the block that sets `mark`.
  struct MarkedLine {
    std::uint32_t mark = 0;
    std::uint32_t file = 0;
    unsigned line = 0;
  };

  /// By symbol.
  std::map<std::string, Entry> entries;
  std::vector<Mutant> mutants;
  std::vector<std::string> files;
  std::vector<MarkedLine> lines;
  std::uint32_t comparison_count = 0;
  /// For reports of stray accesses. The code holds their addresses.
  std::set<std::string> variable_names;
  /// Source names of the symbols that nothing defines, in the order of their addresses.
  std::vector<std::string> unresolved;
  /// Keeps the code in memory.
  std::shared_ptr<void> owner;

  /// The symbol behind the address of a stop whose ending is `unresolved`.
  [[nodiscard]] std::string unresolved_at(std::uintptr_t address) const {
    const std::size_t index = (address - address_map::unresolved) / address_map::unresolved_stretch;
    return index < unresolved.size() ? unresolved[index] : "a symbol";
  }
};

} // namespace metarel::runner
