#include "facts/unrolling/variables.h"

#include "extractor/graph/markers.h"

#include <algorithm>
#include <cmath>

namespace metarel::facts {
namespace {

constexpr double ordinary_real = 1024;
constexpr int ordinary_integer_bits = 12;
constexpr std::size_t most_elements = 256;
constexpr std::uint64_t largest_block = 32;
constexpr double matrix_side = 3;

llvm::Attribute mark_of(const llvm::Argument& argument, llvm::StringRef name) {
  return argument.getParent()->getAttributes().getParamAttr(argument.getArgNo(), name);
}

std::optional<VariableId> variable_of(const llvm::Argument& argument) {
  VariableId id = 0;
  return mark_of(argument, extractor::marker::variable_attribute)
                 .getValueAsString()
                 .getAsInteger(10, id)
             ? std::nullopt
             : std::optional(id);
}

Reading reading_of(NumberType type) {
  return is_floating(type) ? Reading::real
         : is_signed(type) ? Reading::with_sign
                           : Reading::without_sign;
}

Interval ordinary_range(const Variable& variable) {
  const double reach =
      is_floating(variable.type)
          ? ordinary_real
          : two_to(variable.encoding.bits > 0 ? variable.encoding.bits + 1 : ordinary_integer_bits);
  Range range =
      overlap({lowest_of(variable.type), highest_of(variable.type)}, variable.domain.allowed);
  if (const std::vector<Number>& choices = variable.domain.choices; !choices.empty()) {
    range = {std::ranges::min(choices), std::ranges::max(choices)};
  }
  return meet({static_cast<double>(range.lowest), static_cast<double>(range.highest)},
              {-reach, reach});
}

/// What the code does with its lengths and counters.
struct LengthUse {
  double block = 1;
  bool counts_items = false;

  void follow(const llvm::Value& value, int depth) {
    using llvm::Instruction;
    for (const llvm::User* user : value.users()) {
      const auto* step = llvm::dyn_cast<Instruction>(user);
      if (step == nullptr) {
        continue;
      }
      counts_items = counts_items || llvm::isa<llvm::SIToFPInst, llvm::UIToFPInst>(step) ||
                     (step->isIntDivRem() && step->getOperand(1) == &value);
      note_block(*step);
      if (const auto* test = llvm::dyn_cast<llvm::ICmpInst>(step)) {
        std::ranges::for_each(test->operand_values(), [&](auto* side) { note_counter(*side, 2); });
      } else if (depth > 0 &&
                 (step->isCast() || step->isBinaryOp() || llvm::isa<llvm::PHINode>(step))) {
        follow(*step, depth - 1);
      }
    }
  }

private:
  void note_counter(const llvm::Value& value, int depth) {
    const auto* step = llvm::dyn_cast<llvm::Instruction>(&value);
    if (step == nullptr || llvm::isa<llvm::LoadInst>(step)) {
      return;
    }
    note_block(*step);
    for (const llvm::Value* operand : step->operand_values()) {
      if (depth > 0) {
        note_counter(*operand, depth - 1);
      }
    }
  }

  void note_block(const llvm::Instruction& step) {
    const auto* constant =
        step.isBinaryOp() ? llvm::dyn_cast<llvm::ConstantInt>(step.getOperand(1)) : nullptr;
    if (constant == nullptr || step.getOpcode() == llvm::Instruction::Mul ||
        step.getOpcode() == llvm::Instruction::Shl) {
      return;
    }
    const std::uint64_t size = constant->getValue().abs().getLimitedValue(largest_block + 1);
    const std::uint64_t items = step.isShift() ? std::uint64_t{1} << size : size;
    block = items <= largest_block ? std::max(block, static_cast<double>(items)) : block;
  }
};

} // namespace

Variables::Variables(Heap& heap, const Signature& signature, const llvm::Function& function)
    : heap_(heap), formulas_(heap.algebra.formulas()), signature_(signature),
      values_(signature.variables.size()) {
  LengthUse use;
  for (const llvm::Argument& argument : function.args()) {
    const std::optional<VariableId> id = variable_of(argument);
    if (id && signature.variables[*id].role == Role::length) {
      use.follow(argument, 4);
    }
  }
  formulas_.counts_items = use.counts_items;
  formulas_.is_blocked = use.block > 2;
  choose_lengths(std::max(use.block, 2.0));
  for (const Variable& variable : signature.variables) {
    const Formulas::Size& size =
        formulas_.sizes.emplace_back(count(variable.rows), count(variable.columns));
    if (variable.stride) {
      values_[*variable.stride] = static_cast<double>(
          variable.shape == Shape::array ? 1 : (variable.column_major ? size.rows : size.columns));
    }
  }
  formulas_.outputs.resize(signature.variables.size());
}

/// The first array has a whole block and a tail. Matrices are square, so that they can be turned.
void Variables::choose_lengths(double block) {
  double next = block + 3;
  for (VariableId id = 0; id < values_.size(); ++id) {
    const Variable& variable = signature_.variables[id];
    const std::vector<Number>& choices = variable.domain.choices;
    double wanted = variable.role == Role::window ? 3 : 1;
    if (variable.role == Role::length) {
      const bool is_side = std::ranges::any_of(signature_.variables, [&](const Variable& other) {
        return other.shape == Shape::matrix && !other.columns.is_fixed() &&
               (other.rows.factor_of(id) != 0 || other.columns.factor_of(id) != 0);
      });
      wanted = is_side ? matrix_side : std::exchange(next, block + 1);
    } else if ((variable.role == Role::data || variable.role == Role::mode ||
                variable.role == Role::scratch || variable.role == Role::seed) &&
               choices.size() != 1) {
      continue;
    }
    const Range& allowed = variable.domain.allowed;
    const auto choice = std::ranges::lower_bound(choices, wanted);
    values_[id] = static_cast<double>(
        choices.empty() ? std::min(std::max<Number>(wanted, allowed.lowest), allowed.highest)
                        : (choice == choices.end() ? choices.back() : *choice));
  }
}

std::size_t Variables::count(const Extent& extent) const {
  double total = extent.constant;
  for (const Extent::Term& term : extent.terms) {
    total += term.factor * values_[term.variable].value_or(1);
  }
  return static_cast<std::size_t>(std::clamp(total / extent.divisor, 0.0, 1e6));
}

std::int64_t Variables::reordered(VariableId id, std::int64_t place, bool to_memory) const {
  const Variable& variable = signature_.variables[id];
  const Formulas::Size size = formulas_.sizes[id];
  if (variable.layout == Layout::one_based && variable.shape == Shape::array) {
    return place + (to_memory ? 1 : -1);
  }
  if (!variable.column_major || size.count() == 0) {
    return place;
  }
  const auto inner = static_cast<std::int64_t>(to_memory ? size.columns : size.rows);
  const auto outer = static_cast<std::int64_t>(to_memory ? size.rows : size.columns);
  return (place % inner * outer) + (place / inner);
}

Bits Variables::element(VariableId id, std::int64_t place, unsigned width) {
  const Variable& variable = signature_.variables[id];
  Algebra& algebra = heap_.algebra;
  const TermId term = values_[id]
                          ? algebra.number(*values_[id])
                          : algebra.input(static_cast<std::uint32_t>(id),
                                          static_cast<double>(place), ordinary_range(variable));
  return bits_of(algebra, term, width, reading_of(variable.type));
}

Bits Variables::value_of(const llvm::Argument& argument) {
  const std::optional<VariableId> id = variable_of(argument);
  const auto width = static_cast<unsigned>(argument.getParent()
                                               ->getDataLayout()
                                               .getTypeSizeInBits(argument.getType())
                                               .getKnownMinValue());
  if (!argument.getType()->isPointerTy()) {
    Bits number = id ? element(*id, 0, width) : Bits::undefined(width);
    if (const TermId term = number.pieces().front().term;
        term != undefined_term &&
        mark_of(argument, extractor::marker::positive_attribute).isValid()) {
      heap_.algebra.within(term, Interval::from(0));
    }
    return number;
  }
  if (!id || !signature_.variables[*id].is_read()) {
    return heap_.add({});
  }
  const NumberType type = signature_.variables[*id].type;
  const auto size = static_cast<std::int64_t>(size_of(type));
  const auto content = [this, id, size, type](std::int64_t offset, unsigned) {
    const std::int64_t skipped = ((offset % size) + size) % size;
    const auto bits = static_cast<unsigned>(type == NumberType::long_double ? 80 : 8 * size);
    return element(*id, reordered(*id, (offset - skipped) / size, false), bits)
        .part(static_cast<unsigned>(8 * skipped), static_cast<unsigned>(8 * (size - skipped)));
  };
  return heap_.add({content, size * static_cast<std::int64_t>(formulas_.sizes[*id].count())});
}

void Variables::record_output(VariableId id, const Bits& content, const Memory& memory) {
  const Variable& variable = signature_.variables[id];
  const Reading reading = reading_of(variable.type);
  std::vector<TermId>& terms = formulas_.outputs[id];
  Algebra& algebra = heap_.algebra;
  if (variable.shape == Shape::scalar) {
    terms = {number_in(algebra, content, reading)};
    return;
  }
  Formulas::Size& size = formulas_.sizes[id];
  if (size.rows == 0) {
    size.rows = std::ranges::max(formulas_.sizes, {}, &Formulas::Size::rows).rows;
  }
  const TermId start = number_in(algebra, content, Reading::with_sign);
  const auto bytes = static_cast<std::int64_t>(size_of(variable.type));
  const auto width =
      static_cast<unsigned>(variable.type == NumberType::long_double ? 80 : 8 * bytes);
  terms.clear();
  for (std::size_t place = 0; place < std::min(size.count(), most_elements); ++place) {
    const std::int64_t offset = bytes * reordered(id, static_cast<std::int64_t>(place), true);
    const Bits address = bits_of(algebra, algebra.with(Op::add, start, static_cast<double>(offset)),
                                 content.width(), Reading::with_sign);
    terms.push_back(
        number_in(algebra, memory.load(address, width, reading == Reading::real), reading));
  }
}

} // namespace metarel::facts
