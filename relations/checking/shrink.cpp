#include "relations/checking/shrink.h"

#include "relations/checking/judge.h"
#include "relations/inputs/arguments.h"
#include "relations/syntax.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace metarel::relations {
namespace {

constexpr int most_tries = 400;

/// The plainest numbers, in order. Zero and one hide how a result came about, but are short.
constexpr std::array<Number, 6> plain_numbers = {1, 2, 3, 0, -1, -2};

/// Erases `count` rows or columns from `first` on, where the value has them.
void erase_items(Value& value, bool rows, std::size_t first, std::size_t count) {
  const std::size_t columns = value.columns;
  const std::size_t available = rows ? value.rows() : columns;
  if (available <= count) {
    return;
  }
  first = std::min(first, available - count);
  std::size_t place = 0;
  std::erase_if(value.elements, [&](Number /*element*/) {
    const std::size_t item = rows ? place / columns : place % columns;
    ++place;
    return item >= first && item < first + count;
  });
  value.columns = rows ? columns : columns - count;
}

int factor_of(const Extent& extent, VariableId length) {
  const auto term = std::ranges::find(extent.terms, length, &Extent::Term::variable);
  return term == extent.terms.end() ? 0 : term->factor;
}

class Shrinker {
public:
  Shrinker(const Trial& trial, Pair pair, const std::function<bool(const Pair&)>& still_fails)
      : relation_(trial.relation()), signature_(trial.caller().signature()),
        budget_(trial.caller().budget()), still_fails_(still_fails), best_(std::move(pair)) {}

  Pair run() {
    shorten_all();
    if (uses(relation_, Kind::shift)) {
      simplify([](Pair& pair) -> Number& { return pair.shift; },
               [&](Number shift) { return relation_.positive_shift ? shift > 0 : shift != 0; });
    }
    if (uses(relation_, Kind::scale)) {
      simplify([](Pair& pair) -> Number& { return pair.scale; },
               [](Number scale) { return scale > 1; });
    }
    for (Values Pair::* part : {&Pair::source, &Pair::second, &Pair::element}) {
      for (VariableId id = 0; id < (best_.*part).size(); ++id) {
        simplify_variable(part, id);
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
        first += accept() ? 0 : piece;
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
            std::max(factor_of(rows ? variable.rows : variable.columns, length), 0));
        for (Values* part : {&candidate_.source, &candidate_.second}) {
          if (factor > 0 && id < part->size()) {
            erase_items((*part)[id], rows, first * factor, count * factor);
          }
        }
      }
    }
  }

  void simplify_variable(Values Pair::* part, VariableId id) {
    const Variable& variable = signature_.variables[id];
    if (!is_input(variable) || variable.role == Role::length || variable.role == Role::mode) {
      return;
    }
    const bool is_target = std::ranges::count(relation_.target.on, id) > 0;
    const Number least = variable.role == Role::data       ? lowest_of(variable.type)
                         : variable.role == Role::position ? 0
                                                           : 1;
    for (std::size_t at = 0; at < (best_.*part)[id].elements.size(); ++at) {
      simplify([&](Pair& pair) -> Number& { return (pair.*part)[id].elements[at]; },
               [&](Number number) {
                 return number >= least && number <= highest_of(variable.type) &&
                        variable.domain.preferred.contains(number) &&
                        (!is_target || relation_.target_range.contains(number));
               });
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
    for (const Number unit : {1.0L, 0.5L, 0.25L, 0x1p-4L, 0x1p-7L}) {
      const Number rounded = std::rint(number / unit) * unit;
      if (rounded == number || attempt(rounded + 0)) {
        return;
      }
    }
  }

  const BoundRelation& relation_;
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

} // namespace metarel::relations
