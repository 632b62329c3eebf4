#pragma once

namespace llvm {
class Function;
}

/// Rewrites that leave only plain loads and stores of numbers. Each returns whether it changed
/// anything.
namespace metarel::extractor {

/// Turns a load through a choice of pointers into a choice of loads, as `std::max` needs.
bool load_before_choosing(llvm::Function& function);

/// Turns a load from a table of rows into the address of that row in its matrix.
bool resolve_row_tables(llvm::Function& function);

/// Gives the function its own copy of each short constant table, so that the graph has its numbers.
bool localise_tables(llvm::Function& function);

/// Turns `memcpy`, `memset` and the fill marker into loops over elements.
bool expand_bulk_operations(llvm::Function& function);

} // namespace metarel::extractor
