#pragma once

#include "core/verdict.h"
#include "engine/draw/arguments.h"
#include "export/support/subject.h"

#include <cstdlib>
#include <iomanip>
#include <sstream>

namespace metarel::engine {

/// Each number with the fewest digits that read back as the same value of the type.
inline std::string show(const Value& value, NumberType type = NumberType::float64) {
  const NumberType exact = is_floating(type) ? type : NumberType::long_double;
  std::string text;
  for (std::size_t at = 0; at < value.elements.size(); ++at) {
    std::ostringstream digits;
    for (int precision = 6; precision <= 21; ++precision) {
      digits.str("");
      digits << std::setprecision(precision) << value.elements[at];
      const Number again = std::strtold(digits.str().c_str(), nullptr);
      if (round_to(exact, again) == round_to(exact, value.elements[at])) {
        break;
      }
    }
    const bool starts_row = value.columns > 1 && at % value.columns == 0;
    text += (at == 0 ? "" : starts_row ? "; " : ", ") + digits.str();
  }
  return value.elements.size() == 1 ? text : "{" + text + "}";
}

/// Such as `x = {1, 2}, n = 2`, for the variables that are `wanted`.
template <class Wanted>
std::string show(const Signature& signature, const Values& values, Wanted wanted) {
  std::string text;
  for (VariableId id = 0; id < values.size(); ++id) {
    const Variable& variable = signature.variables[id];
    if (wanted(variable)) {
      const bool is_lone_item = variable.shape != Shape::scalar && values[id].elements.size() == 1;
      const std::string numbers = show(values[id], variable.type);
      text += (text.empty() ? "" : ", ") +
              (variable.place == Place::result ? "" : variable.name + " = ") +
              (is_lone_item ? "{" + numbers + "}" : numbers);
    }
  }
  return text;
}

inline std::string show(const Contrast& contrast) {
  std::ostringstream text;
  text << "\n  over " << contrast.samples << " runs, the sides have the means "
       << contrast.left_mean << " and " << contrast.right_mean;
  if (contrast.distance > 0) {
    text << ", and their distributions lie " << contrast.distance << " apart";
  }
  return text.str();
}

/// One call, on two lines of its own.
inline std::string show(const Subject& subject, const Values& arguments, const Outcome& outcome) {
  const auto is_result = [](const Variable& variable) {
    return variable.is_written() && variable.role != Role::scratch;
  };
  const Ending ending = outcome.ending;
  return "\n  " + subject.name + "(" + show(subject.signature, arguments, is_input) + ")\n    " +
         (ending == Ending::returned ? "gives " + show(subject.signature, outcome.values, is_result)
          : ending == Ending::out_of_bounds ? "writes outside its output"
          : ending == Ending::timed_out     ? "hangs"
          : ending == Ending::threw         ? "throws"
                                            : "does not return");
}

} // namespace metarel::engine
