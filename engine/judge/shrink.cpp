#include "engine/judge/shrink.h"

#include "core/ranges.h"
#include "engine/draw/arguments.h"
#include "engine/judge/judge.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace metarel::engine {
namespace {

constexpr int most_tries = 400;
/// Only a real call has more items. They are too many to try one by one.
constexpr std::size_t long_array = 512;

/// The plainest numbers, in order. Zero and one hide how a result came about, but are short.
constexpr std::array<Number, 6> plain_numbers = {{1, 2, 3, 0, -1, -2}};

/// Erases `count` rows or columns from `first` on, where the value has them.
void erase_items(Value& value, bool rows, std::size_t first, std::size_t count) {
  const std::size_t columns = value.columns;
  const std::size_t available = rows ? value.rows() : columns;
  if (available <= count) {
    return;
  }
  first = std::min(first, available - count);
  std::size_t kept = 0;
  for (std::size_t place = 0; place < value.elements.size(); ++place) {
    const std::size_t item = rows ? place / columns : place % columns;
    if (item < first || item >= first + count) {
      value.elements[kept++] = value.elements[place];
    }
  }
  value.elements.resize(kept);
  value.columns = rows ? columns : columns - count;
}

bool is_like_an_input(const Draw& draw) {
  return draw.kind == Draw::Kind::other || draw.kind == Draw::Kind::item;
}

class Shrinker {
public:
  Shrinker(const Trial& trial, Pair pair, const std::function<bool(const Pair&)>& still_fails)
      : trial_(trial), law_(trial.law()), signature_(trial.caller().signature()),
        budget_(trial.caller().budget()), still_fails_(still_fails), best_(std::move(pair)) {}

  Pair run() {
    shorten_all();
    for (std::size_t index = 0; index < law_.draws.size(); ++index) {
      const Draw& draw = law_.draws[index];
      if (draw.kind == Draw::Kind::shift || draw.kind == Draw::Kind::scale) {
        simplify([index](Pair& pair) -> Number& { return pair.drawn[index].elements.front(); },
                 [&](Number number) {
                   return draw.kind == Draw::Kind::scale ? number > 1
                          : draw.is_positive             ? number > 0
                                                         : number != 0;
                 });
      }
    }
    for (VariableId id = 0; id < best_.source.size(); ++id) {
      simplify_value(&Pair::source, id, 0, id);
    }
    for (std::size_t index = 0; index < law_.draws.size(); ++index) {
      if (is_like_an_input(law_.draws[index])) {
        simplify_value(&Pair::drawn, index, law_.draws[index].function, law_.draws[index].like);
      }
    }
    return std::move(best_);
  }

private:
  bool accept() {
    if (++tries_ > most_tries || budget_.is_spent() ||
        !is_valid_input(signature_, candidate_.source) || !still_fails_(candidate_)) {
      return false;
    }
    std::swap(best_, candidate_);
    return true;
  }

  void shorten_all() {
    for (VariableId id = 0; id < signature_.variables.size(); ++id) {
      if (signature_.variables[id].role == Role::length && is_input(signature_.variables[id])) {
        shorten(id);
      }
    }
  }

  void shorten(VariableId length) {
    const auto current = [&] { return static_cast<std::size_t>(number_of(best_.source[length])); };
    // Pieces of two keep the parity of the length, which some faults need.
    for (std::size_t piece = current() / 2; piece > 0; piece = piece == 3 ? 2 : piece / 2) {
      for (std::size_t first = 0; first + piece <= current() && piece < current();) {
        candidate_ = best_;
        cut(length, first, piece);
        // Few cuts of a long array are tried, so an unlucky shuffle must not spoil them all.
        candidate_.arrangement += current() > long_array ? first : 0;
        first += accept() ? 0 : std::max(piece, current() > long_array ? current() / 4 : 0);
      }
    }
  }

  void cut(VariableId length, std::size_t first, std::size_t count) {
    candidate_.source[length].elements.front() -= static_cast<Number>(count);
    for (VariableId id = 0; id < signature_.variables.size(); ++id) {
      const Variable& variable = signature_.variables[id];
      if (!is_input(variable)) {
        continue;
      }
      if (variable.limit == length) {
        Number& place = candidate_.source[id].elements.front();
        place = std::min(place, number_of(candidate_.source[length]) -
                                    (variable.role == Role::window ? 0 : 1));
      }
      for (const bool rows : {true, false}) {
        const auto factor = static_cast<std::size_t>(
            std::max((rows ? variable.rows : variable.columns).factor_of(length), 0));
        if (factor == 0) {
          continue;
        }
        erase_items(candidate_.source[id], rows, first * factor, count * factor);
        for (std::size_t index = 0; index < law_.draws.size(); ++index) {
          const Draw& draw = law_.draws[index];
          if (draw.kind == Draw::Kind::other && draw.function == 0 && draw.like == id) {
            erase_items(candidate_.drawn[index], rows, first * factor, count * factor);
          }
        }
      }
    }
  }

  void simplify_value(Values Pair::* part, std::size_t index, FunctionId function, VariableId id) {
    const Variable& variable = trial_.caller(function).signature().variables[id];
    if (!is_input(variable) || variable.role == Role::length || variable.role == Role::mode) {
      return;
    }
    const bool is_target = function == 0 && is_among(id, law_.target.on);
    const Number least = variable.role == Role::data       ? lowest_of(variable.type)
                         : variable.role == Role::position ? 0
                                                           : 1;
    const auto suits = [&](Number number) {
      return number >= least && number <= highest_of(variable.type) &&
             variable.domain.preferred.contains(number) &&
             (!is_target || law_.target_range.contains(number));
    };
    const std::size_t size = (best_.*part)[index].elements.size();
    if (size > long_array && suits(1)) {
      level(part, index, 0, size);
    }
    for (std::size_t at = 0; at < size; ++at) {
      simplify([&](Pair& pair) -> Number& { return (pair.*part)[index].elements[at]; }, suits);
    }
  }

  /// Sets as much of a stretch to 1 as it can, half by half.
  void level(Values Pair::* part, std::size_t index, std::size_t first, std::size_t count) {
    if (count == 0 || tries_ > most_tries * 3 / 4) {
      return;
    }
    candidate_ = best_;
    std::fill_n(&(candidate_.*part)[index].elements[first], count, 1);
    if (!accept() && count > 1) {
      level(part, index, first, count / 2);
      level(part, index, first + (count / 2), count - (count / 2));
    }
  }

  template <class Place, class Suits> void simplify(Place place, Suits suits) {
    const auto attempt = [&](Number number) {
      if (number == place(best_) || !suits(number) || tries_ > most_tries) {
        return false;
      }
      candidate_ = best_;
      place(candidate_) = number;
      return accept();
    };
    for (const Number plain : plain_numbers) {
      if (plain == place(best_) || attempt(plain)) {
        return;
      }
    }
    while (std::fabs(place(best_)) > 4 && attempt(std::trunc(place(best_) / 2))) {
    }
    // The fewest binary digits after the point.
    const Number number = place(best_);
    for (const Number unit : {1.0L, 0.5L, 0.25L, 1.0L / 16, 1.0L / 128}) {
      const Number rounded = std::rint(number / unit) * unit;
      if (rounded == number || attempt(rounded + 0)) {
        return;
      }
    }
  }

  const Trial& trial_;
  const Law& law_;
  const Signature& signature_;
  const Budget& budget_;
  const std::function<bool(const Pair&)>& still_fails_;
  Pair best_;
  Pair candidate_;
  int tries_ = 0;
};

} // namespace

Pair shrink_while(const Trial& trial, Pair pair,
                  const std::function<bool(const Pair&)>& still_fails) {
  return Shrinker(trial, std::move(pair), still_fails).run();
}

Pair shrink(Trial& trial, const Pair& pair) {
  // Its sources are short already, and each try would take thousands of calls.
  if (trial.is_random()) {
    return pair;
  }
  if (trial.law().needs_witnesses()) {
    return shrink_while(trial, pair, [&](const Pair& candidate) {
      return trial.run(candidate) == Progress::compared && trial.is_within_tolerance() &&
             !trial.is_trivial();
    });
  }
  const Progress manner = trial.run(pair);
  const Number least_gap = std::min(trial.relative_gap() / 2, 0.01L);
  // Measuring noise at every step would cost ten times as much, so only the end is judged in full.
  const auto looks_broken = [&](const Pair& candidate) {
    const Progress progress = trial.run(candidate);
    return progress == manner &&
           (progress != Progress::compared ||
            (!trial.is_within_tolerance() && trial.relative_gap() >= least_gap));
  };
  Pair small = shrink_while(trial, pair, looks_broken);
  if (judge(trial, small) == Judgement::broke) {
    return small;
  }
  return shrink_while(trial, pair, [&](const Pair& candidate) {
    return looks_broken(candidate) && judge(trial, candidate) == Judgement::broke;
  });
}

} // namespace metarel::engine
