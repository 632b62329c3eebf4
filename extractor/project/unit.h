#pragma once

#include "core/function.h"

#include <memory>
#include <vector>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace metarel::extractor {

/// One input file as unoptimised IR with debug info, joined with what it calls in the project's
/// other files. Use it from one thread. Whoever works on the module leaves it as it was.
class Unit {
public:
  Unit(std::unique_ptr<llvm::LLVMContext> context, std::unique_ptr<llvm::Module> module,
       std::vector<Function> functions);
  Unit(const Unit&) = delete;
  Unit(Unit&& other) noexcept;
  Unit& operator=(const Unit&) = delete;
  Unit& operator=(Unit&&) = delete;
  ~Unit();

  /// The user's functions that this file answers for, in source order. Each has its names, place,
  /// linkage and comment. `infer_signature`, `constants_of` and `content_of` give the rest.
  [[nodiscard]] const std::vector<Function>& functions() const { return functions_; }

  [[nodiscard]] llvm::Module& module() const { return *module_; }

private:
  std::unique_ptr<llvm::LLVMContext> context_;
  std::unique_ptr<llvm::Module> module_;
  std::vector<Function> functions_;
};

} // namespace metarel::extractor
