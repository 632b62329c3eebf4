#include "export/engine_text.h"

#include "embedded/carried.h"
#include "engine/evaluate/operations.h"

#include <fmt/core.h>

namespace metarel::gtest {

EngineText engine_text() {
  const std::string_view all = embedded::carried();
  const std::size_t declarations = all.find("\n\n") + 1;
  constexpr std::string_view divider = "\n// Definitions\n";
  const std::size_t definitions = all.find(divider);
  return {all.substr(0, declarations), all.substr(declarations, definitions - declarations),
          all.substr(definitions + divider.size())};
}

std::string_view pragmas() {
  return R"(#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wunused-const-variable"
)";
}

std::string shared_header() {
  std::string operations;
  for (const engine::Operation& operation : engine::all_operations()) {
    if (operation.kind != engine::Operation::Kind::arithmetic) {
      operations += fmt::format("METAREL_OPERATION({})\n", operation.name);
    }
  }
  const auto [includes, declarations, definitions] = engine_text();
  return fmt::format(R"(// The engine that `metarel check` runs, for the tests beside this file.
//
// Link them with your object code and GoogleTest: -lgtest -lgtest_main -pthread. Or include
// metarel_tests.cmake. Each test has a fixed set of cases, which all passed when it was written.
// METAREL_SEED=N chooses among them. With METAREL_EXPLORE=1, each seed has new cases.
#pragma once
{0}#pragma GCC system_header

{1}
namespace mr {{
#ifndef METAREL_SHARED_ENGINE
namespace {{
#endif
{2}
#if !defined(METAREL_SHARED_ENGINE) || defined(METAREL_DEFINE_ENGINE)
{3}
#endif

#define METAREL_OPERATION(name) \
  template <class... More> Formula name(const Formula& first, const More&... more) {{ \
    return operate(#name, first, more...); \
  }}
{4}#undef METAREL_OPERATION

#ifndef METAREL_SHARED_ENGINE
}} // namespace
#endif
}} // namespace mr

// Judges the claim on the property's cases. It skips the test where a function is out of reach.
#define EXPECT_HOLDS(property, ...) \
  if (!(property).remedy().empty()) \
    GTEST_SKIP() << (property).remedy(); \
  EXPECT_TRUE((property).judge(__VA_ARGS__, #__VA_ARGS__))
)",
                     pragmas(), includes, declarations, definitions, operations);
}

} // namespace metarel::gtest
