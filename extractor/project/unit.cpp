#include "extractor/project/unit.h"

#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>

#include <utility>

namespace metarel::extractor {

Unit::Unit(std::unique_ptr<llvm::LLVMContext> context, std::unique_ptr<llvm::Module> module,
           std::vector<Function> functions)
    : context_(std::move(context)), module_(std::move(module)), functions_(std::move(functions)) {}

Unit::Unit(Unit&& other) noexcept = default;
Unit::~Unit() = default;

} // namespace metarel::extractor
