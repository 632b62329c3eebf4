#include "extractor/project/link/library_names.h"

#include <dlfcn.h>
#include <llvm/Analysis/TargetLibraryInfo.h>

namespace metarel::extractor {

bool is_replaceable_library_name(const std::string& name) {
  // Clang knows these, each with the endings f and l too, although LLVM does not.
  const auto is_clang_builtin = [](llvm::StringRef stem) {
    return llvm::is_contained({"fma", "lrint", "llrint", "lround", "llround", "nan", "finite",
                               "__finite", "copysign", "fdim", "ilogb", "scalbn", "hypot"},
                              stem);
  };
  static const llvm::TargetLibraryInfoImpl library;
  llvm::LibFunc known{};
  const bool has_ending = name.ends_with('f') || name.ends_with('l');
  return library.getLibFunc(name, known) || is_clang_builtin(name) ||
         (has_ending && is_clang_builtin(llvm::StringRef(name).drop_back()));
}

bool host_defines(const std::string& symbol) {
  return symbol == "__dso_handle" || symbol == "atexit" ||
         dlsym(RTLD_DEFAULT, symbol.c_str()) != nullptr;
}

} // namespace metarel::extractor
