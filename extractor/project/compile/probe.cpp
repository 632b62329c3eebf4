#include "extractor/project/compile/probe.h"

#include "core/lists.h"
#include "extractor/project/compile/compiler_pool.h"
#include "extractor/project/input/flags.h"

namespace metarel::extractor {

bool compiles_as_cpp(const std::string& text, const CompilerCall& like) {
  Flags flags = compiler_flags(like.arguments, Language::cpp);
  // Clang lets C++ have more of C than gcc does.
  std::erase_if(flags,
                [](const std::string& flag) { return flag == "-w" || flag.starts_with("-Wno-"); });
  append(flags, {"-Werror=vla", "-Werror=c11-extensions", "-fsyntax-only", "-"});
  bool compiles = false;
  CompilerPool pool(1);
  pool.submit([&] { return CompilerCall{flags, like.directory, text}; },
              [&](const CompilerOutput& output) { compiles = output.succeeded; });
  pool.finish();
  return compiles;
}

} // namespace metarel::extractor
