#pragma once

#include "core/function.h"
#include "laws/proposals/names.h"

#include <cstddef>
#include <string>
#include <unordered_map>
#include <vector>

namespace metarel::laws {

/// What one function is to another, by their names or a comment.
struct Kinship {
  /// A role of `names.txt`, such as "inverse".
  std::string role;
  Bond bond = Bond::guess;
  bool is_stated = false;

  bool operator==(const Kinship&) const = default;
};

struct Kin {
  Function function;
  Kinship kinship;
};

/// Finds the few functions that a law may tie to each, in a time that does not grow with the
/// project.
class KinIndex {
public:
  struct Found {
    std::size_t function = 0;
    Kinship kinship;
  };

  /// Only names, symbols, places and comments count. The functions are in source order.
  KinIndex(std::vector<Function> functions, const Lexicon& lexicon);

  [[nodiscard]] std::vector<Found> kin_of(std::size_t function) const;

private:
  /// A side of the lexicon that a name has a word of, and a hash of its other words.
  struct Stem {
    std::size_t side = 0;
    Hash rest = 0;
  };

  [[nodiscard]] std::vector<Stem> stems_of(const Name& name) const;
  /// The most alike of those nearby, with one instance of each template.
  [[nodiscard]] std::vector<std::size_t> nearest(std::size_t function, Hash key) const;

  const Lexicon& lexicon_;
  std::vector<Function> functions_;
  std::vector<Name> names_;
  /// Of each symbol.
  std::vector<std::u16string> letter_pairs_;
  std::unordered_multimap<std::string, std::size_t> sides_of_word_;
  /// Each prefix or suffix with its side.
  std::vector<std::pair<std::string, std::size_t>> affixes_;
  std::unordered_map<Hash, std::vector<std::size_t>> buckets_;
};

} // namespace metarel::laws
