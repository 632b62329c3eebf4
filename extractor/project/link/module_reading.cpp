#include "extractor/project/link/module_reading.h"

#include "core/error.h"

#include <fmt/format.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>

#include <utility>

namespace metarel::extractor {
namespace {

void require_success(llvm::Error error) {
  if (error) {
    throw UserError(fmt::format("cannot read the compiler's bitcode: {}. metarel needs clang 19: "
                                "install clang-19, or set METAREL_CLANG to its path.",
                                llvm::toString(std::move(error))));
  }
}

std::unique_ptr<llvm::Module> module_or_error(llvm::Expected<std::unique_ptr<llvm::Module>> read) {
  require_success(read.takeError());
  return std::move(*read);
}

} // namespace

std::unique_ptr<llvm::Module> read_module(const std::string& bitcode, const std::string& name,
                                          llvm::LLVMContext& context) {
  return module_or_error(llvm::parseBitcodeFile({bitcode, name}, context));
}

std::unique_ptr<llvm::Module> read_module_lazily(const std::string& bitcode,
                                                 const std::string& name,
                                                 llvm::LLVMContext& context) {
  return module_or_error(llvm::getLazyBitcodeModule({bitcode, name}, context));
}

void read_only(llvm::Module& module, std::vector<llvm::Function*> wanted) {
  while (!wanted.empty()) {
    for (llvm::Function* function : std::exchange(wanted, {})) {
      require_success(function->materialize());
    }
    for (llvm::Function& function : module) {
      if (function.isMaterializable() && !function.use_empty()) {
        wanted.push_back(&function);
      }
    }
  }
  for (llvm::Function& function : llvm::make_early_inc_range(module)) {
    if (function.isMaterializable()) {
      function.eraseFromParent();
    }
  }
  require_success(module.materializeAll());
}

void check_module(const llvm::Module& module) {
  std::string problems;
  llvm::raw_string_ostream stream(problems);
  if (llvm::verifyModule(module, &stream)) {
    throw UserError(fmt::format("it is not valid IR ({}). Compile it again with `clang-19 -g "
                                "-emit-llvm`, or give metarel the source file.",
                                problems.substr(0, problems.find('\n'))));
  }
}

} // namespace metarel::extractor
