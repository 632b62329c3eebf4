#include "extractor/project/link/adapter_marks.h"

#include <llvm/IR/Function.h>

#include <sstream>

namespace metarel::extractor {
namespace {

constexpr const char* adapter_mark = "metarel.adapter";

} // namespace

void mark_adapter(llvm::Function& function, const Adapter& adapter) {
  std::ostringstream words;
  words << adapter.symbol;
  for (const Adapter::Parameter& parameter : adapter.parameters) {
    words << ' ' << parameter.name << ' ' << static_cast<unsigned>(parameter.use) << ' '
          << parameter.bound;
  }
  function.addFnAttr(adapter_mark, words.str());
}

std::optional<Adapter> marked_adapter_of(const llvm::Function& function) {
  std::istringstream words(function.getFnAttribute(adapter_mark).getValueAsString().str());
  Adapter adapter;
  if (!(words >> adapter.symbol)) {
    return std::nullopt;
  }
  Adapter::Parameter parameter;
  for (unsigned use = 0; words >> parameter.name >> use >> parameter.bound;) {
    parameter.use = static_cast<Adapter::Use>(use);
    adapter.parameters.push_back(parameter);
  }
  return adapter;
}

} // namespace metarel::extractor
