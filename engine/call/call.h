#pragma once

#include "core/outcome.h"
#include "core/signature.h"
#include "engine/call/cells.h"

#include <cstddef>
#include <string>
#include <vector>

namespace metarel::engine {

using Code = void (*)();
/// What the harness writes for a type of function. Given a `call`, it moves numbers into or out of
/// the `objects`: the arguments and then the result. Given none, it calls the function with them.
using Entry = void (*)(void* call, void* const* objects, Code function);

/// A buffer, or one of the rows of a matrix that lie apart.
struct Block {
  /// Each buffer of a function has a zone, and so have all the rows of one matrix.
  std::size_t zone = 0;
  std::size_t size = 0;
  /// A table of pointers needs no alignment beyond theirs.
  bool is_table = false;
  /// `rows` is zero for a buffer. Rows come in order.
  std::size_t row = 0;
  std::size_t rows = 0;
};

/// Where arguments lie.
class Memory {
public:
  Memory() = default;
  Memory(const Memory&) = delete;
  Memory& operator=(const Memory&) = delete;
  virtual ~Memory() = default;

  /// Replaces what the zone held, with memory that is aligned for any SIMD load.
  virtual void* place(const Block& block) = 0;
  /// A container is about to allocate the block.
  virtual void expect(const Block& block) = 0;
  /// Whether the address is in or just beside the zone's buffer.
  virtual bool is_near(std::size_t zone, const void* address) const = 0;
  /// Asked only by `Call::observe`.
  virtual bool can_read(const void* /*address*/, std::size_t /*size*/) const { return true; }
};

/// Connects a signature's variables to the objects of an entry. A call is `fill`, `run`, `read`,
/// each of which executes compiled code. They allocate nothing once the buffers have grown.
class Call {
public:
  /// Where a mover is in the signature's bindings.
  struct Place;

  /// The signature and the memory must outlive it. Containers are left standing if `abandons`.
  Call(const Signature& signature, Entry entry, Code function, Memory& memory,
       bool abandons = false);
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call();

  /// Comes first, and executes nothing. Throws `std::length_error` for a stride beyond all reason.
  void spread(const Values& arguments);
  void fill();
  void run() const { entry_(nullptr, objects_, function_); }
  /// It follows pointers that the function may have spoilt.
  void read();
  /// In place of all three, it reads objects that someone else has made.
  void observe(void** objects);
  /// After that: the items between a variable's two iterators, or zero.
  std::size_t items_between(VariableId variable) const { return held_[variable].between; }
  /// Sets the outcome's values, or else its ending and detail.
  void gather(const Values& arguments, Outcome& outcome) const;

  /// After `spread`: its whole buffer, gaps included. Empty if it has no single buffer.
  std::vector<Number> memory_of(VariableId variable) const;
  /// What lies in each zone.
  const std::vector<std::string>& zone_names() const { return zone_names_; }

private:
  /// What a variable is in each call.
  struct Held {
    Cells cells;
    bool is_bound = false;
    bool is_given = false;
    bool has_buffer = false;
    char* buffer = nullptr;
    std::size_t between = 0;
  };

  Place plan(const Binding& binding, bool is_result, bool is_owned);
  std::size_t add_zone(const std::string& name);
  void fail(Ending ending, const char* phrase);

  const Signature& signature_;
  Entry entry_;
  Code function_;
  Memory& memory_;
  std::vector<Held> held_;
  std::vector<std::string> zone_names_;
  std::vector<Place> roots_;
  /// Where each object starts in the first zone, and then where they end.
  std::vector<std::size_t> offsets_;
  /// It lies after them, so that an entry whose stack is spoilt reaches nothing of the engine's.
  void** objects_ = nullptr;
  bool fills_ = true;
  bool observes_ = false;
  /// Counts the fills and reads.
  std::size_t pass_ = 0;
  Ending ending_ = Ending::returned;
  const char* problem_ = nullptr;
};

// What the movers call. A null place stands for nothing to do.

using metarel_size = std::size_t;
/// The place of a parameter, or after those of the result.
void* metarel_argument(void* call, std::size_t index);
/// The place of a struct's member.
void* metarel_part(void* place, const char* name);
/// The place of what a pointer or a container holds.
void* metarel_inside(void* place);
/// Whether objects are being built, rather than read.
int metarel_fills(void* place);
/// Whether a container that has been read is to be destroyed.
int metarel_destroys(void* place);
/// How many items of so many numbers to move. `held` is a container's own count.
std::size_t metarel_count(void* place, std::size_t numbers, std::size_t held);
/// Where those items are, given the address that the pointer holds.
void* metarel_address(void* place, const void* held, std::size_t item_size);
/// A container is about to allocate those items.
void metarel_expect(void* place, std::size_t item_size);
/// The next numbers to take or to put back.
Number* metarel_numbers(void* place, std::size_t count);
/// The commonest movers, which need not be compiled each time.
void metarel_floats(void* place, void* objects, std::size_t count);
void metarel_doubles(void* place, void* objects, std::size_t count);

} // namespace metarel::engine
