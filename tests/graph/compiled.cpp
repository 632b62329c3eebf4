#include "tests/graph/compiled.h"

#include "extractor/graph/build_graph.h"
#include "extractor/project/project.h"
#include "extractor/signature/infer.h"
#include "tests/support/scratch_folder.h"

#include <algorithm>
#include <stdexcept>

namespace metarel::testing {
namespace {

extractor::Unit unit_of(const std::filesystem::path& file, const std::vector<std::string>& flags) {
  const extractor::Project project({.inputs = {file}, .compiler_arguments = flags});
  if (!project.errors().empty()) {
    throw std::runtime_error(project.errors().front().message);
  }
  return project.open(0);
}

} // namespace

Compiled::Compiled(const std::filesystem::path& file, const std::vector<std::string>& flags)
    : unit_(unit_of(file, flags)) {}

Compiled Compiled::from_text(const std::string& source, const std::vector<std::string>& flags) {
  ScratchFolder folder;
  const std::string headers = "#include <math.h>\n#include <stdlib.h>\n#include <string.h>\n";
  return Compiled(folder.write("source.c", headers + "#line 1\n" + source), flags);
}

std::vector<std::string> Compiled::names() const {
  std::vector<std::string> names;
  for (const Function& function : unit_.functions()) {
    if (function.exported) {
      names.push_back(function.name);
    }
  }
  return names;
}

Function Compiled::inferred(const std::string& name) const {
  const auto found = std::ranges::find(unit_.functions(), name, &Function::name);
  if (found == unit_.functions().end()) {
    throw std::runtime_error("no function " + name);
  }
  Function function = *found;
  extractor::infer_signature(unit_.module(), function, {});
  return function;
}

Extracted Compiled::operator[](const std::string& name) const {
  const Function function = inferred(name);
  return {function.signature, extractor::build_graph(unit_.module(), function)};
}

} // namespace metarel::testing
