#include "engine/draw/numbers.h"

#include <array>
#include <cmath>

namespace metarel::engine {
namespace {

constexpr double least_constant = 1e-4;
constexpr double greatest_constant = 1e5;
/// Numbers stay well within the range of a double, and beyond the second they leave the grid.
constexpr double greatest_number = two_to(1000);
constexpr double end_of_grid = two_to(26);

int sign_in(const NumberStyle& style, Random& random) {
  const bool is_negative = style.signs == NumberStyle::Signs::both
                               ? random.one_in(2)
                               : style.signs == NumberStyle::Signs::negative;
  return is_negative ? -1 : 1;
}

double grid_of(NumberType type) {
  switch (type) {
  case NumberType::float16:
  case NumberType::bfloat16:
    return two_to(-3);
  case NumberType::float32:
    return two_to(-10);
  default:
    return is_floating(type) ? two_to(-24) : 1;
  }
}

} // namespace

bool is_landmark(Number constant) {
  return std::fabs(constant) >= least_constant && std::fabs(constant) <= greatest_constant;
}

NumberStyle NumberStyle::draw(Random& random) {
  constexpr std::array<double, 14> magnitudes = {
      {two_to(-5), 1, 1, 1, 3, 3, 8, 8, 8, 30, 100, 1000, 0, 0}};
  constexpr std::array<Signs, 5> all_signs = {
      {Signs::both, Signs::both, Signs::both, Signs::positive, Signs::negative}};
  NumberStyle style{random.pick(magnitudes)};
  style.signs = random.pick(all_signs);
  style.whole = style.magnitude > 1 && random.one_in(3);
  if (style.magnitude > 0 && style.magnitude < 30 && random.one_in(10)) {
    style.centre = static_cast<double>(random.between(2, 60));
    style.centre *= random.one_in(3) ? -1 : 1;
  }
  return style;
}

NumberStyle NumberStyle::plain(Random& random) {
  return {6, 0, random.one_in(2) ? Signs::both : Signs::positive, true};
}

NumberStyle NumberStyle::generic(Random& random) {
  constexpr std::array<double, 4> magnitudes = {{1, 3, 3, 8}};
  return {random.pick(magnitudes), 0, Signs::both, false, true};
}

NumberMaker::NumberMaker(NumberType type, Range range, const std::vector<Number>& constants,
                         Encoding encoding)
    : type_(type), encoding_(encoding), grid_(grid_of(type)),
      lowest_(
          static_cast<double>(std::max<Number>({range.lowest, lowest_of(type), -greatest_number}))),
      highest_(static_cast<double>(
          std::min<Number>({range.highest, highest_of(type), greatest_number}))),
      landmarks_{0, 0, 1} {
  if (!is_floating(type)) {
    lowest_ = std::ceil(lowest_);
    highest_ = std::floor(highest_);
  }
  if (encoding.is_fixed_point()) {
    landmarks_.push_back(two_to(std::min(encoding.fraction_bits, encoding.bits + 1)));
  }
  for (const Number constant : constants) {
    if (is_landmark(constant)) {
      landmarks_.push_back(static_cast<double>(round_to(type, constant)));
    }
  }
  for (const double bound : {lowest_, highest_}) {
    if (std::fabs(bound) <= greatest_constant) {
      landmarks_.push_back(bound);
    }
  }
}

double NumberMaker::snap(double number) const {
  // Adding and subtracting this drops a double's fraction, with no call into libm.
  constexpr double rounder = 1.5 * two_to(52);
  return std::fabs(number) > end_of_grid ? static_cast<double>(round_to(type_, number))
                                         : (((number / grid_) + rounder) - rounder) * grid_;
}

Number NumberMaker::draw(Random& random, const NumberStyle& style) const {
  double magnitude = style.magnitude;
  if (magnitude == 0) {
    magnitude = static_cast<double>(1U << random.below(19)) / 256;
  }
  if (encoding_.is_fixed_point()) {
    return draw_fixed_point(random, style, magnitude);
  }
  if (style.spreads && highest_ - lowest_ <= greatest_constant / 100) {
    return fold(random,
                snap(lowest_ + ((0.01 + (0.98 * random.fraction())) * (highest_ - lowest_))));
  }
  // Small whole numbers stay, as counterexamples are read.
  if (encoding_.kind == Encoding::Kind::wide && !style.whole && magnitude != 3) {
    return draw_bits(random, style);
  }
  if (type_ == NumberType::float16 || type_ == NumberType::bfloat16) {
    magnitude = std::min(std::max(magnitude, 1.0), 16.0);
  }
  double number = random.fraction() * magnitude;
  if (!is_floating(type_)) {
    number = snap(style.spreads    ? 1 + (number * 8)
                  : magnitude <= 1 ? random.fraction() * 12
                                   : number);
  } else {
    number = style.whole ? static_cast<int>(number + 0.9) : std::max(snap(number), step());
  }
  return fold(random, style.centre + (sign_in(style, random) * number));
}

Number NumberMaker::draw_bits(Random& random, const NumberStyle& style) const {
  const auto most = static_cast<std::size_t>(std::min(encoding_.bits, 64));
  const std::size_t width = style.magnitude >= 8 ? most : random.between(1, most);
  const auto bits = static_cast<Number>(random.bits() >> (64 - width));
  const Number number = is_signed(type_) ? sign_in(style, random) * bits : bits;
  return contains(static_cast<double>(number)) ? number : fold(random, static_cast<double>(number));
}

/// The style is that of the real number, and is squeezed to fit. Only the largest come near the
/// limits of the format.
Number NumberMaker::draw_fixed_point(Random& random, const NumberStyle& style,
                                     double magnitude) const {
  const double one = two_to(encoding_.fraction_bits);
  const double reach = two_to(encoding_.bits + (magnitude >= 100 ? 2 : 0));
  const double unit = std::min(one, reach / 8);
  const double size = random.fraction() * std::min(magnitude * one, reach);
  const double number = style.whole ? std::floor((size / unit) + 0.9) * unit : snap(size);
  const double centre = snap(style.centre * std::min(one, reach / 64));
  const double sum = centre + (sign_in(style, random) * number);
  return fold(random, is_signed(type_) ? sum : std::fabs(sum));
}

Number NumberMaker::landmark(Random& random) const {
  double mark = random.pick(landmarks_);
  mark *= random.one_in(3) ? -1 : 1;
  constexpr std::array<double, 8> steps = {{0, 0, 0, 1, -1, 1, -1, 2}};
  double distance = random.pick(steps);
  distance *= random.one_in(2) ? step() : 1;
  return fold(random, distance == 0 && random.one_in(2) ? mark + 0 : snap(mark) + distance);
}

Number NumberMaker::fold(Random& random, double number) const {
  if (contains(number)) {
    return number;
  }
  const double size = std::fabs(number);
  for (const double like : {-number, snap(lowest_ + size), snap(highest_ - size)}) {
    // A bound of the type is no place to start from.
    if (contains(like) && std::fabs(like) < end_of_grid) {
      return like;
    }
  }
  // A range that lies far out, and is open at one end, is entered from its other end.
  const double near_end = std::fabs(lowest_) <= std::fabs(highest_) ? lowest_ : highest_;
  const double reach =
      random.fraction() *
      std::min(highest_ - lowest_, std::max(std::fabs(near_end), end_of_grid / 512));
  const double anywhere = near_end == lowest_ ? lowest_ + reach : highest_ - reach;
  return contains(snap(anywhere)) ? snap(anywhere) : round_to(type_, anywhere);
}

} // namespace metarel::engine
