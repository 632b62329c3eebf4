#include "config/function_pattern.h"

#include "core/text.h"

#include <filesystem>

namespace metarel::config {
namespace {

/// The first colon that is not half of `::`.
std::size_t find_file_separator(const std::string& pattern) {
  std::size_t at = pattern.find(':');
  while (at != std::string::npos && pattern[at + 1] == ':') {
    at = pattern.find(':', at + 2);
  }
  return at;
}

bool matches_text(const std::string& pattern, const std::string& text) {
  return is_glob(pattern) ? matches_glob(pattern, text) : pattern == text;
}

bool matches_name(const std::string& pattern, const Function& function) {
  return matches_text(pattern, function.name) || pattern == function.symbol ||
         (function.name.ends_with('>') && function.name.starts_with(pattern + "<"));
}

bool matches_file(const std::string& pattern, const std::string& file) {
  std::error_code ignored;
  const std::string whole = std::filesystem::absolute(file, ignored).lexically_normal();
  const std::string tail = std::filesystem::path(pattern).lexically_normal();
  for (std::size_t slash = 0; slash != std::string::npos; slash = whole.find('/', slash + 1)) {
    if (slash < whole.size() && matches_text(tail, whole.substr(slash + 1))) {
      return true;
    }
  }
  return matches_text(tail, whole);
}

} // namespace

bool is_glob(const std::string& pattern) {
  return pattern.find_first_of("*?[") != std::string::npos;
}

bool names_function(const std::string& pattern, const Function& function) {
  const std::size_t colon = find_file_separator(pattern);
  if (colon == std::string::npos) {
    return matches_name(pattern, function);
  }
  return matches_name(pattern.substr(colon + 1), function) &&
         matches_file(pattern.substr(0, colon), function.location.file);
}

} // namespace metarel::config
