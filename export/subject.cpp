#include "export/subject.h"

#include "export/cpp_text.h"
#include "export/subject_description.h"

#include <fmt/format.h>

namespace metarel::gtest {

std::string write_subject(const Suite& suite, const NativeCall& call) {
  // A label names the symbol, as the function's own name may be taken and its types are stand-ins.
  const bool is_linked = suite.access == Access::linked;
  return fmt::format(
      "{}\nmr::Subject subject() {{\n{}  made.entry = mr::{};\n  made.function = {};\n  return "
      "made;\n}}\n",
      is_linked
          ? fmt::format("mr::{} under_test __asm__({});\n", call.function_type,
                        string_literal(suite.function().symbol))
          : fmt::format("const char* const remedy =\n    {};\n", string_literal(suite.remedy)),
      describe_subject(*suite.result), call.entry,
      is_linked ? "reinterpret_cast<mr::Code>(under_test)" : suite.address);
}

} // namespace metarel::gtest
