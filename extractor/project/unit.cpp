#include "extractor/project/unit.h"

#include "extractor/project/constants.h"
#include "extractor/project/link/content_hasher.h"

#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>

#include <utility>

namespace metarel::extractor {

Unit::Unit(std::unique_ptr<llvm::LLVMContext> context, std::unique_ptr<llvm::Module> module,
           std::vector<Function> functions, std::vector<Function> peers, KinBySymbol kin)
    : context_(std::move(context)), module_(std::move(module)), functions_(std::move(functions)),
      peers_(std::move(peers)), kin_(std::move(kin)),
      hasher_(std::make_unique<ContentHasher>(*module_)) {}

Unit::Unit(Unit&& other) noexcept = default;
Unit::~Unit() = default;

std::span<const laws::Kin> Unit::kin_of(const Function& function) const {
  const auto found = kin_.find(function.symbol);
  return found == kin_.end() ? std::span<const laws::Kin>{} : found->second;
}

std::vector<Number> Unit::constants_of(const Function& function) const {
  const llvm::Function* code = module_->getFunction(function.called());
  return code == nullptr ? std::vector<Number>{} : constants_in(*code);
}

Hash Unit::content_of(const Function& function) const {
  const llvm::Function* code = module_->getFunction(function.called());
  return code == nullptr ? 0 : hasher_->content_of(*code);
}

} // namespace metarel::extractor
