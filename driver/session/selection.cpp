#include "driver/session/selection.h"

#include "config/function_pattern.h"
#include "core/hash.h"
#include "core/lists.h"
#include "core/text.h"
#include "laws/notation/describe.h"

#include <fmt/format.h>

#include <algorithm>

namespace metarel::driver {
namespace {

std::string without_template_arguments(const std::string& name) {
  std::string plain;
  int depth = 0;
  for (const char letter : name) {
    const bool is_operator = depth == 0 && plain.find("operator") != std::string::npos;
    depth += !is_operator && letter == '<' ? 1 : 0;
    if (depth == 0) {
      plain += letter;
    }
    depth -= depth > 0 && letter == '>' ? 1 : 0;
  }
  return plain;
}

} // namespace

bool is_wanted(const Function& function, std::span<const std::string> globs) {
  if (globs.empty()) {
    return true;
  }
  const Function plain{.name = without_template_arguments(function.name),
                       .location = function.location};
  const Function bare{.name = laws::short_name(function.name), .location = function.location};
  return std::ranges::any_of(globs, [&](const std::string& glob) {
    return config::names_function(glob, function) || config::names_function(glob, plain) ||
           config::names_function(glob, bare);
  });
}

std::vector<Function> share_of(std::span<const Function> functions,
                               std::span<const std::string> globs, Shard shard) {
  std::vector<Function> share;
  Hash turn = functions.empty() ? 0 : hash_text(functions.front().symbol) % shard.count;
  for (const Function& function : functions) {
    if (is_wanted(function, globs) && turn++ % shard.count == shard.index - 1) {
      share.push_back(function);
    }
  }
  return share;
}

std::vector<std::string> unmatched_globs(std::span<const Function> functions,
                                         std::span<const std::string> globs) {
  std::vector<std::string> sentences;
  for (const std::string& glob : globs) {
    if (functions.empty() || std::ranges::any_of(functions, [&](const Function& function) {
          return is_wanted(function, {&glob, 1});
        })) {
      continue;
    }
    const auto names = mapped(functions, &Function::name);
    std::string hint = suggestion(glob, names);
    if (hint.empty()) {
      constexpr std::size_t most_names = 8;
      const auto shown = std::span(names).first(std::min(names.size(), most_names));
      hint = fmt::format(" The input defines {}{}.", fmt::join(shown, ", "),
                         shown.size() < names.size() ? " and more" : "");
    }
    sentences.push_back(fmt::format("--function \"{}\" matches no function.{}", glob, hint));
  }
  return sentences;
}

} // namespace metarel::driver
