#include "monitor/build/whole_program.h"

#include "core/error.h"
#include "core/lists.h"
#include "extractor/project/compile/ir_input.h"
#include "extractor/project/compile/source_compiler.h"
#include "extractor/project/link/module_reading.h"

#include <fmt/format.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/Linker/Linker.h>

#include <set>

namespace metarel::monitor {
namespace {

using extractor::CompiledFile;
using extractor::CompilerCall;
using extractor::CompilerOutput;
using extractor::Flags;

void submit(extractor::CompilerPool& pool, const CompilerCall& call, const Flags& optional,
            CompilerOutput& result) {
  pool.submit([call] { return call; },
              [&, again = call, optional](CompilerOutput output) mutable {
                if (output.ending == extractor::CompilerEnding::interrupted) {
                  throw MachineError(output.breakdown);
                }
                const Flags refused = extractor::flags_refused_in(output.diagnostics, optional);
                if (std::erase_if(again.arguments, [&](const std::string& flag) {
                      return llvm::is_contained(refused, flag);
                    }) > 0) {
                  submit(pool, again, optional, result);
                }
                result = std::move(output);
              });
}

CompilerCall call_for(const CompiledFile& file) {
  if (file.input.kind == extractor::FileKind::ir) {
    return extractor::call_to_rewrite(extractor::read_ir(file.input).value_or(""));
  }
  Flags flags = extractor::program_flags(file.flags, file.tuning, file.language);
  // `__FILE__` shows this name. One that starts with - or @ would pass for a flag.
  const bool is_plain = file.directory.empty() && file.input.shown.find_first_of("-@") != 0;
  flags.push_back(is_plain ? file.input.shown : file.input.real.string());
  return {std::move(flags), file.directory};
}

void join_module(llvm::Linker& linker, std::unique_ptr<llvm::Module> module,
                 const std::string& name) {
  std::string problem;
  llvm::LLVMContext& context = module->getContext();
  context.setDiagnosticHandlerCallBack(
      [](const llvm::DiagnosticInfo* info, void* text) {
        if (info->getSeverity() == llvm::DS_Error) {
          llvm::raw_string_ostream stream(*static_cast<std::string*>(text));
          llvm::DiagnosticPrinterRawOStream printer(stream);
          info->print(printer);
        }
      },
      &problem);
  const bool failed = linker.linkInModule(std::move(module));
  context.setDiagnosticHandlerCallBack(nullptr);
  if (failed) {
    throw UserError(fmt::format("{} cannot be linked with the program's other files ({}). Name "
                                "only the files of one program.",
                                name, problem));
  }
}

} // namespace

Sources sources_of_program(std::span<const CompiledFile> files, bool has_libraries) {
  Sources sources;
  std::set<std::filesystem::path> taken;
  std::vector<std::string> mains;
  for (const CompiledFile& file : files) {
    if (!extractor::is_header(file.input.kind) && !(file.is_support && file.has_main) &&
        taken.insert(file.input.real).second) {
      sources.push_back(&file);
      if (file.has_main) {
        mains.push_back(file.input.shown);
      }
    }
  }
  if (mains.size() > 1) {
    constexpr std::size_t most_named = 5;
    throw UserError(fmt::format(
        "{} files define main: {}{}. Name one of them and the files that it needs. With -p, that "
        "one is enough.",
        mains.size(), fmt::join(std::span(mains).first(std::min(mains.size(), most_named)), ", "),
        mains.size() > most_named ? " and more" : ""));
  }
  if (sources.empty() || (mains.empty() && !has_libraries)) {
    throw UserError("no input defines main, so there is no program to run. Name the file that "
                    "does, or the library, as in -l gtest_main -l gtest.");
  }
  return sources;
}

std::unique_ptr<llvm::Module>
join_sources(const Sources& sources, unsigned jobs, llvm::LLVMContext& context,
             const std::function<void(const CompiledFile&, llvm::Module&)>& prepare) {
  std::vector<CompilerOutput> outputs(sources.size());
  extractor::CompilerPool pool(jobs);
  for (const auto [file, output] : llvm::zip(sources, outputs)) {
    submit(pool, call_for(*file), file->tuning, output);
  }
  pool.finish();
  auto program = std::make_unique<llvm::Module>("program", context);
  llvm::Linker linker(*program);
  for (const auto [file, output] : llvm::zip(sources, outputs)) {
    if (!output.succeeded) {
      throw UserError(fmt::format("cannot build the program, as with {} {}", file->input.shown,
                                  extractor::explain_compile_error(output.diagnostics)));
    }
    auto module =
        extractor::read_module(std::exchange(output.bitcode, {}), file->input.shown, context);
    llvm::StripDebugInfo(*module);
    prepare(*file, *module);
    join_module(linker, std::move(module), file->input.shown);
  }
  return program;
}

void join(llvm::Module& program, const std::string& bitcode, const std::string& name) {
  llvm::Linker linker(program);
  join_module(linker, extractor::read_module(bitcode, name, program.getContext()), name);
}

CompilerOutput run_compiler(const CompilerCall& call, const Flags& optional) {
  CompilerOutput output;
  extractor::CompilerPool pool(1);
  submit(pool, call, optional, output);
  pool.finish();
  return output;
}

} // namespace metarel::monitor
