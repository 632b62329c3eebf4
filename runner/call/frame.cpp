#include "runner/call/frame.h"

#include "core/error.h"
#include "runner/call/objects.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace metarel::runner {

using Kind = Binding::Kind;

Frame::Frame(const Signature& signature, Buffers& buffers)
    : buffers_(buffers), zone_names_{"an argument"}, parameter_count_(signature.parameters.size()) {
  for (VariableId id = 0; id < signature.variables.size(); ++id) {
    storage_.emplace_back(signature.variables[id], id);
  }
  const auto add_root = [&](const Binding& binding, bool is_result) {
    roots_.push_back(plan(binding, signature, is_result));
    // A coerced argument or result may be a little larger than its object.
    const std::size_t unit = binding.size > 16 ? Buffers::alignment : 16;
    const std::size_t start = (objects_size_ + unit - 1) / unit * unit;
    roots_.back().offset = start;
    objects_size_ = start + std::max(unit, (binding.size + unit - 1) / unit * unit);
  };
  for (const Binding& parameter : signature.parameters) {
    add_root(parameter, false);
  }
  add_root(signature.result.value_or(Binding{}), true);
  result_offset_ = roots_.back().offset;
  objects_ = buffers_.place(0, objects_size_);

  indirect_.reserve(signature.machine_arguments.size());
  for (const MachineArgument& argument : signature.machine_arguments) {
    const std::byte* const object = argument.kind == MachineArgument::Kind::result
                                        ? result()
                                        : objects_ + roots_.at(argument.parameter).offset;
    if (argument.kind == MachineArgument::Kind::load) {
      addresses_.push_back(object + argument.offset);
    } else {
      addresses_.push_back(static_cast<const void*>(&indirect_.emplace_back(object)));
    }
  }
}

std::size_t Frame::add_zone(const std::string& name) {
  if (zone_names_.size() == address_map::buffer_count) {
    throw UserError(fmt::format("it takes more than {} pointers. Check it through a wrapper that "
                                "takes fewer.",
                                address_map::buffer_count - 1));
  }
  zone_names_.push_back(name);
  return zone_names_.size() - 1;
}

Frame::Node Frame::plan(const Binding& binding, const Signature& signature, bool is_result) {
  Node node{binding.kind, binding.size, binding.offset, binding.variable};
  node.starts_empty = is_result;
  for (const Binding& part : binding.parts) {
    node.parts.push_back(plan(part, signature, is_result));
    node.is_written = node.is_written || node.parts.back().is_written;
  }
  if (binding.kind == Kind::pointer && !is_result) {
    node.zone = add_zone(binding.name);
  }
  if (binding.kind == Kind::zero || binding.kind == Kind::record || binding.kind == Kind::pointer) {
    return node;
  }
  const Variable& variable = signature.variables.at(binding.variable);
  node.is_written = variable.is_written() && binding.kind != Kind::buffer_end;
  node.starts_empty = is_result || (variable.sized_by_callee && !variable.is_read());
  if (binding.kind == Kind::number || binding.kind == Kind::elements || node.starts_empty) {
    return node;
  }
  const bool has_rows = binding.kind == Kind::row_pointers || binding.kind == Kind::nested_vector;
  if (has_rows) {
    node.zone = add_zone(variable.name);
  }
  if (Storage& storage = storage_[binding.variable];
      storage.layout() == Storage::Layout::in_place) {
    storage.use_zone(add_zone(variable.name),
                     has_rows ? Storage::Layout::separate_rows : Storage::Layout::flat);
    buffered_.push_back(binding.variable);
  }
  return node;
}

void Frame::write(const Values& arguments) {
  std::size_t widest_stride = 0;
  std::size_t widest_leading_dimension = 0;
  for (const VariableId id : buffered_) {
    std::size_t& widest = storage_[id].is_matrix() ? widest_leading_dimension : widest_stride;
    widest = std::max(widest, storage_[id].stride_in(arguments));
  }
  for (const VariableId id : buffered_) {
    storage_[id].lay_out(
        arguments, storage_[id].is_matrix() ? widest_leading_dimension : widest_stride, buffers_);
  }
  // Another function may have used the zone since, but the same size gives the same address.
  std::memset(buffers_.place(0, objects_size_), 0, objects_size_);
  for (std::size_t at = 0; at < parameter_count_; ++at) {
    write_node(roots_[at], objects_ + roots_[at].offset, arguments);
  }
}

std::vector<Number> Frame::memory_of(const Values& arguments, VariableId variable) {
  write(arguments);
  return storage_[variable].whole_buffer();
}

void Frame::write_node(const Node& node, std::byte* object, const Values& arguments) {
  if (node.starts_empty) {
    return;
  }
  switch (node.kind) {
  case Kind::zero:
    break;
  case Kind::number:
  case Kind::elements:
    storage_[node.variable].store_in_place(arguments[node.variable], object, node.size);
    break;
  case Kind::buffer:
    put_object(object, storage_[node.variable].begin());
    break;
  case Kind::buffer_end:
    put_object(object, storage_[node.variable].end());
    break;
  case Kind::vector: {
    const Storage& storage = storage_[node.variable];
    put_object(object, VectorLayout{storage.begin(), storage.end(), storage.end()});
    break;
  }
  case Kind::span: {
    const Storage& storage = storage_[node.variable];
    const bool is_matrix = storage.is_matrix();
    put_object(object,
               SpanLayout{storage.begin(),
                          is_matrix ? arguments[node.variable].elements.size() : storage.lines()});
    break;
  }
  case Kind::row_pointers:
  case Kind::nested_vector:
    write_rows(node, object);
    break;
  case Kind::record:
    for (const Node& part : node.parts) {
      write_node(part, object + part.offset, arguments);
    }
    break;
  case Kind::pointer: {
    const Node& part = node.parts.front();
    std::byte* const pointee = buffers_.place(node.zone, part.size);
    std::memset(pointee, 0, part.size);
    write_node(part, pointee, arguments);
    put_object(object, pointee);
    break;
  }
  }
}

void Frame::write_rows(const Node& node, std::byte* object) {
  const Storage& storage = storage_[node.variable];
  const bool nested = node.kind == Kind::nested_vector;
  const std::size_t each = nested ? sizeof(VectorLayout) : sizeof(std::byte*);
  // It ends right at the unmapped page, as not every load of a pointer is checked.
  std::byte* const table = buffers_.place(node.zone, storage.lines() * each, alignof(std::byte*));
  for (std::size_t index = 0; index < storage.lines(); ++index) {
    std::byte* const row = storage.line(index);
    std::byte* const row_end = row + storage.line_size();
    if (nested) {
      put_object(table + (index * each), VectorLayout{row, row_end, row_end});
    } else {
      put_object(table + (index * each), row);
    }
  }
  if (nested) {
    std::byte* const table_end = table + (storage.lines() * each);
    put_object(object, VectorLayout{table, table_end, table_end});
  } else {
    put_object(object, table);
  }
}

std::string Frame::describe_stray(const Stop& stop) const {
  const char* const verb = stop.writes ? "writes" : "reads";
  if (*stop.phrase != 0) {
    return fmt::format("{} {}", verb, stop.phrase);
  }
  const std::size_t zone = (stop.address - address_map::buffers) >> address_map::zone_bits;
  if (zone >= zone_names_.size()) {
    return fmt::format("{} far outside its arguments", verb);
  }
  const Bounds& bounds = call_state.bounds[zone];
  const char* place = stop.address < bounds.begin ? "before the start of" : "past the end of";
  if (const std::size_t offset = stop.address - bounds.begin; offset < bounds.size) {
    // The gap after a row also lies before the next.
    const bool nearer_the_next =
        (offset & bounds.row_mask) - bounds.row_size > (bounds.row_mask - bounds.row_size) / 2;
    place = nearer_the_next ? "before the start of a row of" : "past the end of a row of";
  }
  return fmt::format("{} {} {}", verb, place, zone_names_[zone]);
}

} // namespace metarel::runner
