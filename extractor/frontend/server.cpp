// Loading clang's libraries takes longer than compiling a small file. So for a project, this plugin
// is preloaded into one clang, which then runs no `main` itself but forks a compiler for each
// order.

#include "extractor/exchange/launch.h"

#include <dlfcn.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <vector>

namespace metarel::extractor {
namespace {

using Main = int(int, char**, char**);

[[noreturn]] void run_order(const Order& order) {
  llvm::SmallString<0> text;
  llvm::cantFail(llvm::sys::fs::readNativeFileToEOF(order.words, text));
  std::vector<char*> words;
  for (char* word = text.begin(); word != text.end(); word += std::strlen(word) + 1) {
    words.push_back(word);
  }
  words.push_back(nullptr);
  auto* const compile = reinterpret_cast<Main*>(dlsym(RTLD_DEFAULT, "main"));
  _exit(set_up_compiler(order.given, words.front())
            ? compile(static_cast<int>(words.size()) - 2, &words[1], environ)
            : EXIT_FAILURE);
}

int serve(int /*count*/, char** /*words*/, char** /*environment*/) {
  unsetenv("LD_PRELOAD");
  for (Order order; dlsym(RTLD_DEFAULT, "main") != nullptr && receive_order(STDIN_FILENO, order);) {
    // It becomes metarel's child, to be waited for like any other compiler.
    const auto process = static_cast<pid_t>(syscall(SYS_clone, CLONE_PARENT | SIGCHLD, 0, 0, 0, 0));
    if (process == 0) {
      run_order(order);
    }
    for (const int descriptor : order.given) {
      close(descriptor);
    }
    close(order.words);
    std::ignore = write(STDIN_FILENO, &process, sizeof process);
  }
  _exit(EXIT_SUCCESS);
}

} // namespace
} // namespace metarel::extractor

/// Takes the place of the C library's `__libc_start_main`, which calls `main`.
[[gnu::visibility("default")]] int start_server(metarel::extractor::Main* main, int count,
                                                char** words, void* initialise, void* finish,
                                                void* finish_loader,
                                                void* stack) __asm__("__libc_start_main");

int start_server(metarel::extractor::Main* /*main*/, int count, char** words, void* initialise,
                 void* finish, void* finish_loader, void* stack) {
  return reinterpret_cast<decltype(&start_server)>(dlsym(RTLD_NEXT, "__libc_start_main"))(
      metarel::extractor::serve, count, words, initialise, finish, finish_loader, stack);
}
