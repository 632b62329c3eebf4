#pragma once

#include "export/support/numbers.h"

namespace mr {

// From the smallest that the function accepts to beyond the block of an unrolled loop.
inline Number draw_length(const Subject& subject, const Variable& length, int growth,
                          Random& random) {
  if (!length.choices.empty()) {
    return length.choices[random.below(
        std::min<std::size_t>(length.choices.size(), random.one_in(4) ? 8 : 4))];
  }
  int most = std::min(growth, random.pick<int>({4, 7, 7, 7, 7, 7, 18, 18, 40, 70}));
  // A constant in the code may be the size of a block, or where another algorithm takes over.
  const Number block = subject.constants.empty() ? 0 : random.pick(subject.constants);
  if (most == 70 && block > 35 && block < 300) {
    most = static_cast<int>(2 * block);
  }
  for (const Variable& other : subject.variables) {
    for (const Extent* extent : {&other.rows, &other.columns}) {
      for (const auto& term : extent->terms) {
        most =
            other.rank == 2 && term.first == length.name ? std::min(most, most < 18 ? 3 : 6) : most;
      }
    }
  }
  const Range range = length.allowed & length.preferred & Range{1, infinity};
  return range.lowest +
         std::fmod(Number(random.between(0, most)), range.highest - range.lowest + 1);
}

// A stride, a position, a window or a mode.
inline Number draw_setting(const Variable& variable, const Values& values, Random& random) {
  if (!variable.choices.empty()) {
    return random.pick(variable.choices);
  }
  const Role role = variable.role;
  const Number count = !variable.limit.empty() ? values.at(variable.limit).at(0)
                       : role == Role::mode    ? 2
                                               : 3;
  const Number first = role == Role::position || role == Role::mode ? 0 : 1;
  return (variable.allowed & variable.preferred)
      .clamp(first + std::floor(random.fraction() * count));
}

// Equal arrays, and a key that does occur in an array, would hardly ever come about by chance.
inline void echo(const Value& other, const Range& range, Value& value, Random& random) {
  for (std::size_t i = 0; i < value.size() && other.size() > 0; ++i) {
    const Number number = other.size() == value.size() ? other.at(i) : random.pick(other.elements);
    value.elements[i] = range.contains(number) ? number : value.elements[i];
  }
}

//@ if .at_most
inline void put_in_order(const Subject& subject, Values& values) {
  for (std::size_t pass = 0; pass < subject.variables.size(); ++pass) {
    for (const Variable& lower : subject.variables) {
      for (const std::string& name : lower.ceilings) {
        const std::vector<std::string>& above = subject[name].ceilings;
        // NOLINTNEXTLINE(readability-container-contains): this has to be C++14.
        if (values.count(lower.name) > 0 && values.count(name) > 0 &&
            values[lower.name].at(0) > values[name].at(0)) {
          std::swap(values[lower.name], values[name]);
          const bool are_equal = std::count(above.begin(), above.end(), lower.name) > 0;
          values[name] = values[are_equal ? lower.name : name];
        }
      }
    }
  }
}
//@ end

// Draws every input. Those in `targets` lie in `range`. A length exceeds its least by at
// most `growth`. Where that is small, so are the numbers, and they are whole.
inline Values draw_inputs(const Subject& subject, const std::vector<std::string>& targets,
                          const Range& range, int growth, Random& random) {
  Values values;
  const bool same_lengths = random.one_in(3), same_mix = !random.one_in(3);
  const Random first_length = random.split("length");
  for (const Variable& variable : subject.variables) {
    if (variable.is_read && variable.role == Role::length) {
      Random stream = same_lengths ? first_length : random.split(random.next());
      values[variable.name] = draw_length(subject, variable, growth, stream);
    }
  }
  //@ if .at_most
  put_in_order(subject, values);
  //@ end
  for (const Variable& variable : subject.variables) {
    if (variable.is_read && variable.role != Role::length && variable.role != Role::data) {
      values[variable.name] = draw_setting(variable, values, random);
    }
  }
  const Mix shared(random);
  const Variable* last = nullptr;
  for (const Variable& variable : subject.variables) {
    if (variable.is_read && variable.role == Role::data) {
      const bool is_target = std::count(targets.begin(), targets.end(), variable.name) > 0;
      const Range wanted = is_target ? range : Range();
      Value& value = values[variable.name] = draw_value(subject, variable, variable.rows.in(values),
                                                        variable.columns.in(values), wanted,
                                                        growth <= 3 ? Mix(9)
                                                        : same_mix  ? shared
                                                                    : Mix(random),
                                                        random);
      if (last && last->type.epsilon == variable.type.epsilon &&
          random.one_in(value.is_scalar ? 7 : 16)) {
        echo(values.at(last->name), wanted & variable.allowed & variable.preferred, value, random);
      }
      last = &variable;
    }
  }
  //@ if .at_most
  put_in_order(subject, values);
  //@ end
  return values;
}

// Makes the lengths that size a variable agree with its new value.
inline void follow_lengths(const Variable& variable, Values& values) {
  const auto follow = [&](const Extent& extent, std::size_t count) {
    if (!extent.terms.empty() && extent.in(values) != count) {
      const Number missing = Number(count) * extent.divisor - extent.total(values);
      values.at(extent.terms[0].first).elements[0] += missing / extent.terms[0].second;
    }
  };
  follow(variable.rows, values.at(variable.name).rows());
  follow(variable.columns, values.at(variable.name).columns);
}

//@ if .strided_by
// Makes each leading dimension leave room for what it steps over.
inline void widen_strides(const Subject& subject, Values& values, Random& random) {
  for (const Variable& variable : subject.variables) {
    if (!variable.stride.empty() && variable.rank == 2) {
      const Number least = (variable.is_by_columns ? variable.rows : variable.columns).in(values);
      Value& stride = values.at(variable.stride);
      stride = stride.at(0) >= least ? stride.at(0) : least + random.between(0, 2);
    }
  }
}
//@ end

// Whether the function may be called with these inputs.
inline bool is_in_domain(const Subject& subject, const Values& values) {
  bool fits = true;
  for (const Variable& variable : subject.variables) {
    if (!variable.is_read) {
      continue;
    }
    const Value& value = values.at(variable.name);
    const std::vector<Number>& choices = variable.choices;
    fits &=
        value.size() > 0 && value.size() == variable.rows.in(values)*variable.columns.in(values);
    for (std::size_t i = 0; i < value.size(); ++i) {
      const Number number = value.at(i);
      fits &= variable.allowed.contains(number);
      fits &= choices.empty() || std::count(choices.begin(), choices.end(), number) > 0;
      fits &= i == 0 || variable.order == 0 || value.at(i - 1) < number ||
              (variable.order == 1 && value.at(i - 1) == number);
    }
    if (fits && !variable.limit.empty()) {
      fits = value.at(0) + (variable.role == Role::position) <= values.at(variable.limit).at(0);
    }
    for (const std::string& other : variable.ceilings) {
      fits = fits && value.at(0) <= values.at(other).at(0);
    }
  }
  return fits;
}

} // namespace mr
