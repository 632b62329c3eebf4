#pragma once

#include "core/error.h"
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace metarel::driver {

enum class Severity : std::uint8_t { detail, note, warning, error };

/// Told how far some work has come. The total is zero where it is unknown. The work is over when
/// the last copy goes.
using Progress = std::function<void(std::size_t done, std::size_t total, std::string_view item)>;

/// Hears what the user should know on the way to the results. By default it drops all of it.
struct Listener {
  std::function<void(Severity, std::string_view)> tell = [](auto...) {};
  /// Only for inputs whose errors are part of no result, such as a corpus's sources.
  std::function<void(std::span<const InputError>)> reject = [](auto...) {};
  /// Such as "checking" and "functions".
  std::function<Progress(std::string activity, std::string unit)> begin = [](const auto&...) {
    return [](auto...) {};
  };

  void warn(std::string_view message) const { tell(Severity::warning, message); }
  void tell_each(Severity severity, std::span<const std::string> messages) const {
    for (const std::string& message : messages) {
      tell(severity, message);
    }
  }
};

} // namespace metarel::driver
