#include "monitor/build/executable.h"

#include "core/error.h"
#include "core/files.h"
#include "core/lists.h"
#include "core/paths.h"
#include "embedded/monitor_runtime.h"
#include "extractor/project/input/flags.h"
#include "harness/call_writer.h"
#include "harness/declarations.h"
#include "monitor/build/probes.h"
#include "monitor/build/whole_program.h"

#include <fmt/format.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/IRBuilder.h>

#include <map>

namespace metarel::monitor {
namespace {

namespace fs = std::filesystem;

/// Holds the number of a function's watch. Unlike its name, it outlasts linking.
constexpr const char* watch_mark = "metarel-watch";

/// A header's static function has a copy in each file that includes it.
void mark_watched(std::span<const Watch> watches, const extractor::CompiledFile& file,
                  llvm::Module& module) {
  for (const auto [number, watch] : llvm::enumerate(watches)) {
    const Function& function = watch.function;
    llvm::Function* const code = module.getFunction(stem_of_symbol(function.symbol));
    if (code != nullptr && !code->isDeclaration() && code->arg_size() == watch.arguments.size() &&
        (code->hasLocalLinkage() ? !function.exported && (file.provenance.user_files.empty() ||
                                                          file.provenance.user_files.contains(
                                                              real_path_of(function.location.file)))
                                 : function.exported || !code->hasExternalLinkage())) {
      code->addFnAttr(watch_mark, std::to_string(number));
    }
  }
}

std::size_t watch_of(const llvm::Function& function) {
  return function.getFnAttributeAsParsedInteger(watch_mark);
}

/// Compiles their entries into the program. Returns the name of each, where it has one.
std::map<std::size_t, std::string> add_entries(std::span<const Watch> watches,
                                               std::span<llvm::Function* const> functions,
                                               llvm::Module& program) {
  harness::Declarations declarations;
  harness::CallWriter writer({});
  std::map<std::size_t, std::string> names;
  for (const llvm::Function* const function : functions) {
    try {
      names[watch_of(*function)] =
          writer.add_entry(declarations.declare(watches[watch_of(*function)].function.type));
    } catch (const UserError&) {
      continue; // Only its own source can declare its types.
    }
  }
  // The program runs here, so it passes vectors as this processor does.
  const extractor::CompilerOutput output = run_compiler(
      {.arguments = {"-w", "-std=c++17", "-march=native", "-O1", "-Xclang", "-disable-llvm-passes",
                     "-x", "c++", "-"},
       .standard_input = fmt::format("{}{}{}extern \"C\" {{\n{}}}\n",
                                     declarations.needs_vector() ? "#include <vector>\n" : "",
                                     writer.prelude(), declarations.text(), writer.text())});
  if (!output.succeeded) {
    throw std::runtime_error("the calls of the watched functions do not compile: " +
                             output.diagnostics);
  }
  join(program, output.bitcode, "the monitor");
  return names;
}

void add_monitor(const BuildOrder& order, llvm::Module& program) {
  Functions watched;
  for (llvm::Function& function : program) {
    if (function.hasFnAttribute(watch_mark) && can_copy(function)) {
      watched.insert(&function);
    }
  }
  const Functions stateful = stateful_functions(program);
  const Functions heavy = heavy_functions(program);
  // Linking replaces no definition that is there.
  const auto entries = add_entries(order.watches, watched.getArrayRef(), program);
  watched.remove_if([&](llvm::Function* one) { return !entries.contains(watch_of(*one)); });

  std::map<std::size_t, llvm::GlobalVariable*> sites;
  add_gates(watched, [&](llvm::Function& function, const Bodies& bodies) {
    const std::size_t number = watch_of(function);
    const Watch& watch = order.watches[number];
    if (!sites.contains(number)) {
      const bool needs_state = stateful.contains(&function) && !watch.function.adapter &&
                               !watch.function.signature.is_random();
      sites[number] = add_site(watch, number, *program.getFunction(entries.at(number)),
                               needs_state ? bodies.plain : nullptr);
    }
    add_probes(watch, *sites[number], bodies, heavy.contains(&function));
  });
  llvm::GlobalVariable* const path =
      llvm::IRBuilder<>(program.getContext())
          .CreateGlobalString(order.log_path, "metarel_log_path", 0, &program);
  path->setLinkage(llvm::GlobalValue::ExternalLinkage);
}

/// Some of the sources' flags bear on the optimiser or the linker too.
extractor::Flags tuning_of(const Sources& sources) {
  extractor::Flags flags;
  for (const extractor::CompiledFile* const file : sources) {
    append(flags, file->tuning);
  }
  // A function that was compiled for less says so itself.
  const bool is_keen = llvm::is_contained(flags, "-O3") || llvm::is_contained(flags, "-Ofast");
  flags.emplace_back(is_keen ? "-O3" : "-O2");
  return flags;
}

[[noreturn]] void refuse_link(llvm::StringRef diagnostics) {
  constexpr std::size_t most_lines = 8;
  std::vector<llvm::StringRef> lines;
  for (const llvm::StringRef line : llvm::split(diagnostics.trim(), '\n')) {
    // The places that the linker names lie in files that are gone.
    if (!line.contains("in function") && !line.contains("linker command failed")) {
      const llvm::StringRef cause = line.substr(line.find("undefined reference"));
      lines.push_back(cause.empty() ? line : cause);
    }
  }
  lines.erase(llvm::unique(lines), lines.end());
  lines.resize(std::min(lines.size(), most_lines));
  throw UserError(fmt::format("the program does not link:\n{}\nName all of its sources, and its "
                              "libraries with -l and -L.",
                              llvm::join(lines, "\n")));
}

} // namespace

fs::path build_executable(const BuildOrder& order) {
  const Sources sources = sources_of_program(order.files, !order.libraries.empty());
  llvm::LLVMContext context;
  const std::unique_ptr<llvm::Module> program =
      join_sources(sources, order.jobs, context, std::bind_front(mark_watched, order.watches));
  const auto first = std::ranges::max(sources, {}, &extractor::CompiledFile::has_main);
  const extractor::Flags tuning = tuning_of(sources);
  extractor::CompilerCall call{.arguments = tuning,
                               .executable = order.folder / first->input.real.stem()};
  append(call.arguments,
         {"-w", "-Qunused-arguments", "-fno-color-diagnostics", "-ffunction-sections", "-x", "ir",
          "-", "-x", "none", "-pthread", "-Wl,--gc-sections,--as-needed,--start-group"});
  for (const fs::path& library : order.libraries) {
    append(call.arguments, {fs::absolute(library), "-Xlinker", "-rpath", "-Xlinker",
                            fs::absolute(library).parent_path()});
  }
  call.arguments.emplace_back("-Wl,--end-group");
  if (!order.watches.empty()) {
    add_monitor(order, *program);
    const fs::path runtime = order.folder / "metarel_runtime.so";
    write_file(runtime, embedded::monitor_runtime());
    call.arguments.push_back(runtime);
  }
  llvm::raw_string_ostream bitcode(call.standard_input);
  llvm::WriteBitcodeToFile(*program, bitcode);
  const extractor::CompilerOutput output = run_compiler(call, tuning);
  if (output.ending == extractor::CompilerEnding::crashed) {
    throw UserError("cannot build the program: " + output.breakdown);
  }
  if (!output.succeeded) {
    refuse_link(output.diagnostics);
  }
  return call.executable;
}

} // namespace metarel::monitor
