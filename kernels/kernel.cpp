#include "kernels/kernel.h"

#include "core/text.h"

#include <array>

namespace metarel::kernels {
namespace {

constexpr std::array<std::string_view, 6> kernel_spellings = {
    "default", "random-walk", "graphlet", "node-path", "weisfeiler-lehman", "value-facts"};
constexpr std::array<std::string_view, 3> graph_spellings = {"cfg", "pdg", "both"};

} // namespace

std::string_view name_of(Kernel kernel) {
  return kernel_spellings.at(static_cast<std::size_t>(kernel));
}

std::optional<Kernel> kernel_named(std::string_view name) {
  return enumerator_named<Kernel>(kernel_spellings, name);
}

std::vector<std::string> kernel_names() {
  return {kernel_spellings.begin(), kernel_spellings.end()};
}

std::string_view name_of(GraphKind graph) {
  return graph_spellings.at(static_cast<std::size_t>(graph));
}

std::optional<GraphKind> graph_kind_named(std::string_view name) {
  return enumerator_named<GraphKind>(graph_spellings, name);
}

} // namespace metarel::kernels
