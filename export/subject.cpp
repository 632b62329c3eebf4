#include "export/subject.h"

#include "export/cpp_text.h"
#include "export/native_call.h"
#include "export/subject_description.h"

#include <fmt/format.h>

#include <algorithm>
#include <dlfcn.h>

namespace metarel::gtest {
namespace {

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

SubjectText write_subject(const Suite& suite, bool beside_headers) {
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

  text.local += "\nmr::Subject subject() {\n" + describe_subject(*suite.result);
  text.local += fmt::format(
      "  made.call = [](mr::Call& call) {{\n{}{}{}  }};\n  return made;\n}}\n", call.before,
      wrapped_list(fmt::format("    {}{}(", call.capture, callee), call.arguments, ");"),
      call.after);
  return text;
}

} // namespace metarel::gtest
