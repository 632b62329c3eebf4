#include "tests/laws/plain_function.h"

#include <array>
#include <cfenv>
#include <stdexcept>

namespace metarel::testing {
namespace {

using Arguments = std::vector<Array>;

Variable returned() {
  return {.name = "return", .direction = Direction::out, .place = Place::result};
}
Variable length() { return {.name = "n", .type = NumberType::int32, .role = Role::length}; }
Variable array(std::string name, Direction direction) {
  return {.name = std::move(name),
          .shape = Shape::array,
          .direction = direction,
          .rows = Extent::of(1)};
}

Function function_of(std::string name, std::vector<Variable> variables) {
  return {.name = std::move(name), .signature = {.variables = std::move(variables)}};
}

} // namespace

PlainFunction::PlainFunction(std::string name, double (*body)(double))
    : function(function_of(std::move(name), {{.name = "x"}, returned()})),
      body_([body](const Arguments& in) { return Array{body(in[0][0])}; }) {}

PlainFunction::PlainFunction(std::string name, double (*body)(double, double))
    : function(function_of(std::move(name), {{.name = "a"}, {.name = "b"}, returned()})),
      body_([body](const Arguments& in) { return Array{body(in[0][0], in[1][0])}; }) {}

PlainFunction::PlainFunction(std::string name, double (*body)(const Array&))
    : function(function_of(std::move(name), {array("x", Direction::in), length(), returned()})),
      body_([body](const Arguments& in) { return Array{body(in[0])}; }) {}

PlainFunction::PlainFunction(std::string name, void (*body)(const Array&, Array&))
    : function(function_of(std::move(name),
                           {array("x", Direction::in), length(), array("out", Direction::out)})),
      body_([body](const Arguments& in) {
        Array out = in[2];
        body(in[0], out);
        return out;
      }) {}

void PlainFunction::call(const Values& arguments, const CallOptions& options, Outcome& outcome) {
  constexpr std::array modes = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
  Arguments doubles;
  for (const Value& value : arguments) {
    doubles.emplace_back(value.elements.begin(), value.elements.end());
  }
  outcome = {.values = arguments, .steps = doubles.front().size()};
  std::feclearexcept(FE_ALL_EXCEPT);
  std::fesetround(modes.at(static_cast<std::size_t>(options.rounding)));
  try {
    const Array result = body_(doubles);
    outcome.values.back().elements.assign(result.begin(), result.end());
  } catch (const std::exception& error) {
    outcome.ending = Ending::aborted;
    outcome.detail = error.what();
  }
  std::fesetround(FE_TONEAREST);
  outcome.range_error = std::fetestexcept(FE_OVERFLOW | FE_UNDERFLOW) != 0;
}

} // namespace metarel::testing
