#include "monitor/exchange/messages.h"

#include "core/archive.h"

#include <unistd.h>

#include <cerrno>
#include <span>

namespace metarel::monitor {
namespace {

bool fill_from(const Descriptor& pipe, std::span<char> bytes) {
  while (!bytes.empty()) {
    const ssize_t count = read(pipe.get(), bytes.data(), bytes.size());
    if (count > 0) {
      bytes = bytes.subspan(static_cast<std::size_t>(count));
    } else if (count == 0 || errno != EINTR) {
      return false;
    }
  }
  return true;
}

} // namespace

template <class T> std::string packed(const T& value) { return archive::written(value); }
template <class T> T unpacked(std::string_view bytes) { return archive::read<T>(bytes); }

template std::string packed(const Tap&);
template Tap unpacked<Tap>(std::string_view);
template std::string packed(const Values&);
template Values unpacked<Values>(std::string_view);
template std::string packed(const Order&);
template Order unpacked<Order>(std::string_view);
template std::string packed(const Outcome&);
template Outcome unpacked<Outcome>(std::string_view);

bool send_message(const Descriptor& pipe, std::string_view bytes) {
  const std::size_t size = bytes.size();
  return pipe.write_all({reinterpret_cast<const char*>(&size), sizeof size}) &&
         pipe.write_all(bytes);
}

std::optional<std::string> receive_message(const Descriptor& pipe) {
  std::size_t size = 0;
  if (!fill_from(pipe, {reinterpret_cast<char*>(&size), sizeof size})) {
    return std::nullopt;
  }
  std::string bytes(size, 0);
  return fill_from(pipe, bytes) ? std::optional(std::move(bytes)) : std::nullopt;
}

} // namespace metarel::monitor
