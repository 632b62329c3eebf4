#include "facts/terms/translation.h"

#include "core/hash.h"

#include <bit>
#include <numbers>

namespace metarel::facts {
namespace {

class Translator {
public:
  Translator(Program& program, const Node& node, std::span<const TermId> operands)
      : program_(program), node_(node), operands_(operands), a_(operand(0)), b_(operand(1)) {}

  TermId translate() {
    switch (family_of(node_.operation)) {
    case OperationFamily::arithmetic:
      return arithmetic();
    case OperationFamily::bitwise:
      return bitwise();
    case OperationFamily::comparison:
      return comparison();
    case OperationFamily::mathematics:
      return mathematics();
    case OperationFamily::call:
      return library_call();
    default:
      return plain();
    }
  }

private:
  [[nodiscard]] TermId operand(std::size_t position) const {
    return position < operands_.size() ? operands_[position] : undefined_term;
  }
  [[nodiscard]] bool calls(std::string_view name) const { return node_.callee == name; }

  TermId of(Op op, TermId value) { return program_.make(op, {value}); }
  TermId of(Op op, TermId left, TermId right) { return program_.make(op, {left, right}); }
  TermId with(Op op, TermId left, double right) { return of(op, left, program_.constant(right)); }

  /// A shape that is the same for all nodes with this meaning.
  [[nodiscard]] Term tagged(Op op) const {
    const Hash name = combine(hash_text(node_.callee), static_cast<Hash>(node_.operation));
    return {.op = op, .number = static_cast<double>(name >> 32U)};
  }

  TermId unknown() {
    TermId result = a_;
    for (std::size_t position = 1; position < std::max<std::size_t>(operands_.size(), 2);
         ++position) {
      result = program_.make(tagged(Op::opaque), {result, operand(position)});
    }
    return result;
  }

  TermId plain() {
    switch (node_.operation) {
    case Operation::constant:
      return node_.constant ? program_.constant(static_cast<double>(*node_.constant)) : unknown();
    case Operation::select:
      return program_.make(Op::select, {a_, b_, operand(2)});
    case Operation::minimum:
      return of(Op::minimum, a_, b_);
    case Operation::maximum:
      return of(Op::maximum, a_, b_);
    case Operation::address:
      return of(Op::add, a_,
                with(Op::multiply, b_, static_cast<double>(node_.constant.value_or(1))));
    case Operation::round:
      return rounding();
    case Operation::convert:
      return reinterpreted();
    default:
      return a_;
    }
  }

  /// A float's bits are taken to grow with it, which is right for their sign and order.
  TermId reinterpreted() {
    const double unit = node_.callee.ends_with("32") ? 0x1p29 : 0x1p61;
    return node_.callee.empty()
               ? a_
               : with(node_.callee.starts_with("bits") ? Op::multiply : Op::divide, a_, unit);
  }

  /// Masks and shifts that read, clear or flip the sign bit.
  std::optional<TermId> on_sign_bit(double constant) {
    const bool is_sign = constant == -0x1p31 || constant == -0x1p63;
    if (node_.operation == Operation::bit_and && (constant == 0x1p31 - 1 || constant == 0x1p63)) {
      return of(Op::absolute, a_);
    }
    if (node_.operation == Operation::bit_xor && is_sign) {
      return program_.negation(a_);
    }
    if (node_.operation == Operation::bit_and && is_sign) {
      return with(Op::multiply, of(Op::less, a_, zero_term), constant);
    }
    if (node_.operation == Operation::shift_right && (constant == 31 || constant == 63)) {
      return of(Op::less, a_, zero_term);
    }
    return std::nullopt;
  }

  TermId rounding() {
    if (calls("ceil")) {
      return program_.negation(of(Op::floor, program_.negation(a_)));
    }
    const Op inner = program_[a_].op;
    if (inner == Op::floor || inner == Op::round) {
      return a_;
    }
    return of(calls("floor") ? Op::floor : Op::round, a_);
  }

  TermId arithmetic() {
    switch (node_.operation) {
    case Operation::add:
      return of(Op::add, a_, b_);
    case Operation::subtract:
      return of(Op::subtract, a_, b_);
    case Operation::multiply:
      return of(Op::multiply, a_, b_);
    case Operation::divide:
      return calls("div") ? of(Op::round, of(Op::divide, a_, b_)) : of(Op::divide, a_, b_);
    case Operation::remainder:
      return of(Op::remainder, a_, b_);
    default:
      return program_.negation(a_);
    }
  }

  TermId masked(TermId value, double mask) {
    const auto is_power_of_two = [](double number) {
      return number >= 1 && number < 1e9 && std::has_single_bit(static_cast<unsigned>(number));
    };
    const double block = is_power_of_two(mask + 1) ? mask + 1 : -mask;
    if (!is_power_of_two(block)) {
      return unknown();
    }
    const TermId blocks = with(Op::multiply, of(Op::floor, with(Op::divide, value, block)), block);
    return mask < 0 ? blocks : of(Op::subtract, value, blocks);
  }

  TermId bitwise() {
    const bool are_truths = program_[a_].is_truth && program_[b_].is_truth;
    const std::optional<double> constant = program_.constant_in(b_);
    if (const auto result = constant ? on_sign_bit(*constant) : std::nullopt) {
      return *result;
    }
    const TermId scale = of(Op::power, program_.constant(2), b_);
    switch (node_.operation) {
    case Operation::shift_left:
      return of(Op::multiply, a_, scale);
    case Operation::shift_right:
      return of(Op::floor, of(Op::divide, a_, scale));
    case Operation::bit_and:
      if (are_truths || constant) {
        return are_truths ? of(Op::minimum, a_, b_) : masked(a_, *constant);
      }
      break;
    case Operation::bit_or:
      if (are_truths) {
        return of(Op::maximum, a_, b_);
      }
      break;
    default:
      if (are_truths) {
        return program_.opposite(of(Op::equal, a_, b_));
      }
    }
    return program_.make(tagged(Op::commutative), {a_, b_});
  }

  TermId comparison() {
    switch (node_.operation) {
    case Operation::less:
      return of(Op::less, a_, b_);
    case Operation::less_equal:
      return of(Op::less_equal, a_, b_);
    case Operation::greater:
      return of(Op::less, b_, a_);
    case Operation::greater_equal:
      return of(Op::less_equal, b_, a_);
    case Operation::equal:
      return of(Op::equal, a_, b_);
    default:
      return program_.opposite(of(Op::equal, a_, b_));
    }
  }

  [[nodiscard]] double logarithm_of_base() const {
    if (node_.callee.ends_with("10")) {
      return std::numbers::ln10;
    }
    return node_.callee.ends_with('2') || node_.callee.ends_with('b') ? std::numbers::ln2 : 1;
  }

  TermId mathematics() {
    switch (node_.operation) {
    case Operation::absolute:
      return of(Op::absolute, a_);
    case Operation::power:
      return of(Op::power, a_, b_);
    case Operation::exponential:
      return with(Op::subtract, of(Op::exponential, with(Op::multiply, a_, logarithm_of_base())),
                  calls("expm1") ? 1 : 0);
    case Operation::logarithm: {
      const TermId logarithm = of(Op::logarithm, with(Op::add, a_, calls("log1p") ? 1 : 0));
      const TermId scaled = with(Op::divide, logarithm, logarithm_of_base());
      return node_.callee.ends_with('b') ? of(Op::floor, scaled) : scaled;
    }
    case Operation::square_root:
      if (calls("cbrt")) {
        return of(Op::multiply, of(Op::sign, a_), with(Op::power, of(Op::absolute, a_), 1.0 / 3));
      }
      return with(Op::power,
                  calls("hypot") ? of(Op::add, with(Op::power, a_, 2), with(Op::power, b_, 2)) : a_,
                  0.5);
    default:
      return trigonometry();
    }
  }

  TermId trigonometry() {
    if (calls("sin") || calls("cos")) {
      return of(calls("sin") ? Op::sine : Op::cosine, a_);
    }
    if (calls("tan")) {
      return of(Op::divide, of(Op::sine, a_), of(Op::cosine, a_));
    }
    if (calls("atan2")) {
      return of(Op::angle, a_, b_);
    }
    if (calls("cosh")) {
      return with(Op::add, program_.make(tagged(Op::sigmoid), {of(Op::absolute, a_)}), 1);
    }
    if (calls("acos")) {
      return of(Op::absolute, falling_from(std::numbers::pi / 2));
    }
    return program_.make(tagged(Op::sigmoid), {calls("acosh") ? with(Op::subtract, a_, 1) : a_});
  }

  TermId falling_from(double middle) {
    return of(Op::subtract, program_.constant(middle), program_.make(tagged(Op::sigmoid), {a_}));
  }

  TermId library_call() {
    if (calls("copysign")) {
      return of(Op::multiply, of(Op::absolute, a_), of(Op::sign, b_));
    }
    if (calls("fdim")) {
      return of(Op::maximum, of(Op::subtract, a_, b_), zero_term);
    }
    if (calls("ldexp")) {
      return of(Op::multiply, a_, of(Op::power, program_.constant(2), b_));
    }
    if (calls("erf") || calls("erfc")) {
      return calls("erf") ? program_.make(tagged(Op::sigmoid), {a_}) : falling_from(1);
    }
    if (calls("j0") || calls("j1")) {
      return of(calls("j0") ? Op::cosine : Op::sine, a_);
    }
    if (calls("isnan") || calls("isinf") || calls("isfinite")) {
      return calls("isfinite") ? one_term : zero_term;
    }
    return unknown();
  }

  Program& program_;
  const Node& node_;
  std::span<const TermId> operands_;
  TermId a_;
  TermId b_;
};

} // namespace

TermId translate(Program& program, const Node& node, std::span<const TermId> operands) {
  return Translator(program, node, operands).translate();
}

} // namespace metarel::facts
