#include "engine/draw/input_maker.h"

#include "core/ranges.h"
#include "engine/draw/arguments.h"
#include "engine/draw/forms.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <iterator>

namespace metarel::engine {
namespace {

constexpr int most_attempts = 24;
constexpr std::size_t most_input_elements = std::size_t{1} << 16U;
constexpr Number longest_landmark_length = 300;

/// A length at or a little past a constant that may be a block's size and that others seldom reach.
Number length_beyond_a_block(Random& random, const std::vector<Number>& constants) {
  std::vector<Number> blocks;
  std::copy_if(constants.begin(), constants.end(), std::back_inserter(blocks), [](Number constant) {
    return constant > 16 && constant < longest_landmark_length && constant == std::floor(constant);
  });
  constexpr std::array<Number, 5> excesses = {{0, 1, 1, 2, 7}};
  const Number block = blocks.empty() ? 64 : random.pick(blocks);
  return block + random.pick(excesses);
}

enum class Pattern : std::uint8_t {
  ascending,
  descending,
  constant,
  ties,
  opposites,
  zeros,
  landmarks,
  only_landmarks,
  outlier,
  palindrome,
  count,
};

} // namespace

NumberStyle style_for(Random& random, Variety variety) {
  return variety == Variety::plain  ? NumberStyle::plain(random)
         : variety == Variety::full ? NumberStyle::draw(random)
                                    : NumberStyle::generic(random);
}

bool sizes_a_matrix(const Signature& signature, VariableId length) {
  return any_in(signature.variables, [length](const Variable& variable) {
    return variable.shape == Shape::matrix &&
           (variable.rows.factor_of(length) != 0 || variable.columns.factor_of(length) != 0);
  });
}

InputMaker::InputMaker(const Signature& signature, const std::vector<Number>& constants,
                       const std::vector<Premise>& premises)
    : signature_(&signature), constants_(&constants) {
  const std::vector<Variable>& variables = signature.variables;
  for (VariableId id = 0; id < variables.size(); ++id) {
    Domain domain = variables[id].domain;
    Range range = overlap(domain.allowed, domain.preferred);
    for (const Premise& premise : premises) {
      range = premise.variable == id ? overlap(range, premise.range) : range;
      domain.form =
          premise.variable == id && premise.form != Form::any ? premise.form : domain.form;
    }
    std::vector<Number> choices;
    std::copy_if(domain.choices.begin(), domain.choices.end(), std::back_inserter(choices),
                 [&](Number choice) { return range.contains(choice); });
    domain.choices = choices.empty() ? domain.choices : choices;
    domains_.push_back(std::move(domain));
    numbers_.emplace_back(variables[id].type, range, constants, variables[id].encoding);
  }
}

bool InputMaker::draw(Random& random, Variety variety, Values& input) const {
  const Signature& signature = *signature_;
  if (any_in(numbers_, std::mem_fn(&NumberMaker::is_empty))) {
    return false;
  }
  if (signature.keeps_to_samples) {
    input = random.pick(signature.samples);
    return true;
  }
  input.resize(signature.variables.size());
  for (int attempt = 0; attempt < most_attempts; ++attempt) {
    // Plain inputs are short, which may not suit the function.
    const Variety sizes = attempt < most_attempts / 4 ? variety : Variety::full;
    draw_sizes(random, sizes, input);
    draw_data(random, variety, input);
    put_in_order(input, false);
    set_seeds(signature, Random(random).bits(), input);
    if (is_valid_input(signature, input) && keeps_ranges(input)) {
      return true;
    }
  }
  return false;
}

void InputMaker::draw_sizes(Random& random, Variety variety, Values& input) const {
  const std::vector<Variable>& variables = signature_->variables;
  const bool all_equal = random.one_in(3);
  Number previous = 0;
  for (VariableId id = 0; id < variables.size(); ++id) {
    const Variable& variable = variables[id];
    if (variable.shape == Shape::scalar) {
      set_number(input[id], 0);
    }
    if (is_input(variable) && variable.role == Role::length) {
      const bool repeats = all_equal && previous > 0 &&
                           (previous < 10 || !sizes_a_matrix(*signature_, id)) &&
                           is_allowed(variable, Value::scalar(previous));
      previous = repeats ? previous : draw_length(random, variety, id);
      set_number(input[id], previous);
    }
  }
  put_in_order(input, true);
  for (VariableId id = 0; id < variables.size(); ++id) {
    if (is_input(variables[id]) && variables[id].role != Role::length &&
        variables[id].role != Role::data) {
      draw_layout(random, variety, id, input);
    }
  }
}

Number InputMaker::draw_length(Random& random, Variety variety, VariableId id) const {
  const Variable& variable = signature_->variables[id];
  const std::vector<Number>& choices = variable.domain.choices;
  const std::size_t kind = variety == Variety::full ? random.between(1, 40) : 0;
  if (!choices.empty()) {
    return choices[random.below(kind < 30 ? std::min<std::size_t>(choices.size(), 4)
                                          : choices.size())];
  }
  const Range range = overlap(variable.domain.allowed, variable.domain.preferred);
  const Number least = std::max<Number>(range.lowest, 1);
  std::size_t more = 0;
  if (sizes_a_matrix(*signature_, id)) {
    more = kind == 0 ? random.between(1, 2) : random.below(kind < 33 ? 4 : kind < 40 ? 7 : 12);
  } else if (kind == 0) {
    more = variety == Variety::plain ? random.between(1, 4) : random.between(3, 11);
  } else if (kind == 40) {
    more = static_cast<std::size_t>(
        std::max<Number>(length_beyond_a_block(random, *constants_) - least, 0));
  } else {
    more = kind < 30   ? random.below(8)
           : kind < 37 ? random.between(7, 18)
                       : random.between(19, kind < 39 ? 40 : 70);
  }
  const Number most = std::min(range.highest, highest_of(variable.type));
  const Number length = least + static_cast<Number>(more);
  return length <= most ? length : least + std::fmod(length, std::floor(most - least) + 1);
}

void InputMaker::draw_layout(Random& random, Variety variety, VariableId id, Values& input) const {
  const Signature& signature = *signature_;
  const Variable& variable = signature.variables[id];
  const std::size_t spare =
      variety == Variety::plain || random.one_in(2) ? 0 : random.between(1, 2);
  std::size_t number = 0;
  if (variable.role == Role::stride) {
    number = 1 + spare;
  } else if (variable.role == Role::leading_dimension) {
    for (const Variable& matrix : signature.variables) {
      const Extent& line = matrix.column_major ? matrix.rows : matrix.columns;
      number = std::max(number, (matrix.stride == id ? line.evaluate(input) : 1) + spare);
    }
  } else if (variable.role == Role::mode) {
    number = random.below(2);
  } else {
    const auto limit =
        variable.limit ? static_cast<std::size_t>(number_of(input[*variable.limit])) : 4;
    number = random.below(random.one_in(2) ? limit : std::min<std::size_t>(limit, 4)) +
             (variable.role == Role::window ? 1 : 0);
  }
  const Domain& domain = domains_[id];
  set_number(input[id], domain.choices.empty()
                            ? numbers_[id].fold(random, static_cast<double>(number))
                            : random.pick(domain.choices));
}

void InputMaker::draw_data(Random& random, Variety variety, Values& input) const {
  const std::vector<Variable>& variables = signature_->variables;
  const NumberStyle common = style_for(random, variety);
  const bool all_alike = !random.one_in(3);
  for (VariableId id = 0; id < variables.size(); ++id) {
    const Variable& variable = variables[id];
    if (!is_input(variable) || variable.role != Role::data) {
      continue;
    }
    Value& value = input[id];
    value.columns = std::max<std::size_t>(variable.columns.evaluate(input), 1);
    value.elements.resize(
        std::min(variable.rows.evaluate(input) * value.columns, most_input_elements));
    fill(random, variety, all_alike ? common : style_for(random, variety), id, value);
    if (variety == Variety::full && random.one_in(variable.shape == Shape::scalar ? 7 : 16)) {
      echo_other_input(random, id, input);
    }
  }
}

void InputMaker::refill(Random& random, Variety variety, VariableId id, Value& value) const {
  fill(random, variety, style_for(random, variety), id, value);
}

void InputMaker::fill(Random& random, Variety variety, const NumberStyle& style, VariableId id,
                      Value& value) const {
  const Variable& variable = signature_->variables[id];
  const Domain& domain = domains_[id];
  for (Number& element : value.elements) {
    element =
        domain.choices.empty() ? numbers_[id].draw(random, style) : random.pick(domain.choices);
  }
  if (variety == Variety::full && domain.choices.empty() && !value.elements.empty()) {
    if (variable.shape != Shape::scalar && random.below(5) < 2) {
      add_pattern(random, id, value);
    } else if (variable.shape == Shape::scalar && random.one_in(3)) {
      value.elements.front() = numbers_[id].landmark(random);
    }
  }
  if (domain.form != Form::any) {
    impose(domain.form, variable.type, value);
  }
  if (domain.order != Order::any) {
    std::sort(value.elements.begin(), value.elements.end());
  }
  for (std::size_t at = 1; domain.order == Order::strictly_ascending && at < value.elements.size();
       ++at) {
    const Number gap = style.whole ? 1 : numbers_[id].step();
    value.elements[at] = std::max(value.elements[at], value.elements[at - 1] + gap);
  }
}

void InputMaker::add_pattern(Random& random, VariableId id, Value& value) const {
  std::vector<Number>& elements = value.elements;
  const NumberMaker& numbers = numbers_[id];
  const std::size_t size = elements.size();
  const auto replace_some = [&](const auto& replacement) {
    for (std::size_t times = 1 + (size / 3); times > 0; --times) {
      const Number number = replacement();
      elements[random.below(size)] = number;
    }
  };
  switch (static_cast<Pattern>(random.below(static_cast<std::size_t>(Pattern::count)))) {
  case Pattern::ascending:
    std::sort(elements.begin(), elements.end());
    return;
  case Pattern::descending:
    std::sort(elements.begin(), elements.end(), std::greater<>());
    return;
  case Pattern::constant:
    std::fill(elements.begin() + (random.one_in(2) ? 0 : static_cast<std::ptrdiff_t>(size / 2)),
              elements.end(), Number{elements.back()});
    return;
  case Pattern::ties:
    return replace_some([&] { return random.pick(elements); });
  case Pattern::opposites: {
    const Number extreme =
        *std::max_element(elements.begin(), elements.end(),
                          [](Number a, Number b) { return std::fabs(a) < std::fabs(b); });
    return replace_some([&] {
      return numbers.fold(random, static_cast<double>(random.one_in(2) ? extreme : -extreme));
    });
  }
  case Pattern::zeros:
    return replace_some([&] { return numbers.fold(random, 0); });
  case Pattern::only_landmarks:
    std::generate(elements.begin(), elements.end(), [&] { return numbers.landmark(random); });
    return;
  case Pattern::landmarks:
    return replace_some([&] { return numbers.landmark(random); });
  case Pattern::outlier: {
    const Number outlier = numbers.draw(random, {500});
    const std::array<std::size_t, 3> places = {{0, size - 1, random.below(size)}};
    elements[random.pick(places)] = outlier;
    return;
  }
  default:
    // A symmetric matrix, or an array that reads the same from both ends.
    const std::size_t columns = value.columns;
    for (std::size_t at = 0; at < size; ++at) {
      const bool is_square = columns > 1 && columns * columns == size;
      elements[is_square ? (at % columns * columns) + (at / columns) : size - 1 - at] =
          elements[at];
    }
  }
}

/// Equal arrays, and a key that does occur in an array, would hardly ever come about by chance.
void InputMaker::echo_other_input(Random& random, VariableId id, Values& input) const {
  const std::vector<Variable>& variables = signature_->variables;
  const VariableId other = random.below(id + 1);
  for (VariableId source = other; source < id + other; ++source) {
    const Variable& like = variables[source % id];
    const Value& known = input[source % id];
    if (!is_input(like) || like.role != Role::data || like.type != variables[id].type ||
        known.elements.empty()) {
      continue;
    }
    std::vector<Number>& elements = input[id].elements;
    const bool copies = elements.size() == known.elements.size();
    const std::size_t count = copies ? elements.size() : std::min<std::size_t>(elements.size(), 1);
    const std::size_t start = random.below(std::max<std::size_t>(elements.size(), 1));
    for (std::size_t at = 0; at < count && variables[id].domain.choices.empty(); ++at) {
      const Number number = copies ? known.elements[at] : random.pick(known.elements);
      elements[copies ? at : start] = numbers_[id].fold(random, static_cast<double>(number));
    }
    return;
  }
}

/// Putting two scalars in order may have given one a value from outside its range.
bool InputMaker::keeps_ranges(const Values& input) const {
  const Signature& signature = *signature_;
  const auto is_in_range = [&](VariableId id) {
    return signature.variables[id].role != Role::data ||
           !signature.variables[id].domain.choices.empty() ||
           numbers_[id].contains(static_cast<double>(number_of(input[id])));
  };
  return all_in(signature.orderings, [&](const Ordering& ordering) {
    return is_in_range(ordering.lower) && is_in_range(ordering.upper);
  });
}

void InputMaker::put_in_order(Values& input, bool lengths) const {
  const Signature& signature = *signature_;
  for (std::size_t pass = 0; pass < signature.orderings.size(); ++pass) {
    for (const Ordering& ordering : signature.orderings) {
      const VariableId lower = ordering.lower;
      const VariableId upper = ordering.upper;
      if ((signature.variables[lower].role == Role::length) != lengths ||
          number_of(input[lower]) <= number_of(input[upper])) {
        continue;
      }
      if (any_in(signature.orderings, [&](const Ordering& other) {
            return other.lower == upper && other.upper == lower;
          })) {
        input[lower] = input[upper];
      } else {
        std::swap(input[lower], input[upper]);
      }
    }
  }
}

} // namespace metarel::engine
