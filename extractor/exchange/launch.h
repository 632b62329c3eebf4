#pragma once

#include <array>

// How a process becomes a compiler, whether metarel starts it or the server forks it.
namespace metarel::extractor {

/// One file holds the request, and another takes the report.
inline constexpr int request_descriptor = 3;
inline constexpr int report_descriptor = 4;
inline constexpr int plugin_descriptor = 5;
inline constexpr int lifeline_descriptor = 6;

/// What the compiler gets as its descriptors 0 to `lifeline_descriptor`. All lie above those.
using GivenDescriptors = std::array<int, lifeline_descriptor + 1>;

/// What a server is sent for each compiler. It answers with the process's id, or with -1.
struct Order {
  GivenDescriptors given{};
  /// A file with the working directory and then the command's words, each ended by a zero.
  int words = -1;
};

/// Changes no memory, so it may follow `vfork`. The kernel is told to kill the process's group when
/// the lifeline's other end closes. Unlike PR_SET_PDEATHSIG, that also ends what a wrapper script
/// or clang's driver has started.
[[nodiscard]] bool set_up_compiler(const GivenDescriptors& given, const char* directory);

/// These pass the descriptors over a Unix socket. They return false if the other end has gone.
[[nodiscard]] bool send_order(int socket, const Order& order);
[[nodiscard]] bool receive_order(int socket, Order& order);

} // namespace metarel::extractor
