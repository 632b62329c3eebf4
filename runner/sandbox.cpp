#include "runner/sandbox.h"

#include "core/error.h"
#include "core/lists.h"
#include "runner/call/compiled_function.h"
#include "runner/guard/confine.h"
#include "runner/guard/guarded_call.h"
#include "runner/program_state.h"

#include <dlfcn.h>
#include <fmt/core.h>
#include <llvm/ADT/Twine.h>
#include <llvm/BinaryFormat/Magic.h>

#include <cstdlib>
#include <list>
#include <ranges>

namespace metarel::runner {
namespace {

bool is_archive(const std::filesystem::path& path) {
  llvm::file_magic magic;
  return !llvm::identify_magic(path.string(), magic) && magic == llvm::file_magic::archive;
}

/// Its constructors run under the guards.
void* load_shared_library(const std::filesystem::path& path) {
  void* handle = nullptr;
  // The files that the loader reads are the libraries themselves.
  const bool read_surroundings = call_state.read_surroundings;
  call_initialiser([&] {
    handle = dlopen(path.c_str(), RTLD_LAZY | RTLD_GLOBAL);
    // LLVM's OpenMP starts on its first use, and tries to write a file that it can do without.
    if (void* const start = handle == nullptr ? nullptr : dlsym(handle, "omp_get_max_threads")) {
      reinterpret_cast<int (*)()>(start)();
    }
  });
  call_state.read_surroundings = read_surroundings;
  if (call_state.stop.ending != Ending::returned) {
    throw UserError(fmt::format("the library {} {} while it is loaded. Link its static form, or "
                                "give metarel its sources.",
                                path.string(), call_state.stop.phrase));
  }
  if (handle == nullptr) {
    throw UserError(fmt::format("cannot load a library: {}. Name the libraries that it needs with "
                                "-l too, after it.",
                                dlerror()));
  }
  return handle;
}

std::vector<Library> load_libraries(std::span<const std::filesystem::path> paths) {
  auto libraries = mapped(paths, [&](const std::filesystem::path& path) { return Library{path}; });
  // Numeric libraries would otherwise start threads.
  for (const char* const name :
       {"OMP_NUM_THREADS", "OMP_THREAD_LIMIT", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"}) {
    setenv(name, "1", 1);
  }
  // As for a linker, a library comes before those that it needs.
  for (Library& library : std::views::reverse(libraries)) {
    if (!is_archive(library.path)) {
      library.handle = load_shared_library(library.path);
    }
  }
  return libraries;
}

} // namespace

struct Sandbox::State {
  explicit State(Program::State& compiled) : program(compiled) {}

  Callable& open_alone(Program::State& from, const Function& function, Mutants mutants) {
    if (libraries.size() != program.options.libraries.size()) {
      libraries = load_libraries(program.options.libraries);
    }
    images.push_back(from.compiler.compile({&function.called(), 1}, mutants, libraries));
    return functions.emplace_back(function, images.back(), buffers, memory);
  }

  Callable& open(Program::State& from, const Function& function) {
    return from.image.entries.contains(function.called())
               ? functions.emplace_back(function, from.image, buffers, memory)
               : open_alone(from, function, from.mutants());
  }

  Program::State& program;
  std::vector<Library> libraries;
  Buffers buffers;
  ProgramMemory memory;
  std::list<Image> images;
  std::list<CompiledFunction> functions;
};

Sandbox::Sandbox(const Program& program, const Channel& channel, std::vector<int> kept)
    : state_(std::make_unique<State>(*program.state_)) {
  confine_process(state_->program.filter, channel.descriptor(), std::move(kept));
}

Sandbox::~Sandbox() = default;

Callable& Sandbox::open(const Function& function) {
  return state_->open(state_->program, function);
}

Callable& Sandbox::open(const Program& program, const Function& function) {
  return state_->open(*program.state_, function);
}

Callable* Sandbox::open_with_repairs(const Function& function) {
  try {
    return &state_->open_alone(state_->program, function, Mutants::all);
  } catch (const UserError&) {
    return nullptr;
  }
}

bool Sandbox::lacked_memory() const { return call_state.lacked_memory; }
bool Sandbox::read_surroundings() const { return call_state.read_surroundings; }

} // namespace metarel::runner
