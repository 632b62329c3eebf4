#pragma once

#include <cstddef>
#include <cstdint>

/// What compiled code calls before it reads or writes. Each stops the call if the bytes are out of
/// bounds.
namespace metarel::runner::accesses {

/// Through a pointer that may lead into an argument or the heap.
void check_read(std::uintptr_t address, std::size_t size);
void check_write(std::uintptr_t address, std::size_t size);

/// Within a local or global variable that starts at `begin` and has `extent` bytes.
void check_variable_read(std::uintptr_t address, std::size_t size, std::uintptr_t begin,
                         std::size_t extent, const char* name);
void check_variable_write(std::uintptr_t address, std::size_t size, std::uintptr_t begin,
                          std::size_t extent, const char* name);

} // namespace metarel::runner::accesses
