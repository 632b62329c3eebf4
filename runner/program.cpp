#include "runner/program.h"

#include "core/error.h"
#include "runner/program_state.h"

#include <set>

namespace metarel::runner {

Program::Program(const extractor::Unit& unit, std::span<const Function> functions,
                 ProgramOptions options)
    : state_(std::make_unique<State>(unit, functions, std::move(options))) {
  std::vector<std::string> symbols;
  std::set<std::string_view> seen;
  for (const Function& function : functions) {
    if (function.status == Status::ok && seen.insert(function.called()).second) {
      symbols.push_back(function.called());
    }
  }
  // Loading a library runs its code, which only a sandbox may do.
  if (symbols.empty() || !state_->options.libraries.empty()) {
    return;
  }
  try {
    state_->image = state_->compiler.compile(symbols, state_->mutants(), {});
  } catch (const UserError&) {
    // Each function is then compiled alone, so the error comes back for those that it concerns.
    state_->image = {};
  }
}

Program::~Program() = default;

} // namespace metarel::runner
