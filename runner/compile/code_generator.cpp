#include "runner/compile/code_generator.h"

#include "core/error.h"

#include <fmt/core.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/SmallVectorMemoryBuffer.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/TargetParser/Host.h>

namespace metarel::runner {
namespace {

[[noreturn]] void refuse_code(llvm::StringRef cause) {
  throw UserError(fmt::format("it cannot be compiled for this machine: {}. Check the flags after "
                              "`--`, or skip it in metarel.toml.",
                              cause.trim().split('\n').first.take_front(200).str()));
}

/// By default an error in inline assembly ends the process.
struct ErrorCollector final : llvm::DiagnosticHandler {
  explicit ErrorCollector(std::string& text) : errors(text) {}

  bool handleDiagnostics(const llvm::DiagnosticInfo& diagnostic) override {
    if (diagnostic.getSeverity() == llvm::DS_Error && errors.empty()) {
      llvm::raw_string_ostream stream(errors);
      llvm::DiagnosticPrinterRawOStream printer(stream);
      diagnostic.print(printer);
    }
    return true;
  }

  std::string& errors;
};

} // namespace

CodeGenerator::CodeGenerator() {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  llvm::InitializeNativeTargetAsmParser();
  const std::string triple = llvm::sys::getProcessTriple();
  std::string error;
  const llvm::Target* const target = llvm::TargetRegistry::lookupTarget(triple, error);
  if (target == nullptr) {
    refuse_code(error);
  }
  llvm::TargetOptions options;
  options.TrapUnreachable = true;
  // Each function names its own processor, so results do not depend on the machine.
  machine_.reset(target->createTargetMachine(triple, "x86-64", "", options, llvm::Reloc::PIC_,
                                             llvm::CodeModel::Small, llvm::CodeGenOptLevel::None));
}

CodeGenerator::~CodeGenerator() = default;

std::unique_ptr<llvm::MemoryBuffer> CodeGenerator::generate(std::unique_ptr<llvm::Module> module) {
  std::string errors;
  if (llvm::raw_string_ostream stream(errors); llvm::verifyModule(*module, &stream)) {
    refuse_code(errors);
  }
  module->setDataLayout(machine_->createDataLayout());
  llvm::LLVMContext& context = module->getContext();
  auto earlier_handler = context.getDiagnosticHandler();
  context.setDiagnosticHandler(std::make_unique<ErrorCollector>(errors));
  const auto restore =
      llvm::make_scope_exit([&] { context.setDiagnosticHandler(std::move(earlier_handler)); });
  const llvm::ScopedFatalErrorHandler fatal_errors(
      [](void* /*data*/, const char* cause, bool /*crash_report*/) { refuse_code(cause); });

  // LLVM cleans nothing up when an exception passes through it, so after a fatal error all that it
  // was using is abandoned rather than destroyed.
  struct Work {
    std::unique_ptr<llvm::Module> module;
    llvm::SmallVector<char, 0> object{};
    llvm::raw_svector_ostream stream{object};
    llvm::legacy::PassManager passes{};
  };
  auto* const unfinished = new Work{std::move(module)};
  machine_->addPassesToEmitFile(unfinished->passes, unfinished->stream, nullptr,
                                llvm::CodeGenFileType::ObjectFile);
  unfinished->passes.run(*unfinished->module);
  const std::unique_ptr<Work> work(unfinished);
  if (!errors.empty()) {
    refuse_code(errors);
  }
  return std::make_unique<llvm::SmallVectorMemoryBuffer>(std::move(work->object), "program", false);
}

} // namespace metarel::runner
