#pragma once

#include "core/signature.h"
#include "runner/call/buffers.h"
#include "runner/call/storage.h"
#include "runner/guard/call_state.h"

#include <cstddef>
#include <string>
#include <vector>

namespace metarel::runner {

/// One function's arguments and result in memory, as its bindings describe them.
class Frame {
public:
  /// Throws `UserError` for a signature with too many buffers.
  Frame(const Signature& signature, Buffers& buffers);

  /// Builds every argument. It allocates nothing once the buffers have grown.
  void write(const Values& arguments);
  /// Builds every argument, and reads one variable's buffer back whole.
  [[nodiscard]] std::vector<Number> memory_of(const Values& arguments, VariableId variable);
  /// For each machine argument, the address to load it from.
  [[nodiscard]] const void* const* machine_arguments() const { return addresses_.data(); }
  [[nodiscard]] std::byte* result() const { return objects_ + result_offset_; }

  /// Collects the written variables. It follows pointers that the function may have spoilt, so it
  /// belongs within the guarded call.
  void read(const Values& arguments, Values& results) const;

  /// A phrase such as "reads past the end of x".
  [[nodiscard]] std::string describe_stray(const Stop& stop) const;

private:
  /// A binding, with its place.
  struct Node {
    Binding::Kind kind = Binding::Kind::zero;
    std::size_t size = 0;
    std::size_t offset = 0;
    VariableId variable = 0;
    /// Holds what it points to, or its table of rows.
    std::size_t zone = 0;
    /// The function is given nothing here, and builds it itself.
    bool starts_empty = false;
    bool is_written = false;
    std::vector<Node> parts;
  };

  Node plan(const Binding& binding, const Signature& signature, bool is_result);
  std::size_t add_zone(const std::string& name);

  void write_node(const Node& node, std::byte* object, const Values& arguments);
  void write_rows(const Node& node, std::byte* object);
  /// `owned` is false for an object that outlives the call, whose storage must not be freed.
  void read_node(const Node& node, const std::byte* object, const Values& arguments,
                 Values& results, bool owned) const;
  void read_buffer(const Node& node, const std::byte* object, Value& value) const;
  void read_vector(const Node& node, const std::byte* object, Value& value, bool owned) const;
  void read_nested_vector(const Node& node, const std::byte* object, Value& value,
                          bool owned) const;

  Buffers& buffers_;
  std::vector<Storage> storage_;
  std::vector<VariableId> buffered_;
  std::vector<std::string> zone_names_;
  /// The parameters and then any result, with their offsets among `objects_`.
  std::vector<Node> roots_;
  std::size_t parameter_count_;
  std::size_t result_offset_ = 0;
  std::size_t objects_size_ = 0;
  std::byte* objects_ = nullptr;
  /// The machine arguments that are addresses, which `addresses_` points into.
  std::vector<const void*> indirect_;
  std::vector<const void*> addresses_;
};

} // namespace metarel::runner
