#include "runner/compile/symbols.h"

#include <dlfcn.h>

#include <array>
#include <ios>

namespace metarel::runner {
namespace {

void* find_in_runtime(const std::string& symbol) {
  static const std::ios_base::Init standard_streams;
  static const std::array runtimes{dlopen("libm.so.6", RTLD_LAZY), dlopen("libc.so.6", RTLD_LAZY),
                                   dlopen("libgcc_s.so.1", RTLD_LAZY),
                                   dlopen("libstdc++.so.6", RTLD_LAZY)};
  for (void* const runtime : runtimes) {
    if (void* const address = runtime == nullptr ? nullptr : dlsym(runtime, symbol.c_str())) {
      return address;
    }
  }
  if (symbol.starts_with("__atomic_")) {
    static void* const atomics = dlopen("libatomic.so.1", RTLD_LAZY);
    return atomics == nullptr ? nullptr : dlsym(atomics, symbol.c_str());
  }
  return nullptr;
}

} // namespace

void* find_loaded_symbol(const std::string& symbol, std::span<const Library> libraries) {
  void* const in_runtime = find_in_runtime(symbol);
  for (const Library& library : libraries) {
    // A library also answers for those that it depends on.
    void* const address =
        library.handle == nullptr ? nullptr : dlsym(library.handle, symbol.c_str());
    if (address != nullptr && address != in_runtime) {
      return address;
    }
  }
  // The live `std::cout` or type information may be a copy within the executable.
  void* const live = in_runtime != nullptr && symbol.starts_with("_Z")
                         ? dlsym(RTLD_DEFAULT, symbol.c_str())
                         : nullptr;
  return live == nullptr ? in_runtime : live;
}

} // namespace metarel::runner
