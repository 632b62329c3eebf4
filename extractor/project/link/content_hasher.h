#pragma once

#include "core/hash.h"

#include <unordered_map>
#include <vector>

namespace llvm {
class Constant;
class Function;
class GlobalValue;
class Instruction;
class Module;
class Type;
} // namespace llvm

namespace metarel::extractor {

/// Hashes what functions of one module do. It reads each global once, however many reach it.
class ContentHasher {
public:
  explicit ContentHasher(const llvm::Module& module) : module_(module) {}

  /// Covers all code and data that the function reaches, the global constructors, the types of its
  /// parameters, and the places of its statements relative to its first line.
  [[nodiscard]] Hash content_of(const llvm::Function& function);

  using Uses = std::vector<const llvm::GlobalValue*>;
  /// One global, without what it uses.
  struct Summary {
    Hash code = 0;
    /// Of its name if others can see that, and the places of its statements.
    Hash looks = 0;
    Uses uses;
  };

  [[nodiscard]] const Summary& summary_of(const llvm::GlobalValue& global);

private:
  Hash hash_of_body(const llvm::Function& function, Summary& summary);
  Hash hash_of_operation(const llvm::Instruction& instruction);
  Hash hash_of(const llvm::Constant& constant, Uses& uses);
  Hash hash_of(const llvm::Type* type);

  const llvm::Module& module_;
  std::unordered_map<const llvm::GlobalValue*, Summary> summaries_;
  std::unordered_map<const llvm::Type*, Hash> types_;
};

} // namespace metarel::extractor
