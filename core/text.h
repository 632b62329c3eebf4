#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace metarel {

/// Shell-style matching with `*`, `?` and `[...]`. A pattern also matches its own exact text.
[[nodiscard]] bool matches_glob(const std::string& pattern, const std::string& text);

/// ` Did you mean "x"?`, or nothing where no candidate is close.
[[nodiscard]] std::string suggestion(std::string_view word,
                                     std::span<const std::string> candidates);

/// Whether the word is one of those that spaces part in `list`.
[[nodiscard]] bool is_in_list(std::string_view word, std::string_view list);

/// The words of `snake_case` or `camelCase`, in lower case and without digits.
[[nodiscard]] std::vector<std::string> words_in(std::string_view name);

/// Whether one of those is in the list.
[[nodiscard]] bool has_word(std::string_view name, std::string_view list);

/// Whether a floating field of this name only fills a struct up, as a lane for SIMD does.
[[nodiscard]] bool is_padding_name(std::string_view name);

/// Replaces `$0` to `$9` with the words.
[[nodiscard]] std::string filled(std::string_view pattern, const std::vector<std::string>& words);

/// `names` has one for each enumerator, in their order.
template <typename Enum>
[[nodiscard]] std::optional<Enum> enumerator_named(std::span<const std::string_view> names,
                                                   std::string_view name) {
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? std::nullopt
                              : std::optional(static_cast<Enum>(found - names.begin()));
}

[[nodiscard]] std::string lower_case(std::string_view text);
[[nodiscard]] std::string_view trim(std::string_view text);

} // namespace metarel
