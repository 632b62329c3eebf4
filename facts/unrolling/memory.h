#pragma once

#include "facts/unrolling/bitwise.h"

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <vector>

namespace metarel::facts {

/// A variable, a buffer or a global. Offsets are in bytes.
struct MemoryObject {
  /// Gives what lies at an offset before any store: at least one byte. Without it, nothing does.
  std::function<Bits(std::int64_t offset, unsigned width)> content;
  /// Where that content ends, if it is data.
  std::int64_t size = 0;
  /// For a long constant table: gives the entry at an offset that depends on data.
  std::function<Bits(TermId offset, unsigned width)> look_up;
};

/// What all paths share. An address is a number whose high bits name its object.
struct Heap {
  Algebra& algebra;
  unsigned pointer_width = 64;
  /// A deque, as reading a global may add another.
  std::deque<MemoryObject> objects = {{}};
  /// Grows with the cells that were copied or compared.
  std::size_t effort = 0;

  /// Returns the object's address.
  Bits add(MemoryObject object);
  /// From one object's address to the next.
  [[nodiscard]] double spacing() const { return pointer_width < 64 ? 0x1p20 : 0x1p32; }
  [[nodiscard]] double address_of(std::size_t object, std::int64_t offset) const {
    return (static_cast<double>(object) * spacing()) + static_cast<double>(offset);
  }
};

/// The stores of one set of paths. It is cheap to copy.
class Memory {
public:
  explicit Memory(Heap& heap) : heap_(&heap) {}

  [[nodiscard]] Bits load(const Bits& address, unsigned width, bool is_real) const;
  void store(const Bits& address, const Bits& value);

  /// A term that depends on the data which unknown code could read from the address on.
  [[nodiscard]] TermId digest(const Bits& address) const;
  /// Unknown code has written all of the address's object, as a function of `cause`.
  void forget(const Bits& address, TermId cause);

  /// Makes this the memory of its own paths and those of `other`.
  void join(const Memory& other, const std::function<Bits(const Bits&, const Bits&)>& choose);

private:
  struct Stores {
    std::map<std::int64_t, Bits> cells;
    /// If defined, all other cells are unknown functions of it.
    TermId cause = undefined_term;
  };
  struct Place {
    std::size_t object = 0;
    std::int64_t offset = 0;
  };

  [[nodiscard]] Place place_of(double address) const;
  [[nodiscard]] const Stores& stores_in(std::size_t object) const;
  [[nodiscard]] Stores& own_stores_in(std::size_t object);
  [[nodiscard]] Bits read(Place place, unsigned width) const;
  void write(Place place, const Bits& value);
  [[nodiscard]] Bits load_at(TermId address, unsigned width, bool is_real, int depth) const;
  /// Some of the places that an address which depends on data may mean.
  [[nodiscard]] std::vector<Place> places_for(TermId address, unsigned width) const;

  Heap* heap_;
  std::vector<std::shared_ptr<Stores>> stores_;
};

} // namespace metarel::facts
