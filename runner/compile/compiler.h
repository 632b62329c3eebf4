#pragma once

#include "extractor/project/unit.h"
#include "runner/compile/image.h"

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>

namespace metarel::runner {

enum class Mutants : std::uint8_t { none, scored, all };

/// A shared library that is loaded, or a static one.
struct Library {
  std::filesystem::path path;
  /// From `dlopen`; null for a static library.
  void* handle = nullptr;
};

/// Turns functions of a unit into machine code. This is the one seam between the runner and LLVM.
class Compiler {
public:
  /// `functions` are all that may be compiled. It may run clang, which a sandbox cannot.
  Compiler(const extractor::Unit& unit, std::span<const Function> functions);
  Compiler(const Compiler&) = delete;
  Compiler& operator=(const Compiler&) = delete;
  ~Compiler();

  /// Compiles a copy of the functions and of all that they reach, and runs none of it. Throws
  /// `UserError` if any part cannot be compiled or linked.
  [[nodiscard]] Image compile(std::span<const std::string> symbols, Mutants mutants,
                              std::span<const Library> libraries);

private:
  struct State;
  std::unique_ptr<State> state_;
};

} // namespace metarel::runner
