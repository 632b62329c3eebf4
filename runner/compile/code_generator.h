#pragma once

#include <memory>

namespace llvm {
class MemoryBuffer;
class Module;
class TargetMachine;
} // namespace llvm

namespace metarel::runner {

/// Turns IR into an object file in memory, by the quickest way that LLVM has.
class CodeGenerator {
public:
  CodeGenerator();
  CodeGenerator(const CodeGenerator&) = delete;
  CodeGenerator& operator=(const CodeGenerator&) = delete;
  ~CodeGenerator();

  /// Throws `UserError` for IR that is invalid, or that this machine has no instructions for.
  [[nodiscard]] std::unique_ptr<llvm::MemoryBuffer> generate(std::unique_ptr<llvm::Module> module);

private:
  std::unique_ptr<llvm::TargetMachine> machine_;
};

} // namespace metarel::runner
