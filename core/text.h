#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace metarel {

/// Shell-style matching with `*`, `?` and `[...]`. A pattern also matches its own exact text.
[[nodiscard]] bool matches_glob(const std::string& pattern, const std::string& text);

/// The candidate that `word` is most likely a misspelling of, if one is close.
[[nodiscard]] std::optional<std::string> closest_word(std::string_view word,
                                                      std::span<const std::string> candidates);

/// ` Did you mean "x"?`, or nothing where no candidate is close.
[[nodiscard]] std::string suggestion(std::string_view word,
                                     std::span<const std::string> candidates);

/// Whether the word is one of those that spaces part in `list`.
[[nodiscard]] bool is_in_list(std::string_view word, std::string_view list);

[[nodiscard]] std::string lower_case(std::string_view text);
[[nodiscard]] std::string_view trim(std::string_view text);

} // namespace metarel
