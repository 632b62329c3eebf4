#include "extractor/signature/usage.h"

#include <llvm/ADT/STLExtras.h>

namespace metarel::extractor::signature {
namespace {

double end_of(const Access& access) {
  return access.offset.constant() + static_cast<double>(access.width);
}

/// Whether the read trails a write of its own loop, as `y[i - 1]` does `y[i]`.
bool trails(const Access& read, const Access& write, const Trace& trace, Bounds& bounds) {
  const Symbols symbols = write.offset.symbols();
  const auto* trip = llvm::find_if(symbols, [&](SymbolId symbol) {
    return trace.is(symbol, Symbol::Kind::trip) || trace.is(symbol, Symbol::Kind::counter);
  });
  if (trip == symbols.end()) {
    return false;
  }
  const double direction = write.offset.split(*trip).factor.at(1) > 0 ? 1 : -1;
  const Bound lead = bounds.upper((read.offset - write.offset) * direction, read.guard);
  // One round of an outer loop behind, whichever way the inner one runs.
  const bool is_round_behind =
      llvm::any_of(llvm::make_range(trip + 1, symbols.end()), [&](SymbolId outer) {
        return trace.is(outer, Symbol::Kind::trip) &&
               write.offset - read.offset == write.offset.split(outer).factor;
      });
  return is_round_behind ||
         (lead.is_exact && llvm::any_of(lead.options, [](const Polynomial& option) {
            return !option.is_zero() && is_never_negative(0 - option);
          }));
}

bool reads_own_result(const Access& read, llvm::ArrayRef<const Access*> writes, const Trace& trace,
                      Bounds& bounds) {
  double filled = 0;
  for (const Access* write : writes) {
    if (write > &read || trace.are_exclusive(write->guard, read.guard)) {
      continue;
    }
    if (write->offset == read.offset || bounds.moves(write->offset)) {
      return true;
    }
    if (write->offset.is_constant()) {
      if (read.offset.is_constant() && write->offset.constant() <= read.offset.constant() &&
          read.offset.constant() < end_of(*write)) {
        return true;
      }
      filled += static_cast<double>(write->width);
    }
  }
  if (read.offset.is_constant()) {
    return false;
  }
  if (filled > 0 &&
      llvm::any_of(bounds.upper(read.offset, read.guard).options, [&](const auto& last) {
        return last.is_constant() && last.constant() < filled;
      })) {
    return true;
  }
  const auto updates = [&](const Access* write) { return write->offset == read.offset; };
  constexpr std::size_t most_tried = 8;
  return llvm::none_of(writes, updates) &&
         llvm::any_of(writes.take_front(most_tried),
                      [&](const Access* write) { return trails(read, *write, trace, bounds); });
}

} // namespace

Accesses touching(const Accesses& accesses, std::int64_t offset, std::size_t size) {
  const auto begin = static_cast<double>(offset);
  Accesses found;
  for (const Access& access : accesses) {
    if (access.offset.constant() < begin + static_cast<double>(size) &&
        (access.offset.is_constant()
             ? end_of(access) > begin
             : access.width == 0 ||
                   access.offset.constant() >= begin - static_cast<double>(size))) {
      found.push_back(access);
    }
  }
  return found;
}

Usage usage_of(const Accesses& accesses, const Trace& trace, Bounds& bounds) {
  Usage usage;
  std::vector<const Access*> writes;
  for (const Access& access : accesses) {
    usage.escapes = usage.escapes || access.kind == Access::Kind::escape;
    usage.is_written = usage.is_written || access.kind == Access::Kind::write;
    if (access.kind != Access::Kind::read) {
      writes.push_back(&access);
    }
  }
  usage.starts_with_write = !writes.empty() && writes[0] == accesses.data();
  usage.is_read = llvm::any_of(accesses, [&](const Access& access) {
    return access.kind == Access::Kind::read && !reads_own_result(access, writes, trace, bounds);
  });
  if (usage.is_written && accesses.back().kind == Access::Kind::read) {
    const Symbols last = accesses.back().offset.symbols();
    usage.is_consumed = llvm::none_of(last, [&](SymbolId symbol) {
      return trace.symbols[symbol].moves && writes.back()->offset.mentions(symbol);
    });
  }
  return usage;
}

} // namespace metarel::extractor::signature
