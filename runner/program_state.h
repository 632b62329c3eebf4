#pragma once

#include "runner/compile/compiler.h"
#include "runner/guard/system_calls.h"
#include "runner/program.h"

namespace metarel::runner {

/// What a sandbox inherits from the process that forked it.
struct Program::State {
  State(const extractor::Unit& unit, std::span<const Function> functions, ProgramOptions stated)
      : compiler(unit, functions), options(std::move(stated)) {}

  [[nodiscard]] Mutants mutants() const {
    return options.mutants ? Mutants::scored : Mutants::none;
  }

  Compiler compiler;
  ProgramOptions options;
  SystemCallFilter filter;
  /// A function that is not in it is compiled alone, in its sandbox.
  Image image;
};

} // namespace metarel::runner
