#include "facts/domains/fingerprints.h"

#include "facts/terms/identities.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace metarel::facts {
namespace {

using stand_in::blend;

constexpr double no_fingerprint = std::numeric_limits<double>::quiet_NaN();
constexpr std::size_t most_samples = 16;

bool is_whole(double value) { return std::abs(value - std::round(value)) < 1e-9; }

/// Gauss's weight. With equal ones, all data would have the same kurtosis.
constexpr double outer_share = 5.0 / 18;

/// Points that lie symmetrically in 0 .. `trips` - 1, and sum its squares and cubes exactly.
struct Quadrature {
  explicit Quadrature(double trips, bool is_fixed = false) {
    if (is_whole(trips) && trips > 0 &&
        trips <= (is_fixed ? static_cast<double>(points.size()) : 2)) {
      count = static_cast<std::size_t>(std::lround(trips));
      return;
    }
    const double middle = (trips - 1) / 2;
    const double reach = std::sqrt(std::max((trips * trips) - 1, 0.1) / (24 * outer_share));
    is_exact = false;
    points = {middle - reach, middle, middle + reach};
  }
  [[nodiscard]] double share_of(double point) const {
    if (is_exact) {
      return 1 / static_cast<double>(count);
    }
    return point == points[1] ? 1 - (2 * outer_share) : outer_share;
  }
  [[nodiscard]] std::span<const double> all() const { return {points.data(), count}; }

  std::array<double, 9> points = {0, 1, 2, 3, 4, 5, 6, 7, 8};
  std::size_t count = 3;
  bool is_exact = true;
};

/// The first store of a fill's body.
Term first_store(const Program& program, TermId body) {
  Term term = program[body];
  while (term.op == Op::fill || term.op == Op::select) {
    term = program[term[term.op == Op::select && term[1] == undefined_term ? 2 : 1]];
  }
  return term;
}

} // namespace

Fingerprints::Fingerprints(const Setting& setting, const Substitution& substitution)
    : ChoicePrints(setting.program, substitution.geometric, most_samples), setting_(setting),
      substitution_(substitution), memos_(std::bit_ceil(8 * setting.live.size())),
      budget_(20000 + (8 * static_cast<long>(setting.live.size()))) {
  for (std::size_t loop = 0; loop < most_loops; ++loop) {
    places_.at(loop).iteration = 5.318 + (0.4373 * static_cast<double>(loop));
  }
}

template <typename Compute> double Fingerprints::at(LoopId loop, Place place, Compute compute) {
  const Hash key = scramble(std::bit_cast<Hash>(place.iteration) +
                            scramble((static_cast<Hash>(place.steps) << 8U) + loop + 1));
  const Place outer = std::exchange(places_.at(loop), place);
  const Hash outer_key = std::exchange(place_keys_.at(loop), key);
  const double result = compute();
  places_.at(loop) = outer;
  place_keys_.at(loop) = outer_key;
  return result;
}

template <typename Compute>
double Fingerprints::remembered(TermId id, double index, Compute compute) {
  Hash key = scramble(id + 1) ^ std::bit_cast<Hash>(index);
  for (LoopSet loops = program_[id].loops; loops != 0; loops &= loops - 1) {
    key += place_keys_.at(static_cast<std::size_t>(std::countr_zero(loops)));
  }
  key = scramble(key);
  Memo& memo = memos_[key & (memos_.size() - 1)];
  if (memo.key == key) {
    return memo.value;
  }
  budget_ = depth_ < deepest_term ? budget_ - 1 : -1;
  if (budget_ < 0) {
    return no_fingerprint;
  }
  ++depth_;
  const double value = compute();
  --depth_;
  memo = {key, value};
  return value;
}

double Fingerprints::of(TermId id) {
  const Term term = program_[id];
  double result = 0;
  if (!term.is_array) {
    result = number(id);
  } else if (const double size = setting_.size_of(term.variable); size <= most_samples) {
    result = no_fingerprint;
    for (int index = 0; index < size; ++index) {
      result = mixed(0.31, element(id, index), result);
    }
  } else {
    result = element(id, 7.2871);
  }
  return budget_ < 0 ? no_fingerprint : result;
}

double Fingerprints::at_end(TermId id, bool last) {
  const auto within = [&](const auto& self, LoopSet loops) -> double {
    if (loops == 0) {
      return number(id);
    }
    const auto loop = static_cast<LoopId>(std::countr_zero(loops));
    const double iteration = last ? number(program_.loops()[loop].trips) - 1 : 0;
    return at(loop, {iteration}, [&] { return self(self, loops & (loops - 1)); });
  };
  return within(within, program_[id].loops);
}

double Fingerprints::count_of(const Term& sort) {
  const double count = number(sort[1]);
  return count > 1 ? count : setting_.size_of(sort.variable);
}

double Fingerprints::mixed(double weight, double first, double second) const {
  return substitution_.geometric && first > 0 && second > 0
             ? std::exp(blend(weight, std::log(first), std::log(second)))
             : blend(weight, first, second);
}

bool Fingerprints::covers(const Term& fill) {
  const double stores = number(program_.loops()[fill.loop].trips) * stores_in(fill[1]);
  return stores + 1e-9 >= setting_.size_of(first_store(program_, fill[1]).variable);
}

double Fingerprints::stores_in(TermId body) {
  double count = 0;
  for (Term term = program_[body]; term.op == Op::store || term.op == Op::fill;
       term = program_[term[0]]) {
    count +=
        term.op == Op::store ? 1 : number(program_.loops()[term.loop].trips) * stores_in(term[1]);
  }
  return count;
}

double Fingerprints::number(TermId id) {
  const Term term = program_[id];
  switch (term.op) {
  case Op::undefined:
    return no_fingerprint;
  case Op::constant:
    return term.number;
  case Op::iteration:
    return places_.at(term.loop).iteration;
  default:
    return remembered(id, 0, [&] { return derive(id, term); });
  }
}

double Fingerprints::derive(TermId id, const Term& term) {
  switch (term.op) {
  case Op::input:
    return input(term, 0);
  case Op::less:
  case Op::less_equal:
  case Op::equal: {
    const double left = number(term[0]);
    const double right = number(term[1]);
    const bool compares_sizes =
        !term.is_data && term.loops == 0 && is_whole(left) && is_whole(right);
    const bool is_known = substitution_.geometric && (left == 0 || right == 0);
    return compares_sizes || is_known
               ? *compute(term.op, left, right)
               : stand_in::comparison(term.op, left, right, substitution_.ties);
  }
  case Op::select:
    return choice(term);
  case Op::minimum:
  case Op::maximum:
    return extremum(term);
  case Op::load: {
    const double index = number(term[1]);
    const Term offset = program_[term[1]];
    column_ = program_.constant_in(offset.op == Op::add ? offset[1] : term[1]).value_or(0);
    return element(term[0], index);
  }
  case Op::carried: {
    const Place place = places_.at(term.loop);
    if (place.steps == 0) {
      return number(term[0]);
    }
    const double next =
        at(term.loop, {place.iteration - 1, place.steps - 1}, [&] { return number(term[1]); });
    const double weight = 0.8 + (0.1 * std::sin(place.iteration));
    return program_[term[1]].is_data ? mixed(weight, next, number(term[0])) : next;
  }
  case Op::scan:
  case Op::fold:
    return folded(term);
  case Op::after:
    return at(term.loop, exit_of(term), [&] { return number(term[0]); });
  default: {
    if (term.is_array) {
      return element(id, 0);
    }
    const double left = number(term[0]);
    if (substitution_.geometric && (term.op == Op::absolute || term.op == Op::sign)) {
      return *compute(term.op, left, 0);
    }
    return stand_in::apply(term, left, number(term[1]));
  }
  }
}

double Fingerprints::symbol(std::uint32_t variable, double index) const {
  const double phase = 2.399 * (variable % 1000 + 1);
  const Variable* own = setting_.variable(variable % 1000);
  const double size = own != nullptr && !is_floating(own->type) ? 5 : 1;
  return size * (1.21 + (0.57 * std::sin((index * (1.137 + (0.0713 * phase))) + phase + variable)));
}

double Fingerprints::input(const Term& term, double index) const {
  const Variable* own = setting_.variable(term.variable);
  if (!term.is_data) {
    const Role role = own == nullptr ? Role::length : own->role;
    if (role == Role::window || role == Role::position) {
      return role == Role::window ? 5 : 3;
    }
    return role == Role::mode ? 0.6180 : generic_length;
  }
  std::uint32_t variable = term.variable;
  if (!setting_.is_target(variable)) {
    return symbol(variable, index);
  }
  for (const auto& [first, second] : setting_.target.swaps) {
    if (substitution_.swaps && (first == term.variable || second == term.variable)) {
      variable = static_cast<std::uint32_t>(first + second - term.variable);
    }
  }
  if (substitution_.reverses && own->shape != Shape::scalar) {
    const double columns = own->shape == Shape::array ? setting_.count(own->columns) : 1;
    const double column = column_ - (columns * std::floor(column_ / columns));
    index = setting_.size_of(variable) - columns - index + (2 * column);
  }
  if (const auto& pair = substitution_.exchanged;
      pair && (stand_in::alike(index, pair->first) || stand_in::alike(index, pair->second))) {
    index = pair->first + pair->second - index;
  }
  const double value = symbol(variable, index);
  const double second = substitution_.second == 0 ? 0 : symbol(variable + 1000, index + 0.77);
  return substitution_.inverts ? 1 / value
                               : (substitution_.scale * value) + (substitution_.second * second) +
                                     substitution_.shift;
}

std::optional<std::pair<double, double>> Fingerprints::unpeeled(const Term& fold, double trips) {
  if (program_[fold[0]].op != program_[fold[1]].op || !program_[fold[0]].is_data ||
      fold.fold == Fold::latest) {
    return std::nullopt;
  }
  const auto is_at = [&](double iteration) {
    return stand_in::alike(number(fold[0]),
                           at(fold.loop, {iteration}, [&] { return number(fold[1]); }));
  };
  if (is_at(-1) || is_at(trips)) {
    return std::pair(is_at(-1) ? -1 : 0, trips + 1);
  }
  const bool is_idempotent = fold.fold == Fold::minimum || fold.fold == Fold::maximum;
  return is_idempotent && (is_at(0) || is_at(trips - 1)) ? std::optional(std::pair(0.0, trips))
                                                         : std::nullopt;
}

double Fingerprints::folded(const Term& term) {
  const Place place = places_.at(term.loop);
  const double trips =
      term.op == Op::scan ? place.iteration : number(program_.loops()[term.loop].trips);
  if (std::isnan(trips) || trips < 1e-9) {
    return number(term[0]);
  }
  const auto whole = unpeeled(term, trips);
  const double start = whole ? whole->first : 0;
  const double count = whole ? whole->second : trips;
  const Quadrature quadrature(count, term.op == Op::fold &&
                                         program_.constant_in(program_.loops()[term.loop].trips));
  double share = 0;
  const auto each = [&](const auto& compute) {
    for (const double point : quadrature.all()) {
      share = count * quadrature.share_of(point);
      at(term.loop, {start + point, place.steps}, compute);
    }
  };
  double total = whole ? static_cast<double>(term.fold == Fold::product) : number(term[0]);
  Samples samples;
  if (term.fold == Fold::sum) {
    each([&] { return total = stand_in::sum(total, share * number(term[1])); });
  } else if (term.fold == Fold::product) {
    each([&] {
      return total *= stand_in::apply({.op = Op::power, .is_data = true}, number(term[1]), share);
    });
  } else if (term.fold == Fold::latest) {
    const Term test = program_[term[2]];
    const bool seeks_best = program_[test[0]].op == Op::scan || program_[test[1]].op == Op::scan;
    total = seeks_best && program_.constant_in(term[0]) ? no_fingerprint : total;
    each([&] { return total = blend(0.7 * number(term[2]), number(term[1]), total); });
  } else {
    const Op op = term.fold == Fold::minimum ? Op::minimum : Op::maximum;
    // A search for the largest of some magnitudes often starts from -1.
    if (!whole && (op == Op::minimum || total != -1)) {
      gather(term[0], op, 1, samples);
    }
    each([&] {
      gather(term[1], op, 1, samples);
      return 0.0;
    });
    total = ranked(std::move(samples), op == Op::minimum ? -1 : 1);
  }
  return total;
}

/// Where data can end a loop, the last iteration depends on its condition throughout.
Fingerprints::Place Fingerprints::exit_of(const Term& after) {
  const Loop& loop = program_.loops()[after.loop];
  const double counted = number(loop.trips);
  double last = std::isfinite(counted) ? counted : 11.37;
  if (program_[loop.condition].is_data) {
    double weight = 0.5;
    const Quadrature quadrature(std::max(last, 1.0));
    for (const double point : quadrature.all()) {
      const double stays = at(after.loop, {point}, [&] { return number(loop.condition); });
      last -= std::isnan(stays) ? 0 : weight * stays;
      weight *= 1.7;
    }
  }
  return {last};
}

double Fingerprints::element(TermId array, double index) {
  const Term term = program_[array];
  if (term.op == Op::input) {
    return input(term, index);
  }
  return remembered(array, index + 0.5, [&] { return derive_element(term, index); });
}

double Fingerprints::derive_element(const Term& array, double index) {
  switch (array.op) {
  case Op::store: {
    const double gap = stand_in::sum(index, -number(array[1]));
    if (is_whole(gap)) {
      return std::abs(gap) < 0.5 ? number(array[2]) : element(array[0], index);
    }
    const double stored = number(array[2]);
    return mixed(0.3 + (0.1 * std::cos(gap)), stored, element(array[0], index));
  }
  case Op::select: {
    const double weight = number(array[0]);
    const double if_true = element(array[1], index);
    return blend(weight, if_true, element(array[2], index));
  }
  case Op::sort: {
    const double size = count_of(array);
    const Quadrature quadrature(size, true);
    Samples samples;
    for (const double point : quadrature.all()) {
      samples.push_back({element(array[0], point)});
    }
    const double rank = (2 * index / (size - 1)) - 1;
    return ranked(std::move(samples), rank * (1 + (rank * rank)) / 2);
  }
  case Op::carried: {
    const Place place = places_.at(array.loop);
    if (place.steps > 0) {
      return at(array.loop, {place.iteration - 1, place.steps - 1},
                [&] { return element(array[1], index); });
    }
    // What earlier iterations wrote there stems from whatever the array started with.
    const double first = element(array[0], index);
    return std::isnan(first) ? element(array[0], index + 0.37) : first;
  }
  case Op::after:
    return at(array.loop, exit_of(array), [&] { return element(array[0], index); });
  case Op::fill:
    return filled_element(array, index);
  default:
    return no_fingerprint;
  }
}

/// Solves the index of the body's store for the iteration that writes at `index`.
double Fingerprints::filled_element(const Term& fill, double index) {

  const Term store = first_store(program_, fill[1]);
  const auto written = [&](double iteration) {
    return at(fill.loop, {iteration}, [&] { return number(store[1]); });
  };
  const double start = written(0);
  const double step = written(1) - start;
  double iteration = (index - start) / step;
  if (!std::isfinite(iteration) || program_[store[1]].is_data) {
    iteration = index;
  } else if (stores_in(fill[1]) > 1) {
    iteration = std::floor(iteration);
  }
  const double stored = at(fill.loop, {iteration}, [&] { return element(fill[1], index); });
  return covers(fill) && !std::isnan(stored) ? stored : mixed(0.6, stored, element(fill[0], index));
}

} // namespace metarel::facts
