#pragma once

#include <string>
#include <string_view>

namespace metarel::model {

[[nodiscard]] std::string to_base64(std::string_view bytes);

/// Throws `std::invalid_argument` for a character outside the alphabet.
[[nodiscard]] std::string from_base64(std::string_view text);

} // namespace metarel::model
