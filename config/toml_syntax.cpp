#include "config/toml_syntax.h"

#include <fmt/core.h>

// The parser asserts, or assumes, some things that malformed text makes false.
#undef NDEBUG
#define TOML_ASSERT(condition) static_cast<void>(0)
#define TOML_ENABLE_FORMATTERS 0
#define TOML_MAX_NESTED_VALUES 16
#include <toml++/toml.h>

#include <algorithm>
#include <optional>

namespace metarel::config {
namespace {

constexpr unsigned deepest_setting = TOML_MAX_NESTED_VALUES;
constexpr unsigned most_dots_in_line = 1000;

Place start_of(const toml::source_region& region) {
  return {std::max(region.begin.line, 1U), std::max(region.begin.column, 1U)};
}

/// Dotted keys nest tables without the parser's limit, and freeing them recurses.
std::optional<SyntaxError> find_endless_key(std::string_view text) {
  unsigned line = 1;
  unsigned dots = 0;
  for (const char letter : text) {
    if (letter == '\n') {
      ++line;
      dots = 0;
    } else if (letter == '.' && ++dots > most_dots_in_line) {
      return SyntaxError{{line, 1},
                         fmt::format("a line may hold at most {} dots. Nest keys less deeply, or "
                                     "break a long list over several lines.",
                                     most_dots_in_line)};
    }
  }
  return std::nullopt;
}

void copy_value(const toml::node& node, unsigned depth, Setting& setting) {
  if (depth > deepest_setting) {
    throw toml::parse_error("settings are nested more than 16 deep", node.source());
  }
  setting.place = start_of(node.source());
  if (const toml::table* table = node.as_table()) {
    for (const auto& [key, part] : *table) {
      setting.parts.push_back({.key = std::string(key.str()), .key_place = start_of(key.source())});
      copy_value(part, depth + 1, setting.parts.back());
    }
    std::ranges::sort(setting.parts, {}, &Setting::key_place);
  } else if (const toml::array* list = node.as_array()) {
    setting.value = Setting::List{};
    for (const toml::node& item : *list) {
      setting.parts.push_back({.key = setting.key, .key_place = start_of(item.source())});
      copy_value(item, depth + 1, setting.parts.back());
    }
  } else if (node.is_boolean()) {
    setting.value = node.as_boolean()->get();
  } else if (node.is_integer()) {
    setting.value = node.as_integer()->get();
  } else if (node.is_floating_point()) {
    setting.value = node.as_floating_point()->get();
  } else if (node.is_string()) {
    setting.value = node.as_string()->get();
  } else {
    setting.value = Setting::Date{};
  }
}

} // namespace

std::variant<Setting, SyntaxError> parse_toml(std::string_view text) {
  if (std::optional<SyntaxError> error = find_endless_key(text)) {
    return *error;
  }
  try {
    Setting root;
    copy_value(toml::parse(text), 0, root);
    return root;
  } catch (const toml::parse_error& error) {
    return SyntaxError{start_of(error.source()),
                       fmt::format("this is not valid TOML: {}.", error.description())};
  }
}

} // namespace metarel::config
