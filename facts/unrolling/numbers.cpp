#include "facts/unrolling/numbers.h"

#include <llvm/ADT/APFloat.h>

#include <bit>
#include <cmath>
#include <numbers>

namespace metarel::facts {
namespace {

using Kind = Piece::Kind;

/// Branches for magnitudes beyond two to this power, or below its inverse, are for special cases.
constexpr double ordinary_exponent = 20;

double power_of_two(unsigned exponent) { return std::ldexp(1.0, static_cast<int>(exponent)); }

struct FloatFormat {
  explicit FloatFormat(unsigned width)
      : semantics(width == 16   ? llvm::APFloat::IEEEhalf()
                  : width == 32 ? llvm::APFloat::IEEEsingle()
                  : width == 64 ? llvm::APFloat::IEEEdouble()
                                : llvm::APFloat::IEEEquad()),
        bias(llvm::APFloat::semanticsMaxExponent(semantics)),
        exponent_bits(static_cast<unsigned>(std::bit_width(static_cast<unsigned>(bias))) + 1),
        unit(power_of_two(width - 1 - exponent_bits)) {}

  const llvm::fltSemantics& semantics;
  double bias;
  unsigned exponent_bits;
  /// What the lowest bit of the exponent counts.
  double unit;
};

double real_from(std::uint64_t pattern, unsigned width) {
  return llvm::APFloat(FloatFormat(width).semantics, llvm::APInt(width, pattern)).convertToDouble();
}

TermId is_negative(Algebra& algebra, TermId number) {
  return algebra.make(Op::less, number, zero_term);
}

TermId magnitude_bits(Algebra& algebra, TermId real, unsigned width) {
  const FloatFormat format(width);
  const TermId exponent = algebra.within(
      algebra.with(Op::divide, algebra.make(Op::logarithm, algebra.make(Op::absolute, real)),
                   std::numbers::ln2),
      {-ordinary_exponent, ordinary_exponent});
  return algebra.with(Op::multiply, algebra.with(Op::add, exponent, format.bias), format.unit);
}

/// A piece of a float must be its sign, or lie below that. A signed one is taken not to wrap.
TermId field_in(Algebra& algebra, const Piece& piece, bool is_signed) {
  const double size = power_of_two(piece.width);
  if (piece.is_known()) {
    return algebra.number(is_signed
                              ? static_cast<double>(llvm::SignExtend64(piece.pattern, piece.width))
                              : static_cast<double>(piece.pattern));
  }
  std::optional<TermId> truth = truth_behind(algebra, piece);
  if (!truth && piece.width == 1 && piece.whole > 1 && piece.reaches_top() &&
      (piece.kind == Kind::real || algebra.range(piece.term).low < 0)) {
    truth = is_negative(algebra, piece.term);
  }
  if (truth) {
    return is_signed ? algebra.negation(*truth) : algebra.with(Op::multiply, *truth, size - 1);
  }
  const auto floored = [&](TermId value, double unit) {
    return algebra.make(Op::floor, algebra.with(Op::divide, value, unit));
  };
  TermId value =
      piece.kind == Kind::real ? magnitude_bits(algebra, piece.term, piece.whole) : piece.term;
  value = piece.from == 0 ? value : floored(value, power_of_two(piece.from));
  const Interval range = algebra.range(value);
  if ((is_signed && piece.kind == Kind::integer) || (range.low >= 0 && range.high < size)) {
    return value;
  }
  if (piece.reaches_top()) {
    return range.low >= 0 || range.low < -size
               ? value
               : algebra.choose(is_negative(algebra, value), algebra.with(Op::add, value, size),
                                value);
  }
  const TermId blocks = algebra.with(Op::multiply, floored(value, size), size);
  return algebra.within(algebra.make(Op::subtract, value, blocks), {0, size - 1});
}

TermId integer_in(Algebra& algebra, const Bits& bits, bool is_signed) {
  TermId sum = zero_term;
  unsigned at = 0;
  const auto add = [&](const Piece& piece) {
    const bool is_top = at + piece.width == bits.width() && bits.width() > 1;
    const TermId field = field_in(algebra, piece, is_signed && is_top);
    const TermId placed = at == 0 ? field : algebra.with(Op::multiply, field, power_of_two(at));
    sum = sum == zero_term ? placed : algebra.make(Op::add, sum, placed);
    at += piece.width;
  };
  for (const Piece& piece : bits.pieces()) {
    if (piece.kind == Kind::real && piece.reaches_top() && piece.width > 1) {
      add({piece.kind, piece.whole, piece.from, piece.width - 1, piece.term});
      add({piece.kind, piece.whole, piece.whole - 1, 1, piece.term});
    } else {
      add(piece);
    }
  }
  return sum;
}

TermId real_in(Algebra& algebra, const Bits& bits) {
  const unsigned width = bits.width();
  const TermId first = bits.pieces().front().term;
  const auto convert = [&](double value) {
    return algebra.number(real_from(static_cast<std::uint64_t>(std::llround(value)), width));
  };
  if (bits.is_one(Kind::real) ||
      (bits.pieces().size() == 1 && first == undefined_term && !bits.pieces().front().is_known())) {
    return first;
  }
  const bool is_native = width == 16 || width == 32 || width == 64;
  if (is_native && bits.pattern()) {
    return algebra.number(real_from(*bits.pattern(), width));
  }
  if (const auto choice = is_native && bits.is_one(Kind::integer)
                              ? algebra.for_each_choice(first, convert)
                              : std::nullopt) {
    return *choice;
  }

  const FloatFormat format(width);
  const TermId sign = truth_in(algebra, bits.part(width - 1, 1));
  const Bits rest = bits.part(0, width - 1);
  const Piece top = rest.pieces().back();
  TermId magnitude = zero_term;
  // Code clears the last bits of a float to split it, or to round it.
  if (top.kind == Kind::real && top.whole == width && top.from + top.width == width - 1 &&
      top.width > format.exponent_bits + 8) {
    const TermId negative = is_negative(algebra, top.term);
    if (sign == negative || sign == algebra.opposite(negative)) {
      return sign == negative ? top.term : algebra.negation(top.term);
    }
    magnitude = algebra.make(Op::absolute, top.term);
  } else if (is_native && rest.pattern()) {
    magnitude = algebra.number(real_from(*rest.pattern(), width));
  } else if (const TermId level = integer_in(algebra, rest, false); level != zero_term) {
    const TermId exponent =
        algebra.with(Op::subtract, algebra.with(Op::divide, level, format.unit), format.bias);
    magnitude =
        algebra.make(Op::exponential, algebra.with(Op::multiply, exponent, std::numbers::ln2));
  }
  return algebra.choose(sign, algebra.negation(magnitude), magnitude);
}

} // namespace

TermId number_in(Algebra& algebra, const Bits& bits, Reading reading) {
  return reading == Reading::real ? real_in(algebra, bits)
                                  : integer_in(algebra, bits, reading == Reading::with_sign);
}

Bits bits_of(Algebra& algebra, TermId number, unsigned width, Reading reading) {
  const std::optional<double> value = algebra.program().constant_in(number);
  if (value && reading == Reading::real && (width == 32 || width == 64)) {
    return Bits::known(width == 64 ? std::bit_cast<std::uint64_t>(*value)
                                   : std::bit_cast<std::uint32_t>(static_cast<float>(*value)),
                       width);
  }
  if (value && reading != Reading::real && width <= 64 && std::abs(*value) <= 0x1p63) {
    return Bits::known(static_cast<std::uint64_t>(std::llround(*value)), width);
  }
  return Bits({reading == Reading::real ? Kind::real : Kind::integer, width, 0, width, number});
}

TermId truth_in(Algebra& algebra, const Bits& bit) {
  const TermId value = integer_in(algebra, bit, false);
  return algebra[value].is_truth ? value : algebra.make(Op::less, algebra.number(0.5), value);
}

Bits mask_of(Algebra& algebra, TermId truth, unsigned width) {
  return bits_of(algebra, width == 1 ? truth : algebra.negation(truth), width, Reading::with_sign);
}

std::optional<TermId> truth_behind(const Algebra& algebra, const Piece& piece) {
  const Term term = algebra[piece.term];
  const bool is_mask = piece.kind == Kind::integer && term.op == Op::subtract &&
                       term[0] == zero_term && algebra[term[1]].is_truth;
  return is_mask ? std::optional(term[1]) : std::nullopt;
}

} // namespace metarel::facts
