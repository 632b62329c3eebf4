#include "harness/adapter_text.h"

#include <sstream>

namespace metarel::harness {
namespace {

std::string declaration_of(const Adapter::Parameter& parameter) {
  using enum Adapter::Parameter::Passing;
  const char* const sign = parameter.passing == reference ? "&" : "*";
  const std::string declarator = (parameter.passing == value ? "" : sign) + parameter.identifier;
  return parameter.item + (parameter.is_const ? " const " : " ") +
         (parameter.extents.empty() ? declarator : "(" + declarator + ")" + parameter.extents);
}

} // namespace

std::string definition_of(const Adapter& adapter, const std::string& linkage) {
  std::string text = adapter.support + linkage +
                     (adapter.result.empty() ? "void" : adapter.result) + " " + adapter.symbol +
                     "(";
  for (const Adapter::Parameter& parameter : adapter.parameters) {
    text += (&parameter == adapter.parameters.data() ? "" : ", ") + declaration_of(parameter);
  }
  text += adapter.parameters.empty() ? "void) {\n" : ") {\n";
  std::istringstream lines(adapter.body);
  for (std::string line; std::getline(lines, line);) {
    text += "  " + line + "\n";
  }
  return text + (adapter.result.empty() ? "}\n" : "  return result;\n}\n");
}

} // namespace metarel::harness
