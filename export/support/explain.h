#pragma once

#include "export/support/trial.h"

#include <iomanip>
#include <sstream>

namespace mr {

// Each number with the fewest digits that read back as the same value of its type.
inline std::string show(const Value& value, const Type& type) {
  std::string text;
  for (std::size_t i = 0; i < value.size(); ++i) {
    std::ostringstream digits;
    for (int precision = 6; precision <= 21; ++precision) {
      digits.str("");
      digits << std::setprecision(precision) << value.at(i);
      const Number read = std::strtold(digits.str().c_str(), nullptr);
      if (!std::isfinite(read) ||
          (type.epsilon > 0 ? type.round(read) == type.round(value.at(i)) : read == value.at(i))) {
        break;
      }
    }
    text += (i == 0                                        ? ""
             : value.columns > 1 && i % value.columns == 0 ? "; "
                                                           : ", ") +
            digits.str();
  }
  return value.is_scalar ? text : "{" + text + "}";
}

// Every call of the trial, with its arguments and its result.
inline std::string show(const Trial& trial) {
  std::string text;
  for (const Trial::Record& call : trial.records) {
    std::string arguments;
    for (const Variable& variable : call.subject->variables) {
      if (variable.is_read) {
        arguments += (arguments.empty() ? "" : ", ") + variable.name + " = " +
                     show(call.arguments.at(variable.name), variable.type);
      }
    }
    text += "\n  " + call.subject->name + "(" + arguments + ")\n    ";
    text += !call.problem.empty()
                ? call.problem
                : "gives " + (call.output->name == "return" ? "" : call.output->name + " = ") +
                      show(call.result, call.output->type);
  }
  for (const auto& constant : trial.constants) {
    text += "\n  " + constant.first + " = " + show(constant.second, type_of<double>());
  }
  return text;
}

inline std::string show(const Subject& subject, const Target& target, const Trial& trial,
                        const Claim& claim) {
  const Type& type = subject[target.of].type;
  return target.statement + " is broken:" + show(trial) +
         "\n  left side:  " + show(claim.left, type) + "\n  right side: " + show(claim.right, type);
}

} // namespace mr
