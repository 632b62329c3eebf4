#pragma once

#include "core/function.h"

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace metarel::laws {

using Words = std::vector<std::string>;

/// In lower case. Digits stay with their word, and the 2 of `rgb2hsv` is a "to".
[[nodiscard]] Words words_of(std::string_view identifier);

/// A qualified name without its template arguments. An operator is one word, such as `operator+=`.
struct Name {
  explicit Name(std::string_view function);

  Words outer;
  /// Its class, or its innermost namespace.
  Words scope;
  Words own;
};

/// Words of which a name needs one, and words that rule it out.
struct Pattern {
  Words wanted;
  Words barred;

  /// The wanted word that it has. A final `f` or `l`, as in `sinf`, does not count.
  [[nodiscard]] std::optional<std::string> match(std::span<const std::string> words,
                                                 bool must_end = false) const;
};

/// How firmly names say that a law is meant.
enum class Bond : std::uint8_t { guess, likely, sure };

/// What `names.txt` says.
class Lexicon {
public:
  struct KinRule {
    std::string role;
    /// Indices into `sides`: the words of the function, and those of its kin.
    std::size_t own = 0;
    std::size_t other = 0;
    Bond bond = Bond::guess;
  };
  struct Phrase {
    std::string role;
    std::string text;
  };

  Lexicon();

  /// `-word` bars a word, and `@name` stands for a list.
  [[nodiscard]] Pattern pattern(std::span<const std::string_view> words) const;
  [[nodiscard]] bool lists(std::string_view list, std::string_view word) const;

  std::vector<Words> sides;
  std::vector<KinRule> kin_rules;
  std::vector<Phrase> phrases;

private:
  std::size_t side_of(std::string_view words);

  std::map<std::string, Words, std::less<>> lists_;
};

/// Whether its name or its comment says that it only comes close to what it is named for.
[[nodiscard]] bool is_approximation(const Function& function, const Lexicon& lexicon);

/// Whether its name says that only its library calls it, and so may keep to rules that nothing
/// states.
[[nodiscard]] bool is_internal(const Function& function, const Lexicon& lexicon);

} // namespace metarel::laws
