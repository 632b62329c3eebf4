#include "facts/unrolling/bitwise.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace metarel::facts {
namespace {

using Kind = Piece::Kind;

Bits ones(unsigned width) { return Bits::known(~std::uint64_t{0}, width); }

Bits complement(Algebra& algebra, const Bits& bits) {
  const unsigned width = bits.width();
  const auto truth = width == 1 ? truth_in(algebra, bits) : truth_behind(algebra, bits.pieces()[0]);
  if (truth) {
    return mask_of(algebra, algebra.opposite(*truth), width);
  }
  const bool has_sign = bits.pieces()[0].reaches_top();
  const Reading reading = has_sign ? Reading::with_sign : Reading::without_sign;
  const double all = has_sign ? -1 : std::ldexp(1.0, static_cast<int>(width)) - 1;
  return bits_of(algebra,
                 algebra.make(Op::subtract, algebra.number(all), number_in(algebra, bits, reading)),
                 width, reading);
}

/// With a run of equal bits.
Bits with_run(Algebra& algebra, Logic logic, const Bits& bits, bool is_set) {
  if (is_set == (logic == Logic::both)) {
    return bits;
  }
  if (logic == Logic::differ) {
    return bits.pattern() ? Bits::known(~*bits.pattern(), bits.width()) : complement(algebra, bits);
  }
  return is_set ? ones(bits.width()) : Bits::known(0, bits.width());
}

/// `(mask & a) | (~mask & b)`, where each half is already a choice with zero.
std::optional<Bits> joined_halves(Algebra& algebra, const Bits& left, const Bits& right) {
  const Term first = algebra[left.pieces()[0].term];
  const Term second = algebra[right.pieces()[0].term];
  const auto fills_gap = [&](std::size_t arm) {
    return first[arm] == zero_term && second[3 - arm] == zero_term;
  };
  if (first.op != Op::select || second.op != Op::select || first[0] != second[0] ||
      !left.pieces()[0].is_whole() || !right.pieces()[0].is_whole() ||
      (!fills_gap(1) && !fills_gap(2))) {
    return std::nullopt;
  }
  const auto side = [&](std::size_t arm) {
    const Piece half = (first[arm] == zero_term ? right : left).pieces()[0];
    return bits_of(algebra, algebra[half.term][arm], half.width,
                   half.kind == Kind::real ? Reading::real : Reading::with_sign);
  };
  const auto choose = [&](TermId yes, TermId no) { return algebra.choose(first[0], yes, no); };
  return choose_bits(algebra, choose, side(1), side(2));
}

/// Nothing is known of the result but its range.
Bits scrambled(Algebra& algebra, Logic logic, const Bits& left, const Bits& right) {
  const bool has_sign = left.pieces()[0].reaches_top() && right.pieces()[0].reaches_top();
  const Reading reading = has_sign ? Reading::with_sign : Reading::without_sign;
  const TermId first = number_in(algebra, left, reading);
  const TermId second = number_in(algebra, right, reading);
  const Interval one = algebra.range(first);
  const Interval other = algebra.range(second);
  const double reach = std::max({one.high, other.high, -one.low, -other.low});
  Interval range{one.low >= 0 && other.low >= 0 ? 0 : -2 * reach, 2 * reach};
  if (logic == Logic::both && std::max(one.low, other.low) >= 0) {
    range = {0, one.low >= 0 ? one.high : other.high};
  } else if (logic == Logic::either && range.low == 0) {
    range.low = std::max(one.low, other.low);
  }
  const Term shape{.op = Op::commutative, .number = 211.0 * (static_cast<int>(logic) + 1)};
  return bits_of(algebra, algebra.within(algebra.program().make(shape, {first, second}), range),
                 left.width(), reading);
}

/// The result on the lowest bits of two pieces of one width, as far up as one rule serves.
Bits combine_lowest(Algebra& algebra, Logic logic, Bits left, Bits right) {
  const auto is_mask = [&](const Bits& bits) { return truth_behind(algebra, bits.pieces()[0]); };
  if (is_mask(left) || (left.pattern() && !is_mask(right))) {
    std::swap(left, right);
  }
  const unsigned width = left.width();
  if (const std::optional<std::uint64_t> pattern = right.pattern()) {
    const bool is_set = (*pattern & 1U) != 0;
    const auto run = static_cast<unsigned>(std::countr_one(is_set ? *pattern : ~*pattern));
    return with_run(algebra, logic, left.part(0, std::min(run, width)), is_set);
  }
  if (const auto truth = width == 1 ? truth_in(algebra, right) : is_mask(right)) {
    const auto choose = [&](TermId yes, TermId no) { return algebra.choose(*truth, yes, no); };
    if (width == 1 || is_mask(left)) {
      const TermId own = truth_in(algebra, left.part(0, 1));
      return mask_of(algebra,
                     logic == Logic::both     ? choose(own, zero_term)
                     : logic == Logic::either ? choose(one_term, own)
                                              : choose(algebra.opposite(own), own),
                     width);
    }
    if (left.pattern() && (*left.pattern() == 0 || left == ones(width))) {
      return with_run(algebra, logic, right, *left.pattern() != 0);
    }
    return choose_bits(algebra, choose, with_run(algebra, logic, left, true),
                       with_run(algebra, logic, left, false));
  }
  if (left == right) {
    return logic == Logic::differ ? Bits::known(0, width) : left;
  }
  if (auto whole = logic == Logic::both ? std::nullopt : joined_halves(algebra, left, right)) {
    return *whole;
  }
  const auto has_sign = [](const Bits& bits) {
    return bits.pieces()[0].kind == Kind::real && bits.pieces()[0].reaches_top();
  };
  return has_sign(left) || has_sign(right)
             ? scrambled(algebra, logic, left.part(0, width - 1), right.part(0, width - 1))
             : scrambled(algebra, logic, left, right);
}

/// Several numbers side by side.
bool has_lanes(const Bits& bits) {
  const auto& pieces = bits.pieces();
  return pieces.size() > 1 && std::ranges::all_of(pieces, &Piece::is_whole) &&
         std::ranges::all_of(pieces, [](const Piece& piece) { return piece.width % 8 == 0; }) &&
         (std::ranges::none_of(pieces, &Piece::is_known) ||
          std::ranges::count(pieces, Kind::real, &Piece::kind) > 0);
}

bool has_own_sign(const Bits& bits) {
  const Piece& top = bits.pieces().back();
  return bits.width() > 1 &&
         ((top.kind == Kind::real && top.reaches_top()) || (top.width == 1 && !top.is_known()));
}

} // namespace

Bits combine_bits(Algebra& algebra, Logic logic, const Bits& left, const Bits& right) {
  Bits result;
  while (result.width() < left.width()) {
    const unsigned at = result.width();
    const auto run_in = [&](const Bits& bits) {
      return bits.part(at, left.width() - at).pieces()[0].width;
    };
    const unsigned width = std::min(run_in(left), run_in(right));
    result = std::move(result).followed_by(
        combine_lowest(algebra, logic, left.part(at, width), right.part(at, width)));
  }
  return result;
}

Bits choose_bits(Algebra& algebra, Chooser choose, const Bits& first, const Bits& second,
                 bool is_real) {
  if (first == second) {
    return first;
  }
  const unsigned width = first.width();
  const auto by_parts = [&](unsigned cut) {
    return choose_bits(algebra, choose, first.part(0, cut), second.part(0, cut))
        .followed_by(choose_bits(algebra, choose, first.part(cut, width - cut),
                                 second.part(cut, width - cut)));
  };
  if (has_lanes(first) || has_lanes(second)) {
    return by_parts((has_lanes(first) ? first : second).pieces()[0].width);
  }
  is_real = is_real || first.is_one(Kind::real) || second.is_one(Kind::real);
  if (!is_real && (has_own_sign(first) || has_own_sign(second))) {
    return by_parts(width - 1);
  }
  if (width == 1) {
    const TermId truth = truth_in(algebra, first);
    return mask_of(algebra, choose(truth, truth_in(algebra, second)), 1);
  }
  const auto lacks_sign = [](const Bits& bits) {
    const Piece& top = bits.pieces().back();
    return top.kind == Kind::real && !top.reaches_top();
  };
  const Reading reading = is_real                                   ? Reading::real
                          : lacks_sign(first) || lacks_sign(second) ? Reading::without_sign
                                                                    : Reading::with_sign;
  const TermId number = number_in(algebra, first, reading);
  return bits_of(algebra, choose(number, number_in(algebra, second, reading)), width, reading);
}

} // namespace metarel::facts
