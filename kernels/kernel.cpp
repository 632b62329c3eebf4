#include "kernels/kernel.h"

#include <algorithm>
#include <array>

namespace metarel::kernels {
namespace {

constexpr std::array<std::string_view, 6> kernel_spellings = {
    "default", "random-walk", "graphlet", "node-path", "weisfeiler-lehman", "value-facts"};
constexpr std::array<std::string_view, 3> graph_spellings = {"cfg", "pdg", "both"};

template <typename Enum, typename Spellings>
std::optional<Enum> spelt(const Spellings& spellings, std::string_view name) {
  const auto found = std::ranges::find(spellings, name);
  if (found == spellings.end()) {
    return std::nullopt;
  }
  return static_cast<Enum>(found - spellings.begin());
}

} // namespace

std::string_view name_of(Kernel kernel) {
  return kernel_spellings.at(static_cast<std::size_t>(kernel));
}

std::optional<Kernel> kernel_named(std::string_view name) {
  return spelt<Kernel>(kernel_spellings, name);
}

std::vector<std::string> kernel_names() {
  return {kernel_spellings.begin(), kernel_spellings.end()};
}

std::string_view name_of(GraphKind graph) {
  return graph_spellings.at(static_cast<std::size_t>(graph));
}

std::optional<GraphKind> graph_kind_named(std::string_view name) {
  return spelt<GraphKind>(graph_spellings, name);
}

} // namespace metarel::kernels
