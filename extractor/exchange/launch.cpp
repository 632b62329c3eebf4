#include "extractor/exchange/launch.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

namespace metarel::extractor {
namespace {

/// One byte, with room for an order's descriptors.
struct Parcel {
  char byte = 0;
  iovec data{&byte, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(Order))> control{};
  msghdr message{.msg_iov = &data,
                 .msg_iovlen = 1,
                 .msg_control = control.data(),
                 .msg_controllen = control.size()};
};

} // namespace

bool set_up_compiler(const GivenDescriptors& given, const char* directory) {
  const int lifeline = given.back();
  bool is_ready = setpgid(0, 0) == 0 && fcntl(lifeline, F_SETOWN, -getpid()) == 0 &&
                  fcntl(lifeline, F_SETSIG, SIGKILL) == 0 &&
                  fcntl(lifeline, F_SETFL, O_ASYNC) == 0 &&
                  (*directory == '\0' || chdir(directory) == 0);
  for (std::size_t number = 0; number < given.size(); ++number) {
    is_ready = is_ready && dup2(given[number], static_cast<int>(number)) >= 0;
  }
  return is_ready;
}

bool send_order(int socket, const Order& order) {
  Parcel parcel;
  cmsghdr* const header = CMSG_FIRSTHDR(&parcel.message);
  header->cmsg_len = CMSG_LEN(sizeof order);
  header->cmsg_level = SOL_SOCKET;
  header->cmsg_type = SCM_RIGHTS;
  std::memcpy(CMSG_DATA(header), &order, sizeof order);
  return sendmsg(socket, &parcel.message, MSG_NOSIGNAL) == 1;
}

bool receive_order(int socket, Order& order) {
  Parcel parcel;
  if (recvmsg(socket, &parcel.message, MSG_CMSG_CLOEXEC) != 1 ||
      (parcel.message.msg_flags & MSG_CTRUNC) != 0) {
    return false;
  }
  std::memcpy(&order, CMSG_DATA(CMSG_FIRSTHDR(&parcel.message)), sizeof order);
  return true;
}

} // namespace metarel::extractor
