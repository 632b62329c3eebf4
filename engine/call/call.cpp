#include "engine/call/call.h"

#include <algorithm>
#include <cstring>

namespace metarel::engine {

struct Call::Place {
  using Kind = Binding::Kind;

  Call* call = nullptr;
  Kind kind = Kind::zero;
  std::string name;
  Held* held = nullptr;
  /// Holds what it points to, or its table of rows.
  std::size_t zone = 0;
  bool is_result = false;
  /// The function is given an empty container here, and sizes it itself.
  bool starts_empty = false;
  bool is_written = false;
  bool is_row = false;
  /// It is or holds a container that ends with the call.
  bool is_destroyed = false;
  /// A matrix's one part stands for each of its rows in turn.
  std::vector<Place> parts;

  /// The last pass that came here, and the items that it counted.
  std::size_t pass = 0;
  std::size_t items = 0;
  std::size_t numbers = 1;
  /// How many rows, or members of a record, the pass has seen.
  std::size_t seen = 0;

  static Call& call_at(void* address) { return *static_cast<Call*>(address); }
  static Place& at(void* address) { return *static_cast<Place*>(address); }
  static Place* root(void* address, std::size_t index) {
    return index < call_at(address).roots_.size() ? call_at(address).roots_[index].enter()
                                                  : nullptr;
  }

  bool fills() const { return call->fills_; }
  bool has_rows() const { return kind == Kind::row_pointers || kind == Kind::nested_vector; }

  Place* enter() {
    pass = call->pass_;
    seen = 0;
    // Two lengths that must be equal are one variable.
    if (held != nullptr && kind != Kind::buffer_end) {
      held->cells.rewind();
    }
    return kind != Kind::zero && (fills() ? !is_result : is_written || is_destroyed) ? this
                                                                                     : nullptr;
  }

  Place* part(const char* wanted) {
    // The members of a point are the next numbers of one variable.
    if (kind != Kind::record) {
      return this;
    }
    // Members mostly come in order. A base may have one of the same name.
    for (std::size_t tried = 0; tried < parts.size(); ++tried) {
      Place& member = parts[seen++ % parts.size()];
      if (member.pass != call->pass_ && member.name == wanted) {
        return member.enter();
      }
    }
    return nullptr;
  }

  Place* inside() {
    if (call->problem_ != nullptr || (kind != Kind::pointer && !fills() && !is_written)) {
      return nullptr;
    }
    return parts.empty() ? this : parts.front().enter();
  }

  std::size_t count(std::size_t each, std::size_t own) {
    numbers = std::max<std::size_t>(each, 1);
    items = kind == Kind::pointer ? 1 : fills() ? given_count() : found_count(own);
    seen += is_row ? 1 : 0;
    return kind == Kind::buffer_end ? 0 : items;
  }

  std::size_t given_count() const {
    const Cells& cells = held->cells;
    if (starts_empty || has_rows()) {
      return starts_empty ? 0 : cells.lines();
    }
    return ((is_row ? cells.line_length() : cells.size()) + numbers - 1) / numbers;
  }

  std::size_t found_count(std::size_t own) {
    constexpr std::size_t most = std::size_t{1} << 22U;
    const bool has_own = kind == Kind::vector || kind == Kind::nested_vector;
    if (!has_own) {
      const Cells& cells = held->cells;
      return kind == Kind::span && (is_result || call->observes_) ? std::min(own, most)
             : is_result ? (cells.size() + numbers - 1) / numbers
                         : given_count();
    }
    Cells& cells = held->cells;
    if (own > most / numbers) {
      call->fail(Ending::crashed, "gives a vector that is broken or has millions of elements");
    } else if (has_rows()) {
      cells.reshape(own, cells.line_length());
    } else if (is_row && seen == 0 && cells.lines() * own <= most) {
      cells.reshape(cells.lines(), own);
    } else if (is_row && (seen == 0 || own != cells.line_length())) {
      call->fail(Ending::aborted, "gives rows that differ in length, or too many of them");
    }
    return call->problem_ == nullptr ? own : 0;
  }

  Block block(std::size_t item_size) const {
    Block made;
    made.zone = zone;
    made.size = items * item_size;
    made.is_table = has_rows();
    made.row = is_row ? seen - 1 : 0;
    made.rows = is_row ? held->cells.lines() : 0;
    return made;
  }

  void* observed(char* own, std::size_t item_size) const {
    if (kind == Kind::buffer_end) {
      held->between = static_cast<std::size_t>(own - held->buffer) / item_size;
    } else if (!call->memory_.can_read(own, items * item_size)) {
      call->fail(Ending::aborted, "is given memory that cannot be read");
    } else if (kind == Kind::buffer) {
      held->buffer = own;
    }
    return own;
  }

  void* address(const void* own, std::size_t item_size) {
    if (call->observes_) {
      return observed(static_cast<char*>(const_cast<void*>(own)), item_size);
    }
    if (kind == Kind::buffer_end) {
      return held->buffer + (held->cells.end() / numbers * item_size);
    }
    const bool is_flat = (kind == Kind::buffer || kind == Kind::span) && !is_row;
    if (fills()) {
      void* const memory = std::memset(call->memory_.place(block(item_size)), 0, items * item_size);
      if (is_flat) {
        held->buffer = static_cast<char*>(memory);
      }
      return memory;
    }
    // A function may advance a pointer that it was given, or point it at a buffer of its own.
    if (is_flat && !is_result && (own == nullptr || call->memory_.is_near(zone, own))) {
      return held->buffer;
    }
    if (own == nullptr && items > 0) {
      call->fail(Ending::aborted, "gives a null pointer");
    }
    return const_cast<void*>(own);
  }

  void expect(std::size_t item_size) const {
    if (items > 0) {
      call->memory_.expect(block(item_size));
    }
  }

  int destroys() const { return !fills() && is_destroyed && call->problem_ == nullptr ? 1 : 0; }
  Number* next(std::size_t wanted) const { return held->cells.next(wanted); }

  /// A packed struct's numbers are not aligned.
  template <class Item> static void move(void* place, void* objects, std::size_t count) {
    Number* const cell = place == nullptr ? nullptr : at(place).next(count);
    const bool fills = cell != nullptr && at(place).fills();
    char* const bytes = static_cast<char*>(objects);
    Item item = 0;
    for (std::size_t index = 0; cell != nullptr && index < count; ++index) {
      if (fills) {
        item = static_cast<Item>(cell[index]);
        std::memcpy(bytes + (index * sizeof item), &item, sizeof item);
      } else {
        std::memcpy(&item, bytes + (index * sizeof item), sizeof item);
        cell[index] = item;
      }
    }
  }
};

Call::Call(const Signature& signature, Entry entry, Code function, Memory& memory, bool abandons)
    : signature_(signature), entry_(entry), function_(function), memory_(memory),
      held_(signature.variables.size()), zone_names_(1, "an argument"), offsets_(1, 0) {
  const auto add_root = [&](const Binding& binding, bool is_result) {
    constexpr std::size_t unit = 64;
    roots_.push_back(plan(binding, is_result, !abandons));
    offsets_.push_back(offsets_.back() +
                       (std::max<std::size_t>(binding.size, 1) + unit - 1) / unit * unit);
  };
  for (const Binding& parameter : signature.parameters) {
    add_root(parameter, false);
  }
  if (signature.result) {
    add_root(*signature.result, true);
  }
}

Call::~Call() = default;

std::size_t Call::add_zone(const std::string& name) {
  zone_names_.push_back(name);
  return zone_names_.size() - 1;
}

Call::Place Call::plan(const Binding& binding, bool is_result, bool is_owned) {
  using Kind = Binding::Kind;
  Place place;
  place.call = this;
  place.kind = binding.kind;
  place.name = binding.name;
  place.is_result = is_result;
  const bool is_pointer = binding.kind == Kind::pointer;
  for (const Binding& part : binding.parts) {
    place.parts.push_back(plan(part, is_result, is_owned && !(is_pointer && is_result)));
    place.is_written = place.is_written || place.parts.back().is_written;
    place.is_destroyed = place.is_destroyed || place.parts.back().is_destroyed;
  }
  if (binding.kind == Kind::zero || binding.kind == Kind::record || is_pointer) {
    place.zone = is_pointer && !is_result ? add_zone(binding.name) : 0;
    return place;
  }
  const Variable& variable = signature_.variables.at(binding.variable);
  Held& held = held_[binding.variable];
  place.held = &held;
  place.is_written = variable.is_written();
  if (binding.kind == Kind::buffer_end) {
    return place;
  }
  place.starts_empty = is_result || (variable.sized_by_callee && !variable.is_read());
  place.is_destroyed =
      is_owned && (binding.kind == Kind::vector || binding.kind == Kind::nested_vector);
  held.is_bound = true;
  held.is_given = !place.starts_empty;
  if (held.is_given && binding.kind != Kind::number && binding.kind != Kind::elements) {
    held.has_buffer = !place.has_rows();
    place.zone = add_zone(variable.name);
  }
  if (place.has_rows()) {
    Place row = place;
    row.kind = binding.kind == Kind::nested_vector ? Kind::vector : Kind::buffer;
    row.is_row = true;
    row.is_destroyed = false;
    row.zone = held.is_given ? add_zone(variable.name) : 0;
    place.parts.push_back(std::move(row));
  }
  return place;
}

void Call::fail(Ending ending, const char* phrase) {
  ending_ = ending;
  problem_ = phrase;
}

void Call::spread(const Values& arguments) {
  const auto stride_of = [&](VariableId id) {
    return held_[id].has_buffer ? Cells::stride_in(signature_.variables[id], arguments) : 0;
  };
  std::size_t widest_stride = 0;
  std::size_t widest_leading_dimension = 0;
  const auto widest_for = [&](VariableId id) -> std::size_t& {
    return signature_.variables[id].shape == Shape::matrix ? widest_leading_dimension
                                                           : widest_stride;
  };
  for (VariableId id = 0; id < held_.size(); ++id) {
    widest_for(id) = std::max(widest_for(id), stride_of(id));
  }
  for (VariableId id = 0; id < held_.size(); ++id) {
    const Variable& variable = signature_.variables[id];
    if (held_[id].is_bound) {
      held_[id].cells.spread(variable, arguments[id], stride_of(id),
                             held_[id].has_buffer && variable.stride ? widest_for(id) : 0);
    }
  }
}

void Call::fill() {
  Block block;
  block.size = offsets_.back() + (roots_.size() * sizeof(void*));
  char* const start = static_cast<char*>(std::memset(memory_.place(block), 0, block.size));
  void* const table = start + offsets_.back();
  objects_ = static_cast<void**>(table);
  for (std::size_t at = 0; at < roots_.size(); ++at) {
    objects_[at] = start + offsets_[at];
  }
  fills_ = true;
  problem_ = nullptr;
  ++pass_;
  entry_(this, objects_, function_);
  for (Held& held : held_) {
    if (held.is_given && held.cells.is_untouched()) {
      fail(Ending::aborted, "takes an argument that metarel cannot build");
    }
    held.cells.rewind();
  }
}

void Call::read() {
  fills_ = false;
  ++pass_;
  entry_(this, objects_, function_);
}

void Call::observe(void** objects) {
  objects_ = objects;
  observes_ = true;
  read();
}

void Call::gather(const Values& arguments, Outcome& outcome) const {
  if (problem_ != nullptr) {
    outcome.ending = ending_;
    outcome.detail = problem_;
    return;
  }
  outcome.values.resize(held_.size());
  for (VariableId id = 0; id < held_.size(); ++id) {
    if (held_[id].is_bound && signature_.variables[id].is_written()) {
      held_[id].cells.gather(arguments[id], outcome.values[id]);
    }
  }
}

std::vector<Number> Call::memory_of(VariableId variable) const {
  return held_[variable].has_buffer ? held_[variable].cells.numbers() : std::vector<Number>();
}

void* metarel_argument(void* call, std::size_t index) { return Call::Place::root(call, index); }
void* metarel_part(void* place, const char* name) { return Call::Place::at(place).part(name); }
void* metarel_inside(void* place) { return Call::Place::at(place).inside(); }
int metarel_fills(void* place) { return Call::Place::at(place).fills() ? 1 : 0; }
int metarel_destroys(void* place) { return Call::Place::at(place).destroys(); }
void metarel_expect(void* place, std::size_t item_size) {
  Call::Place::at(place).expect(item_size);
}

std::size_t metarel_count(void* place, std::size_t numbers, std::size_t held) {
  return Call::Place::at(place).count(numbers, held);
}

void* metarel_address(void* place, const void* held, std::size_t item_size) {
  return Call::Place::at(place).address(held, item_size);
}

Number* metarel_numbers(void* place, std::size_t count) {
  return Call::Place::at(place).next(count);
}

void metarel_floats(void* place, void* objects, std::size_t count) {
  Call::Place::move<float>(place, objects, count);
}

void metarel_doubles(void* place, void* objects, std::size_t count) {
  Call::Place::move<double>(place, objects, count);
}

} // namespace metarel::engine
