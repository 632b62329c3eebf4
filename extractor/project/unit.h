#pragma once

#include "core/function.h"
#include "laws/proposals/kin.h"

#include <map>
#include <memory>
#include <span>
#include <vector>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace metarel::extractor {

class ContentHasher;

using KinBySymbol = std::map<std::string, std::vector<laws::Kin>>;

/// One input file as unoptimised IR with debug info, joined with what it calls in the project's
/// other files. Use it from one thread. Whoever works on the module leaves it as it was.
class Unit {
public:
  Unit(std::unique_ptr<llvm::LLVMContext> context, std::unique_ptr<llvm::Module> module,
       std::vector<Function> functions, std::vector<Function> peers = {}, KinBySymbol kin = {});
  Unit(const Unit&) = delete;
  Unit(Unit&& other) noexcept;
  Unit& operator=(const Unit&) = delete;
  Unit& operator=(Unit&&) = delete;
  ~Unit();

  /// The user's functions that this file answers for, in source order. Each has its names, place,
  /// linkage and comment. `infer_signature`, `constants_of` and `content_of` give the rest.
  [[nodiscard]] const std::vector<Function>& functions() const { return functions_; }

  /// Those of `ProjectOptions::linked_functions` that the module defines, whichever file they are
  /// from. They are described as `functions` are.
  [[nodiscard]] const std::vector<Function>& peers() const { return peers_; }

  /// With `ProjectOptions::lexicon`: the kin of one of `functions`, described as those are.
  [[nodiscard]] std::span<const laws::Kin> kin_of(const Function& function) const;

  [[nodiscard]] llvm::Module& module() const { return *module_; }

  /// The value for `Function::constants`.
  [[nodiscard]] std::vector<Number> constants_of(const Function& function) const;
  /// The value for `Function::content`. It covers the names and types of the parameters too.
  [[nodiscard]] Hash content_of(const Function& function) const;

private:
  std::unique_ptr<llvm::LLVMContext> context_;
  std::unique_ptr<llvm::Module> module_;
  std::vector<Function> functions_;
  std::vector<Function> peers_;
  KinBySymbol kin_;
  std::unique_ptr<ContentHasher> hasher_;
};

} // namespace metarel::extractor
