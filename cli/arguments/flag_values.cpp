#include "cli/arguments/flag_values.h"

#include "core/error.h"
#include "core/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>
#include <vector>

namespace metarel::cli {
namespace {

template <typename T> std::optional<T> number_in(std::string_view text) {
  T number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

[[noreturn]] void refuse_choice(std::string_view what, const std::string& text,
                                const std::vector<std::string>& choices) {
  throw UserError(fmt::format("there is no {} \"{}\".{} The choices are: {}.", what, text,
                              suggestion(text, choices), fmt::join(choices, ", ")));
}

} // namespace

std::uint64_t read_whole_number(std::string_view flag, std::string_view text, std::uint64_t lowest,
                                std::uint64_t highest) {
  const auto number = number_in<std::uint64_t>(text);
  if (!number || *number < lowest || *number > highest) {
    throw UserError(fmt::format("{} takes a whole number from {} to {}, not \"{}\".", flag, lowest,
                                highest, text));
  }
  return *number;
}

Shard read_shard(std::string_view text) {
  constexpr unsigned most_shards = 100'000;
  if (const std::size_t slash = text.find('/'); slash != std::string_view::npos) {
    const auto index = number_in<unsigned>(text.substr(0, slash));
    const auto count = number_in<unsigned>(text.substr(slash + 1));
    if (index && count && *index >= 1 && *index <= *count && *count <= most_shards) {
      return {*index, *count};
    }
  }
  throw UserError(fmt::format(
      "--shard takes K/N, such as 1/4, with K from 1 to N and N at most {}, not \"{}\".",
      most_shards, text));
}

double read_share(std::string_view flag, std::string_view text) {
  const bool has_percent_sign = text.ends_with('%');
  const auto number = number_in<double>(text.substr(0, text.size() - (has_percent_sign ? 1 : 0)));
  if (number && *number >= 0 && *number <= 100) {
    return has_percent_sign || *number > 1 ? *number / 100 : *number;
  }
  throw UserError(fmt::format(
      "{} takes a share such as 0.8 or a percentage such as 80%, not \"{}\".", flag, text));
}

kernels::Kernel read_kernel(const std::string& text) {
  if (const auto kernel = kernels::kernel_named(text)) {
    return *kernel;
  }
  refuse_choice("kernel", text, kernels::kernel_names());
}

model::LearnerKind read_learner(const std::string& text) {
  if (const auto learner = model::learner_named(text)) {
    return *learner;
  }
  refuse_choice("learner", text, {model::learner_names.begin(), model::learner_names.end()});
}

GraphKind read_graph_kind(const std::string& text) {
  if (const auto kind = kernels::graph_kind_named(lower_case(text))) {
    return *kind;
  }
  refuse_choice("kind of graph", text, {"cfg", "pdg", "both"});
}

report::GraphFormat read_graph_format(const std::string& text) {
  const std::vector<std::string> names{"dot", "json", "svg"};
  const auto found = std::ranges::find(names, lower_case(text));
  if (found == names.end()) {
    refuse_choice("graph format", text, names);
  }
  return static_cast<report::GraphFormat>(found - names.begin());
}

} // namespace metarel::cli
