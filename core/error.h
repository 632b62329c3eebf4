#pragma once

#include <stdexcept>
#include <string>

namespace metarel {

/// A problem that the user can mend. The message names the cause and the remedy.
class UserError : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// The machine refused metarel something that it needs, such as memory or a process. It says
/// nothing about the user's code. The message names the cause and the remedy.
class MachineError : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// An input that could not be read or compiled. It does not stop the other inputs.
struct InputError {
  std::string file;
  std::string message;

  bool operator==(const InputError&) const = default;
};

} // namespace metarel
