#include "core/program_graph.h"

#include <algorithm>
#include <array>
#include <cstddef>

namespace metarel {
namespace {

struct OperationRow {
  Operation operation;
  std::string_view name;
  OperationFamily family;
};

constexpr std::array operation_rows = {
    OperationRow{Operation::entry, "entry", OperationFamily::boundary},
    OperationRow{Operation::parameter, "parameter", OperationFamily::boundary},
    OperationRow{Operation::constant, "constant", OperationFamily::boundary},
    OperationRow{Operation::output, "output", OperationFamily::boundary},
    OperationRow{Operation::exit, "exit", OperationFamily::boundary},
    OperationRow{Operation::jump, "jump", OperationFamily::control},
    OperationRow{Operation::branch, "branch", OperationFamily::control},
    OperationRow{Operation::merge, "merge", OperationFamily::choice},
    OperationRow{Operation::select, "select", OperationFamily::choice},
    OperationRow{Operation::allocate, "allocate", OperationFamily::memory},
    OperationRow{Operation::length, "length", OperationFamily::memory},
    OperationRow{Operation::address, "address", OperationFamily::memory},
    OperationRow{Operation::load, "load", OperationFamily::memory},
    OperationRow{Operation::store, "store", OperationFamily::memory},
    OperationRow{Operation::convert, "convert", OperationFamily::copy},
    OperationRow{Operation::add, "add", OperationFamily::arithmetic},
    OperationRow{Operation::subtract, "subtract", OperationFamily::arithmetic},
    OperationRow{Operation::multiply, "multiply", OperationFamily::arithmetic},
    OperationRow{Operation::divide, "divide", OperationFamily::arithmetic},
    OperationRow{Operation::remainder, "remainder", OperationFamily::arithmetic},
    OperationRow{Operation::negate, "negate", OperationFamily::arithmetic},
    OperationRow{Operation::bit_and, "bit_and", OperationFamily::bitwise},
    OperationRow{Operation::bit_or, "bit_or", OperationFamily::bitwise},
    OperationRow{Operation::bit_xor, "bit_xor", OperationFamily::bitwise},
    OperationRow{Operation::shift_left, "shift_left", OperationFamily::bitwise},
    OperationRow{Operation::shift_right, "shift_right", OperationFamily::bitwise},
    OperationRow{Operation::equal, "equal", OperationFamily::comparison},
    OperationRow{Operation::not_equal, "not_equal", OperationFamily::comparison},
    OperationRow{Operation::less, "less", OperationFamily::comparison},
    OperationRow{Operation::less_equal, "less_equal", OperationFamily::comparison},
    OperationRow{Operation::greater, "greater", OperationFamily::comparison},
    OperationRow{Operation::greater_equal, "greater_equal", OperationFamily::comparison},
    OperationRow{Operation::absolute, "absolute", OperationFamily::mathematics},
    OperationRow{Operation::minimum, "minimum", OperationFamily::choice},
    OperationRow{Operation::maximum, "maximum", OperationFamily::choice},
    OperationRow{Operation::square_root, "square_root", OperationFamily::mathematics},
    OperationRow{Operation::power, "power", OperationFamily::mathematics},
    OperationRow{Operation::exponential, "exponential", OperationFamily::mathematics},
    OperationRow{Operation::logarithm, "logarithm", OperationFamily::mathematics},
    OperationRow{Operation::trigonometric, "trigonometric", OperationFamily::mathematics},
    OperationRow{Operation::round, "round", OperationFamily::copy},
    OperationRow{Operation::sort, "sort", OperationFamily::call},
    OperationRow{Operation::call, "call", OperationFamily::call},
    OperationRow{Operation::other, "other", OperationFamily::call},
};

static_assert(std::ranges::is_sorted(operation_rows, {}, &OperationRow::operation) &&
              operation_rows.size() == static_cast<std::size_t>(Operation::other) + 1);

} // namespace

std::string_view name_of(Operation operation) {
  return operation_rows.at(static_cast<std::size_t>(operation)).name;
}

OperationFamily family_of(Operation operation) {
  return operation_rows.at(static_cast<std::size_t>(operation)).family;
}

std::string_view name_of(NodeRole role) {
  constexpr std::array<std::string_view, 3> names = {"index", "data", "target"};
  return names.at(static_cast<std::size_t>(role));
}

std::string_view name_of(EdgeKind kind) {
  constexpr std::array<std::string_view, 4> names = {"control-flow", "data", "memory",
                                                     "control-dependence"};
  return names.at(static_cast<std::size_t>(kind));
}

} // namespace metarel
