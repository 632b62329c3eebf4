#pragma once

#include "core/descriptor.h"
#include "core/outcome.h"
#include "core/signature.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What travels between metarel and the runtime in the user's program.
namespace metarel::monitor {

/// The way from one of a real call's parameters to the object that a signature's parameter binds.
struct Route {
  std::size_t parameter = 0;
  /// Each is added in turn, and between two of them a pointer is followed.
  std::vector<std::size_t> offsets = {0};
  /// The object is a pointer to where that ends.
  bool takes_address = false;
};

/// How to record a function's inputs.
struct Tap {
  Signature signature;
  /// One for each of its parameters. An adapter has some that no real call shows.
  std::vector<std::optional<Route>> routes;
};

/// A call to make in a snapshot, which answers with an `Outcome`.
struct Order {
  Values arguments;
  CallOptions options;
};

/// A snapshot's ends of the two pipes. It stops itself once it has them.
constexpr int orders_descriptor = 250;
constexpr int outcomes_descriptor = 251;

/// For `Tap`, `Values`, `Order` and `Outcome`.
template <class T> [[nodiscard]] std::string packed(const T& value);
template <class T> [[nodiscard]] T unpacked(std::string_view bytes);

/// These fail where the other side is gone.
[[nodiscard]] bool send_message(const Descriptor& pipe, std::string_view bytes);
[[nodiscard]] std::optional<std::string> receive_message(const Descriptor& pipe);

} // namespace metarel::monitor
