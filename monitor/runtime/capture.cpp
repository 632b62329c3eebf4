#include "monitor/runtime/capture.h"

#include "engine/draw/arguments.h"

#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

namespace metarel::monitor {
namespace {

/// The program's memory, where a wrong guess at an array's length must do no harm.
class ForeignMemory final : public engine::Memory {
public:
  void* place(const engine::Block& /*block*/) override { return nullptr; }
  void expect(const engine::Block& /*block*/) override {}
  bool is_near(std::size_t /*zone*/, const void* /*address*/) const override { return false; }

  bool can_read(const void* address, std::size_t size) const override {
    constexpr std::uintptr_t page = 4096;
    const auto start = reinterpret_cast<std::uintptr_t>(address);
    for (std::uintptr_t at = start / page; size > 0 && at <= (start + size - 1) / page; ++at) {
      // The kernel reads the mask before it refuses the operation.
      if (at != last_good_ &&
          (at == 0 || (syscall(SYS_rt_sigprocmask, -1, at * page, nullptr, 8), errno == EFAULT))) {
        return false;
      }
      last_good_ = at;
    }
    return true;
  }

private:
  mutable std::uintptr_t last_good_ = ~std::uintptr_t{0};
};

void mark_bound(const Binding& binding, std::vector<bool>& is_bound) {
  using Kind = Binding::Kind;
  if (binding.kind != Kind::zero && binding.kind != Kind::record && binding.kind != Kind::pointer) {
    is_bound[binding.variable] = true;
  }
  for (const Binding& part : binding.parts) {
    mark_bound(part, is_bound);
  }
}

/// A `Call` reads what a function has written, so here the inputs that show pass for that.
Signature turned_round(Signature signature, const std::vector<std::optional<Route>>& routes) {
  std::vector<bool> is_shown(signature.variables.size());
  for (std::size_t at = 0; at < routes.size(); ++at) {
    signature.parameters[at] = routes[at] ? std::move(signature.parameters[at]) : Binding{};
    mark_bound(signature.parameters[at], is_shown);
  }
  for (VariableId id = 0; id < is_shown.size(); ++id) {
    Variable& variable = signature.variables[id];
    if (is_shown[id] && engine::is_input(variable)) {
      variable.direction = Direction::in_out;
    } else {
      variable.direction = Direction::in;
      variable.role = Role::scratch;
    }
  }
  signature.result.reset();
  return signature;
}

/// Null where it leads astray.
void* follow(const Route& route, void* const* parameters, const Binding& binding,
             const engine::Memory& memory) {
  char* address = static_cast<char*>(parameters[route.parameter]) + route.offsets.front();
  for (std::size_t step = 1; step < route.offsets.size(); ++step) {
    if (step > 1 && !memory.can_read(address, sizeof address)) {
      return nullptr;
    }
    std::memcpy(static_cast<void*>(&address), address, sizeof address);
    address += route.offsets[step];
  }
  if (route.takes_address) {
    return static_cast<void*>(new char*(address));
  }
  return route.offsets.size() == 1 || memory.can_read(address, binding.size) ? address : nullptr;
}

/// Gives each input as many zeros as its extents ask for. False if those are too many.
bool make_room(const Signature& signature, Values& values) {
  double total = 0;
  for (VariableId id = 0; id < values.size(); ++id) {
    const Variable& variable = signature.variables[id];
    if (variable.is_written() && variable.shape != Shape::scalar) {
      const std::size_t rows = variable.rows.evaluate(values);
      const std::size_t columns = variable.columns.evaluate(values);
      total += static_cast<double>(rows) * static_cast<double>(columns);
      if (total > most_recorded_numbers) {
        return false;
      }
      values[id].columns = std::max<std::size_t>(columns, 1);
      values[id].elements.resize(rows * columns);
    }
  }
  return true;
}

/// A container, or a pair of iterators, tells the length that the source never names.
void find_implicit_lengths(const Signature& signature, const engine::Call& call, Values& values) {
  for (VariableId id = 0; id < values.size(); ++id) {
    const Variable& array = signature.variables[id];
    const std::size_t rows = std::max(values[id].rows(), call.items_between(id));
    for (const auto& [extent, count] :
         {std::pair(&array.rows, rows), std::pair(&array.columns, values[id].columns)}) {
      if (array.is_written() && rows > 0 && extent->terms.size() == 1 &&
          signature.variables[extent->terms.front().variable].implicit) {
        engine::solve_extent(*extent, count, values);
      }
    }
  }
}

} // namespace

Take capture(Tap tap, engine::Entry entry, void* const* parameters, Values& inputs) {
  const Signature signature = turned_round(std::move(tap.signature), tap.routes);
  ForeignMemory memory;
  // The entry also looks up where the result is.
  std::vector<void*> objects(tap.routes.size() + 1);
  for (std::size_t at = 0; at < tap.routes.size(); ++at) {
    if (const std::optional<Route>& route = tap.routes[at]) {
      objects[at] = follow(*route, parameters, signature.parameters[at], memory);
      if (objects[at] == nullptr) {
        return Take::unfit;
      }
    }
  }
  for (const Variable& variable : signature.variables) {
    inputs.push_back(variable.shape == Shape::scalar ? Value::scalar(0) : Value{});
  }
  // The first round reads the lengths, and whatever does not depend on them.
  engine::Call call(signature, entry, nullptr, memory, true);
  const bool has_strides = std::ranges::any_of(
      signature.variables, [](const Variable& variable) { return variable.stride.has_value(); });
  for (int round = 0; round < 2; ++round) {
    if (!make_room(signature, inputs)) {
      return Take::too_large;
    }
    Outcome seen;
    call.spread(inputs);
    call.observe(objects.data());
    call.gather(inputs, seen);
    if (!seen.returned()) {
      return seen.ending == Ending::crashed ? Take::too_large : Take::unfit;
    }
    for (VariableId id = 0; id < inputs.size(); ++id) {
      if (signature.variables[id].is_written()) {
        inputs[id] = std::move(seen.values[id]);
      }
    }
    find_implicit_lengths(signature, call, inputs);
    if ((round > 0 || !has_strides) && engine::has_consistent_sizes(signature, inputs)) {
      for (VariableId id = 0; id < inputs.size(); ++id) {
        inputs[id] = signature.variables[id].is_written() ? std::move(inputs[id]) : Value{};
      }
      return Take::recorded;
    }
  }
  return Take::unfit;
}

} // namespace metarel::monitor
