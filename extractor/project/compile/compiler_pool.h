#pragma once

#include "core/descriptor.h"
#include "extractor/project/compile/compile_cache.h"
#include "extractor/project/compile/launcher.h"

#include <sys/types.h>

#include <deque>
#include <functional>
#include <list>
#include <string>

namespace metarel::extractor {

/// Runs clang, a few at a time, with no shell, thread or temporary file. However this process
/// ends, the compilers and all that they started end with it.
class CompilerPool {
public:
  /// Asked just before the compiler starts, so that a call profits from earlier results.
  using Planner = std::function<CompilerCall()>;
  using Handler = std::function<void(CompilerOutput)>;

  /// A cache must outlive it.
  explicit CompilerPool(unsigned jobs, CompileCache* cache = nullptr);
  CompilerPool(const CompilerPool&) = delete;
  CompilerPool& operator=(const CompilerPool&) = delete;
  ~CompilerPool();

  /// A handler may submit further calls.
  void submit(Planner planner, Handler handler);
  /// Returns when every call has been handled. Throws `UserError` if clang cannot be run, and
  /// `MachineError` if there is no room for even one.
  void finish();

private:
  struct Waiting {
    Planner planner;
    Handler handler;
  };
  struct Running {
    pid_t process = 0;
    Descriptor bitcode;
    /// Open where there is a request.
    Descriptor report;
    /// A pipe, whose end shows that the compiler is done.
    Descriptor messages;
    /// When it is closed, the compiler's process group is killed.
    Descriptor lifeline;
    std::string diagnostics;
    CompilerCall call;
    Handler handler;
  };

  void start_waiting_calls();
  [[nodiscard]] Running start(CompilerCall call);
  [[nodiscard]] Running wait_for_one();
  [[nodiscard]] static CompilerOutput collect(Running& ended);

  unsigned jobs_;
  CompileCache* cache_;
  Launcher launcher_;
  std::deque<Waiting> waiting_;
  std::list<Running> running_;
};

} // namespace metarel::extractor
