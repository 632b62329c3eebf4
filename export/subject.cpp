#include "export/subject.h"

#include "export/cpp_text.h"
#include "export/native_call.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <dlfcn.h>

namespace metarel::gtest {
namespace {

// Constants beyond these are sentinels and tolerances, not thresholds on ordinary data.
constexpr Number least_constant = 1e-4L;
constexpr Number greatest_constant = 1e5L;
constexpr std::size_t most_constants = 24;

std::string list_of(const std::vector<Number>& numbers) {
  std::vector<std::string> items(numbers.size());
  std::ranges::transform(numbers, items.begin(), number_literal);
  return fmt::format("{{{}}}", fmt::join(items, ", "));
}

std::string extent_text(const Extent& extent, const Signature& signature) {
  if (extent.is_fixed()) {
    return std::to_string(extent.constant / extent.divisor);
  }
  std::vector<std::string> terms;
  for (const Extent::Term& term : extent.terms) {
    const std::string name = string_literal(signature.variables[term.variable].name);
    if (extent == Extent::of(term.variable)) {
      return name;
    }
    terms.push_back(fmt::format("{{{}, {}}}", name, term.factor));
  }
  return fmt::format("mr::Extent({{{}}}, {}, {})", fmt::join(terms, ", "), extent.constant,
                     extent.divisor);
}

std::string shape_text(const Variable& variable, const Signature& signature) {
  if (variable.shape == Shape::scalar) {
    return "";
  }
  std::string extents = extent_text(variable.rows, signature);
  if (variable.shape == Shape::matrix || variable.columns != Extent::fixed(1)) {
    extents += ", " + extent_text(variable.columns, signature);
  }
  return fmt::format(".{}({})", variable.shape == Shape::matrix ? "matrix" : "array", extents);
}

std::string domain_text(const Domain& domain) {
  std::string text;
  const auto add_range = [&](std::string_view method, const Range& range) {
    if (range != Range{}) {
      text += fmt::format(".{}({}, {})", method, number_literal(range.lowest),
                          number_literal(range.highest));
    }
  };
  add_range("within", domain.allowed);
  add_range("drawn_in", domain.preferred == domain.allowed ? Range{} : domain.preferred);
  if (!domain.choices.empty()) {
    text += fmt::format(".one_of({})", list_of(domain.choices));
  }
  if (domain.order != Order::any) {
    text += domain.order == Order::ascending ? ".ascending()" : ".ascending_strictly()";
  }
  return text;
}

std::string variable_text(VariableId id, const Signature& signature) {
  constexpr std::array<std::string_view, 9> roles = {
      "data", "length", "stride", "leading_dimension", "position", "window",
      "mode", "status", "scratch"};
  const Variable& variable = signature.variables[id];
  const bool is_input = variable.is_read() && variable.role != Role::scratch;
  std::string text = fmt::format("mr::{}<{}>({}",
                                 !is_input               ? "output"
                                 : variable.is_written() ? "in_out"
                                                         : "input",
                                 name_of(variable.type), string_literal(variable.name));
  if (variable.role != Role::data) {
    text += fmt::format(", mr::Role::{}", roles.at(static_cast<std::size_t>(variable.role)));
  }
  text += ")" + shape_text(variable, signature) + domain_text(variable.domain);
  const auto refer = [&](std::string_view method, std::optional<VariableId> other) {
    if (other) {
      text += fmt::format(".{}({})", method, string_literal(signature.variables[*other].name));
    }
  };
  refer("strided_by", variable.stride);
  refer("counted_by", variable.written_length);
  refer("limited_by", is_input ? variable.limit : std::nullopt);
  for (const Ordering& ordering : signature.orderings) {
    refer("at_most", ordering.lower == id ? std::optional(ordering.upper) : std::nullopt);
  }
  text += variable.column_major ? ".by_columns()" : "";
  text += variable.sized_by_callee ? ".sized_by_callee()" : "";
  text += variable.partly_written ? ".partly_written()" : "";
  text += variable.may_stay_unwritten ? ".may_stay_unwritten()" : "";
  return text;
}

/// The statements that set what differs from a subject's defaults.
std::string settings_text(const FunctionResult& result, std::uint64_t seed) {
  std::vector<std::string> constants;
  std::ranges::transform(landmarks_of(result.function), std::back_inserter(constants),
                         number_literal);
  std::string text = seed == 0 ? "" : fmt::format("  made.seed = {}U;\n", seed);
  text += constants.empty() ? "" : wrapped_list("  made.constants = {", constants, "};");
  if (const Number tolerance = result.function.signature.tolerance; tolerance > 0) {
    text += fmt::format("  made.tolerance = {};\n", number_literal(tolerance));
  }
  return result.may_abort ? text + "  made.may_abort = true;\n" : text;
}

/// Whether a declaration of this name could clash with one in the headers that the tests include.
bool is_taken(const std::string& name) {
  return !is_identifier(name) || is_reserved(name) || name == "call" || name == "made" ||
         name == "subject" || dlsym(RTLD_DEFAULT, name.c_str()) != nullptr;
}

/// The namespaces and the name of a C++ function, if declaring it in them gives its symbol.
std::vector<std::string> plain_path(const Function& function) {
  std::vector<std::string> path;
  std::string mangled;
  for (std::size_t start = 0; start <= function.name.size(); start += path.back().size() + 2) {
    path.push_back(function.name.substr(start, function.name.find("::", start) - start));
    mangled += fmt::format("{}{}", path.back().size(), path.back());
  }
  mangled = path.size() == 1 ? "_Z" + mangled : "_ZN" + mangled + "E";
  const bool is_plain = function.symbol.starts_with(mangled) && !is_taken(path.front()) &&
                        std::ranges::all_of(path, is_identifier);
  return is_plain ? path : std::vector<std::string>{};
}

/// Adds the declaration to `text`. Returns the expression that calls it.
std::string declare(const Suite& suite, const NativeCall& call, const std::string& local_name,
                    bool beside_headers, SubjectText& text) {
  const Function& function = suite.function();
  const auto head = [&](std::string_view front, std::string_view name, std::string_view back) {
    return wrapped_list(fmt::format("{}{} {}(", front, call.result_type, name), call.parameters,
                        fmt::format("){};", back));
  };
  if (suite.access != Access::linked) {
    text.local += head("typedef ", local_name, "");
    return fmt::format("reinterpret_cast<{}*>({})", local_name, suite.address);
  }
  // Clang warns of a C function that returns a class of the standard library.
  const bool fits_c = (call.result_type + call.structs).find("std::") == std::string::npos;
  if (!beside_headers && fits_c && function.symbol == function.name && !is_taken(function.name)) {
    text.local += head("extern \"C\" ", function.name, "");
    return function.name;
  }
  if (const auto path = plain_path(function);
      !beside_headers && call.has_own_types && !path.empty()) {
    text.global = head("", path.back(), "");
    for (auto scope = path.rbegin() + 1; scope != path.rend(); ++scope) {
      text.global = fmt::format("namespace {} {{\n{}}}\n", *scope, text.global);
    }
    return "::" + function.name;
  }
  text.local += head("", local_name, fmt::format(" __asm__({})", string_literal(function.symbol)));
  return local_name;
}

} // namespace

std::vector<Number> landmarks_of(const Function& function) {
  std::vector<Number> landmarks;
  for (const Number constant : function.constants) {
    if (std::fabs(constant) >= least_constant && std::fabs(constant) <= greatest_constant &&
        constant != 1 && landmarks.size() < most_constants) {
      landmarks.push_back(std::stod(fmt::format("{:.7g}", static_cast<double>(constant))));
    }
  }
  return landmarks;
}

SubjectText write_subject(const Suite& suite, std::uint64_t seed, bool beside_headers) {
  const Function& function = suite.function();
  const Signature& signature = function.signature;
  const std::string local_name = suite.access == Access::linked ? "under_test" : "UnderTest";
  const NativeCall call = plan_call(signature, {local_name, function.name});
  SubjectText text{.local = call.structs};
  const std::string callee = declare(suite, call, local_name, beside_headers, text);
  if (!suite.remedy.empty()) {
    text.local +=
        fmt::format("const char* const remedy =\n    {};\n", string_literal(suite.remedy));
  }

  text.local += fmt::format("\nmr::Subject subject() {{\n  mr::Subject made({});\n",
                            string_literal(function.name));
  for (VariableId id = 0; id < signature.variables.size(); ++id) {
    text.local += fmt::format("  made.add({});\n", variable_text(id, signature));
  }
  text.local += settings_text(*suite.result, seed);
  text.local += fmt::format(
      "  made.call = [](mr::Call& call) {{\n{}{}{}  }};\n  return made;\n}}\n", call.before,
      wrapped_list(fmt::format("    {}{}(", call.capture, callee), call.arguments, ");"),
      call.after);
  return text;
}

} // namespace metarel::gtest
