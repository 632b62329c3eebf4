#pragma once

#include <cstddef>
#include <cstdint>

/// Where a sandbox keeps the memory that the user's code works in. The parts lie so far from each
/// other, and from metarel's own memory, that no 32-bit index leads from one to another. As they
/// never move, a pointer has the same value in every run.
namespace metarel::runner::address_map {

constexpr unsigned zone_bits = 37;
constexpr std::uintptr_t zone_size = std::uintptr_t{1} << zone_bits;

/// Each buffer has a zone to itself, and ends just below the middle of it.
constexpr std::uintptr_t buffers = 0x2000'0000'0000;
constexpr std::size_t buffer_count = 128;

constexpr std::uintptr_t stack_top = buffers + ((buffer_count + 1) * zone_size);
constexpr std::size_t stack_size = std::size_t{16} << 20U;

constexpr std::uintptr_t heap = stack_top + zone_size;
constexpr std::size_t heap_regions = 32;
constexpr unsigned heap_region_bits = 31;

/// For each block of the user's code, the number of the last call that reached it.
constexpr std::uintptr_t marks = heap + zone_size;
constexpr std::size_t mark_count = std::size_t{1} << 22U;

/// For each comparison in the user's code, its last `Operands`.
constexpr std::uintptr_t operands = marks + (mark_count * sizeof(std::uint32_t));
constexpr std::size_t operand_count = std::size_t{1} << 16U;

/// Nothing is mapped here. Each symbol that nothing defines gets a stretch, so a fault names it.
constexpr std::uintptr_t unresolved = marks + zone_size;
constexpr std::size_t unresolved_stretch = std::size_t{1} << 24U;

/// Maps zeroed memory that costs nothing until it is touched. Throws `MachineError`.
void map(std::uintptr_t address, std::size_t size);
/// The same, but false where that would throw.
[[nodiscard]] bool try_to_map(std::uintptr_t address, std::size_t size);

/// Zeroes private memory, and gives whole pages of a large range back to the system.
void zero(std::byte* memory, std::size_t size);

} // namespace metarel::runner::address_map
