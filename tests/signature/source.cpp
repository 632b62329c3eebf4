#include "tests/signature/source.h"

#include "config/config.h"
#include "extractor/project/project.h"
#include "extractor/signature/infer.h"

#include <algorithm>
#include <stdexcept>

namespace metarel::testing {
namespace {

extractor::Unit compiled(const std::filesystem::path& file, const std::vector<std::string>& flags) {
  const extractor::Project project({.inputs = {file}, .compiler_arguments = flags});
  if (!project.errors().empty()) {
    throw std::runtime_error(project.errors().front().message);
  }
  return project.open(0);
}

} // namespace

Source::Source(const std::filesystem::path& file, const std::vector<std::string>& flags)
    : unit_(compiled(file, flags)) {}

Function Source::infer(Function function, const std::string& settings) const {
  const auto stated =
      config::parse_config(settings, "metarel.toml")
          .settings_for(function, extractor::parameter_names(unit_.module(), function));
  extractor::infer_signature(unit_.module(), function, stated.overrides);
  return function;
}

Function Source::infer(const std::string& name, const std::string& settings) const {
  const auto found = std::ranges::find(functions(), name, &Function::name);
  if (found == functions().end()) {
    throw std::runtime_error("no function " + name);
  }
  return infer(*found, settings);
}

} // namespace metarel::testing
