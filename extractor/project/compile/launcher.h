#pragma once

#include "core/descriptor.h"
#include "extractor/exchange/launch.h"

#include <sys/types.h>

#include <string>
#include <utility>
#include <vector>

// Where there is no room for a process or a file, these throw `MachineError`.
namespace metarel::extractor {

/// METAREL_CLANG, or else the clang that metarel was built with.
[[nodiscard]] std::string compiler_path();

/// The end to read from, and the end to write to. Like `memory_file`, they can be given to a
/// compiler.
[[nodiscard]] std::pair<Descriptor, Descriptor> new_pipe();
[[nodiscard]] Descriptor memory_file(std::string_view content = {});
[[nodiscard]] std::string content_of(const Descriptor& file);

/// Starts compilers, each as a child of this process in a group of its own.
class Launcher {
public:
  Launcher();
  Launcher(const Launcher&) = delete;
  Launcher& operator=(const Launcher&) = delete;
  ~Launcher() { end_server(); }

  /// What a compiler has to be given as its `plugin_descriptor`.
  [[nodiscard]] int plugin() const { return plugin_.get(); }

  /// Throws `UserError` if clang cannot be run.
  [[nodiscard]] pid_t start(std::vector<std::string> words, const GivenDescriptors& given,
                            const std::string& directory, bool runs_plugin);

private:
  void start_server();
  void end_server();
  /// Below zero if the server fails.
  [[nodiscard]] pid_t order(const std::vector<std::string>& words, const GivenDescriptors& given,
                            const std::string& directory) const;

  Descriptor plugin_;
  unsigned started_ = 0;
  /// A clang that forks the others, and ends when its socket closes.
  pid_t server_ = 0;
  Descriptor socket_;
  Descriptor lifeline_;
};

} // namespace metarel::extractor
