#include "runner/call/frame.h"
#include "runner/call/objects.h"
#include "runner/guard/guarded_call.h"
#include "runner/guard/stand_ins.h"

#include <algorithm>

namespace metarel::runner {
namespace {

constexpr std::size_t most_elements = std::size_t{1} << 20U;

void take_shape(const Value& model, Value& value) {
  value.columns = model.columns;
  value.elements.resize(model.elements.size());
}

std::size_t count_in(const VectorLayout& vector, std::size_t each) {
  const std::size_t count = (reinterpret_cast<std::uintptr_t>(vector.end) -
                             reinterpret_cast<std::uintptr_t>(vector.begin)) /
                            each;
  if (count > most_elements) {
    stop_call({Ending::crashed, "gives a vector that is broken or has over a million elements"});
  }
  return count;
}

const std::byte* pointer_in(const std::byte* object) {
  const auto* const pointer = get_object<const std::byte*>(object);
  if (pointer == nullptr) {
    stop_call({Ending::aborted, "gives a null pointer"});
  }
  return pointer;
}

bool in_same_zone(const std::byte* one, const std::byte* other) {
  return (reinterpret_cast<std::uintptr_t>(one) ^ reinterpret_cast<std::uintptr_t>(other)) <
         address_map::zone_size;
}

} // namespace

void Frame::read(const Values& arguments, Values& results) const {
  for (std::size_t zone = 1; zone < zone_names_.size(); ++zone) {
    if (Buffers::is_overrun(zone)) {
      const Bounds& bounds = call_state.bounds[zone];
      stop_call({Ending::out_of_bounds, "", bounds.begin + bounds.size, true});
    }
  }
  for (const Node& root : roots_) {
    read_node(root, objects_ + root.offset, arguments, results, true);
  }
}

void Frame::read_node(const Node& node, const std::byte* object, const Values& arguments,
                      Values& results, bool owned) const {
  using enum Binding::Kind;
  if (!node.is_written) {
    return;
  }
  if (node.kind == record) {
    for (const Node& part : node.parts) {
      read_node(part, object + part.offset, arguments, results, owned);
    }
    return;
  }
  if (node.kind == pointer) {
    read_node(node.parts.front(), pointer_in(object), arguments, results, !node.starts_empty);
    return;
  }
  const Storage& storage = storage_[node.variable];
  Value& value = results[node.variable];
  take_shape(arguments[node.variable], value);
  switch (node.kind) {
  case number:
    value.columns = 1;
    value.elements.resize(1);
    storage.load_in_place(object, value);
    break;
  case elements:
    value.elements.resize(node.size / storage.element_size());
    storage.load_in_place(object, value);
    break;
  case row_pointers:
    // Through the table, as pivoting may have exchanged its entries.
    for (std::size_t line = 0; line < storage.lines_of(value); ++line) {
      storage.load_line(pointer_in(pointer_in(object) + (line * sizeof(void*))), line, value);
    }
    break;
  case vector:
    read_vector(node, object, value, owned);
    break;
  case nested_vector:
    read_nested_vector(node, object, value, owned);
    break;
  default:
    read_buffer(node, object, value);
  }
}

void Frame::read_buffer(const Node& node, const std::byte* object, Value& value) const {
  const Storage& storage = storage_[node.variable];
  const auto* const held = get_object<const std::byte*>(object);
  // A function may advance a pointer that it was given, or point it at a buffer of its own.
  if (!node.starts_empty && (held == nullptr || in_same_zone(held, storage.begin()))) {
    storage.load_flat(storage.begin(), value);
    return;
  }
  if (node.kind == Binding::Kind::span) {
    const std::size_t count = std::min(get_object<SpanLayout>(object).size, most_elements);
    value.elements.resize(count * (storage.is_matrix() ? 1 : value.columns));
  }
  if (!value.elements.empty()) {
    storage.load_in_place(pointer_in(object), value);
  }
}

void Frame::read_vector(const Node& node, const std::byte* object, Value& value, bool owned) const {
  const Storage& storage = storage_[node.variable];
  const auto vector = get_object<VectorLayout>(object);
  if (!node.starts_empty && vector.begin == storage.begin() && vector.end == storage.end()) {
    storage.load_flat(vector.begin, value);
    return;
  }
  value.elements.resize(count_in(vector, storage.element_size()));
  if (value.columns == 0 || value.elements.size() % value.columns != 0) {
    value.columns = 1;
  }
  storage.load_in_place(vector.begin, value);
  if (owned) {
    release_block(vector.begin);
  }
}

void Frame::read_nested_vector(const Node& node, const std::byte* object, Value& value,
                               bool owned) const {
  const Storage& storage = storage_[node.variable];
  const auto outer = get_object<VectorLayout>(object);
  const std::size_t rows = count_in(outer, sizeof(VectorLayout));
  value.elements.clear();
  for (std::size_t index = 0; index < rows; ++index) {
    const auto row = get_object<VectorLayout>(outer.begin + (index * sizeof(VectorLayout)));
    const std::size_t columns = count_in(row, storage.element_size());
    if (index == 0 && rows * columns <= most_elements) {
      value.columns = columns;
      value.elements.resize(rows * columns);
    } else if (index == 0 || columns != value.columns) {
      stop_call({Ending::aborted, "gives rows that differ in length, or too many of them"});
    }
    storage.load_line(row.begin, index, value);
    if (owned) {
      release_block(row.begin);
    }
  }
  if (owned) {
    release_block(outer.begin);
  }
}

} // namespace metarel::runner
