#pragma once

#include "core/function.h"
#include "extractor/project/unit.h"

#include <filesystem>
#include <memory>
#include <span>
#include <vector>

namespace metarel::runner {

struct ProgramOptions {
  /// Compile the scored mutants too.
  bool mutants = false;
  /// From `find_libraries`.
  std::vector<std::filesystem::path> libraries;
};

/// Functions of one unit as machine code. Make it once, then fork a job for each function and call
/// it there through a `Sandbox`. Making it runs none of the user's code and starts no thread.
class Program {
public:
  /// Compiles those of `functions` that are `ok`, with all that they reach. A function that cannot
  /// be compiled fails only when it is opened. The unit must outlive the program.
  Program(const extractor::Unit& unit, std::span<const Function> functions, ProgramOptions options);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program();

private:
  friend class Sandbox;
  struct State;
  std::unique_ptr<State> state_;
};

} // namespace metarel::runner
