#pragma once

#include "core/descriptor.h"
#include "extractor/exchange/messages.h"

#include <sys/types.h>

#include <cstdint>
#include <deque>
#include <filesystem>
#include <functional>
#include <list>
#include <optional>
#include <string>
#include <vector>

namespace metarel::extractor {

struct CompilerCall {
  std::vector<std::string> arguments;
  /// Where it runs; empty for the working directory.
  std::filesystem::path directory;
  std::string standard_input;
  /// For the plugin, which only source needs.
  std::optional<FrontendRequest> request;
};

enum class CompilerEnding : std::uint8_t {
  /// It gave its answer, which may be that the code is wrong.
  answered,
  /// It met a bug of its own, which another way to compile may avoid.
  crashed,
  /// It was killed, or the machine refused it something. That says nothing about the code.
  interrupted,
};

struct CompilerOutput {
  bool succeeded = false;
  CompilerEnding ending = CompilerEnding::answered;
  /// Why it gave no answer, and the remedy.
  std::string breakdown;
  std::string bitcode;
  std::string diagnostics;
  FrontendReport report;
};

/// Runs clang, a few at a time, with no shell, thread or temporary file. However this process
/// ends, the compilers and all that they started end with it.
class CompilerPool {
public:
  /// Asked just before the compiler starts, so that a call profits from earlier results.
  using Planner = std::function<CompilerCall()>;
  using Handler = std::function<void(CompilerOutput)>;

  explicit CompilerPool(unsigned jobs);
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
    Handler handler;
  };

  void start_waiting_calls();
  [[nodiscard]] Running start(const CompilerCall& call);
  [[nodiscard]] Running wait_for_one();
  [[nodiscard]] static CompilerOutput collect(Running& ended);

  unsigned jobs_;
  Descriptor plugin_;
  std::deque<Waiting> waiting_;
  std::list<Running> running_;
};

} // namespace metarel::extractor
