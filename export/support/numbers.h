#pragma once

#include "export/support/random.h"
#include "export/support/variable.h"

namespace mr {

// The character that the numbers of one input share.
struct Mix {
  explicit Mix(double largest) : magnitude(largest), sign(0), is_whole(largest > 1) {}
  explicit Mix(Random& random)
      : magnitude(random.pick<double>({0.03125, 1, 1, 1, 3, 3, 8, 8, 8, 30, 100, 1000, 0, 0})),
        sign(random.pick<int>({0, 0, 0, 1, -1})), is_whole(magnitude > 1 && random.one_in(3)) {
    if (magnitude > 0 && magnitude < 30 && random.one_in(10)) {
      centre = random.between(2, 60);
      centre *= random.one_in(3) ? -1 : 1;
    }
  }

  double magnitude; // Zero for all magnitudes together.
  int sign;         // Zero for both signs.
  bool is_whole;
  double centre = 0;
};

// Draws the numbers of one variable. They lie on a binary grid, so x + c and k * x are exact.
class Numbers {
public:
  Numbers(const Subject& subject, const Type& type, const Range& range, Random& random)
      : subject_(subject), type_(type), range_(range), random_(random),
        grid_(type.epsilon == 0      ? 1
              : type.epsilon > 1e-10 ? 1.0 / 1024
                                     : 1.0 / 16777216) {}

  Number step() const { return std::max(grid_, 1.0 / 1024); }
  Number ordinary(const Mix& mix) {
    const double top = mix.magnitude > 0 ? mix.magnitude : std::ldexp(1.0, random_.between(-8, 10));
    const double size = random_.fraction() * (grid_ == 1 && top <= 1 ? 12 : top);
    const Number number = grid_ == 1     ? snap(size)
                          : mix.is_whole ? std::floor(size + 0.9)
                                         : std::max(snap(size), step());
    return fold(mix.centre + number * (mix.sign != 0 ? mix.sign : random_.one_in(2) ? 1 : -1));
  }
  // At or beside zero, one, a bound of the range, or a constant in the function's code.
  Number landmark() {
    const std::size_t which = random_.below(subject_.constants.size() + 3);
    Number mark = which >= 3 ? subject_.constants[which - 3] : which == 2 ? 1 : 0;
    mark *= random_.one_in(3) ? -1 : 1;
    const Number bound = random_.one_in(2) ? range_.lowest : range_.highest;
    mark = random_.one_in(4) && std::fabs(bound) < 1e5 ? bound : mark;
    const Number unit = random_.one_in(2) ? step() : 1;
    return fold(snap(mark) + unit * random_.pick<int>({0, 0, 0, 1, -1, 1, -1, 2}));
  }
  // The number itself if it is in range, and otherwise one like it that is.
  Number fold(Number number) {
    const Number size = std::fabs(number), low = range_.lowest, high = range_.highest;
    if (range_.contains(number)) {
      return number + 0;
    }
    for (const Number like : {-number, snap(low + size), snap(high - size)}) {
      if (range_.contains(like) && std::fabs(like) < 1e7) {
        return type_.round(like);
      }
    }
    const bool from_below = std::fabs(low) <= std::fabs(high);
    const Number reach = random_.fraction() * std::min<Number>(high - low, 1e5);
    const Number anywhere = from_below ? low + reach : high - reach;
    return type_.round(range_.contains(snap(anywhere)) ? snap(anywhere) : anywhere);
  }

private:
  Number snap(Number number) const { return std::rint(number / grid_) * grid_; }

  const Subject& subject_;
  const Type& type_;
  Range range_;
  Random& random_;
  double grid_;
};

// Gives an array a sorted run, a constant run, a mirror image, an outlier, ties, zeros or
// constants.
inline void add_pattern(Value& value, Numbers& numbers, Random& random) {
  std::vector<Number>& all = value.elements;
  const std::size_t pattern = random.below(8), size = all.size(), width = value.columns;
  if (pattern < 2) {
    std::sort(all.begin(), all.end(),
              [&](Number a, Number b) { return pattern == 0 ? a < b : a > b; });
  } else if (pattern == 2) {
    std::fill_n(all.begin(), random.one_in(2) ? size : size / 2, Number(all[0]));
  } else if (pattern == 3) {
    for (std::size_t i = 0; i < size; ++i) {
      all[width * width == size ? i % width * width + i / width : size - 1 - i] = all[i];
    }
  } else if (pattern == 4) {
    const Number outlier = numbers.ordinary(Mix(500));
    all[random.one_in(2) ? 0 : size - 1] = outlier;
  }
  for (std::size_t times = 0; pattern > 4 && times <= size / 3; ++times) {
    const Number number = pattern == 5   ? random.pick(all)
                          : pattern == 6 ? numbers.fold(0)
                                         : numbers.landmark();
    all[random.below(size)] = number;
  }
}

inline Value draw_value(const Subject& subject, const Variable& variable, std::size_t rows,
                        std::size_t columns, const Range& wanted, const Mix& mix, Random& random) {
  Numbers numbers(subject, variable.type, variable.allowed & variable.preferred & wanted, random);
  const bool is_free = variable.choices.empty();
  Value value({}, columns);
  value.is_scalar = variable.rank == 0;
  std::vector<Number>& all = value.elements;
  while (all.size() < rows * columns) {
    all.push_back(!is_free                              ? random.pick(variable.choices)
                  : value.is_scalar && random.one_in(6) ? numbers.landmark()
                                                        : numbers.ordinary(mix));
  }
  if (is_free && all.size() > 1 && random.one_in(3)) {
    add_pattern(value, numbers, random);
  }
  //@ if .ascending
  if (variable.order > 0) {
    std::sort(all.begin(), all.end());
  }
  for (std::size_t i = 1; i < all.size() && variable.order == 2; ++i) {
    all[i] = std::max(all[i], all[i - 1] + numbers.step());
  }
  //@ end
  return value;
}

} // namespace mr
