#include "facts/formulas/responses.h"

#include "facts/formulas/prints.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace metarel::facts {
namespace {

using Size = Formulas::Size;

/// Where an element comes from. A swap and a rotation together give every order.
struct Rearrangement {
  Trait kind = Trait::shuffle;
  bool rotates = false;

  [[nodiscard]] std::size_t moved(std::size_t index, std::size_t count) const {
    if (kind == Trait::reversal) {
      return count - 1 - index;
    }
    return rotates ? (index + 1) % count : (index < 2 && count > 1 ? 1 - index : index);
  }

  [[nodiscard]] std::size_t source_of(std::size_t place, Size size) const {
    if (place >= size.count()) {
      return place;
    }
    const std::size_t row = place / size.columns;
    const std::size_t column = place % size.columns;
    switch (kind) {
    case Trait::transposition:
      return (column * size.columns) + row;
    case Trait::column_shuffle:
      return (row * size.columns) + moved(column, size.columns);
    default:
      return (moved(row, size.rows) * size.columns) + column;
    }
  }
};

class Responder {
public:
  Responder(const Cone& cone, const Target& target, FormulaPrints::Options options)
      : cone_(cone), target_(target), prints_(cone, options), plain_(prints_.plain()) {}

  Response to(Trait change) {
    // In fixed point, rounding would hide whatever happens to a small result.
    if (std::ranges::none_of(plain_, [&](double print) {
          return std::isfinite(print) && (print == 0 || !prints_.alike(print, print * 1.2));
        })) {
      return Response::unknown;
    }
    switch (change) {
    case Trait::shift: {
      const double step = std::ceil(0.6 * unit_of(cone_.signature.variables[target_.on.front()]));
      return to_each([=](double value) { return value + step; });
    }
    case Trait::scale:
      return to_each([](double value) { return value * stand_in::scale; });
    case Trait::negation:
      return to_each([](double value) { return -value; });
    case Trait::inversion:
      return to_each([](double value) { return 1 / value; });
    case Trait::addition:
    case Trait::separation:
      return to_mixture(change == Trait::addition);
    case Trait::swap:
      return to_swap();
    case Trait::repetition:
      return judge(prints_.with([&](std::uint32_t variable, std::size_t place) {
        return place < plain_.size() && std::isfinite(plain_[place])
                   ? plain_[place]
                   : prints_.symbol(variable, place);
      }));
    default: {
      const Response first = to_rearrangement({change});
      const bool is_settled =
          first == Response::other || change == Trait::reversal || change == Trait::transposition;
      return is_settled || to_rearrangement({change, true}) == first ? first : Response::other;
    }
    }
  }

private:
  using Expected = std::function<double(std::size_t place)>;

  [[nodiscard]] bool matches(const Prints& prints, const Expected& expected) const {
    for (std::size_t place = 0; place < prints.size(); ++place) {
      if (const double wanted = expected(place); std::isfinite(plain_[place]) &&
                                                 std::isfinite(wanted) &&
                                                 !prints_.alike(prints[place], wanted)) {
        return false;
      }
    }
    return true;
  }

  [[nodiscard]] Response judge(const Prints& prints, const Expected& followed = {}) const {
    if (matches(prints, [&](std::size_t place) { return plain_[place]; })) {
      return Response::same;
    }
    return followed && matches(prints, followed) ? Response::follows : Response::other;
  }

  template <typename Change> Response to_each(Change change) {
    const Prints prints = prints_.with([&](std::uint32_t variable, std::size_t place) {
      return change(prints_.symbol(variable, place));
    });
    const Response response =
        judge(prints, [&](std::size_t place) { return change(plain_[place]); });
    const auto twice = [&](std::size_t place) { return change(change(plain_[place])); };
    return response == Response::other && matches(prints, twice) ? Response::squares : response;
  }

  /// With a second input: added to the first, or in place of every other element of it. A sum of
  /// functions of single items does not care which of the two inputs has which item.
  Response to_mixture(bool adds) {
    constexpr std::size_t far = 100'000;
    const auto mixed = [&](double own_even, double own_odd) {
      return prints_.with([&](std::uint32_t variable, std::size_t place) {
        const double first = prints_.symbol(variable, place);
        const double second = prints_.symbol(variable, place + far) * (place % 3 == 0 ? -0.6 : 0.6);
        const std::size_t item = place / std::max<std::size_t>(size_of(variable).columns, 1);
        const double own = item % 2 == 0 ? own_even : own_odd;
        return own == 0 ? second : (adds ? first + second : first);
      });
    };
    const Prints second = mixed(0, 0);
    Prints both = mixed(1, adds ? 1 : 0);
    if (!adds) {
      std::ranges::transform(both, mixed(0, 1), both.begin(), std::plus{});
    }
    return judge(both, [&](std::size_t place) { return plain_[place] + second[place]; });
  }

  Response to_swap() {
    const Prints prints = prints_.with([&](std::uint32_t variable, std::size_t place) {
      for (const auto& [first, second] : target_.swaps) {
        if (variable == first || variable == second) {
          return prints_.symbol(static_cast<std::uint32_t>(first + second - variable), place);
        }
      }
      return prints_.symbol(variable, place);
    });
    return judge(prints, [&](std::size_t place) { return -plain_[place]; });
  }

  Response to_rearrangement(Rearrangement change) {
    const Size input = size_of(target_.on.front());
    const Size output = size_of(cone_.of);
    if (change.kind == Trait::transposition && input.rows != input.columns) {
      return Response::unknown;
    }
    const Prints prints = prints_.with([&](std::uint32_t variable, std::size_t place) {
      return prints_.symbol(variable, change.source_of(place, size_of(variable)));
    });
    const bool can_follow = change.kind == Trait::transposition    ? output.rows == output.columns
                            : change.kind == Trait::column_shuffle ? output.columns == input.columns
                                                                   : output.rows == input.rows;
    const Expected followed = [&](std::size_t place) {
      const std::size_t source = change.source_of(place, output);
      return source < plain_.size() ? plain_[source] : std::nan("");
    };
    return judge(prints, can_follow ? followed : Expected());
  }

  [[nodiscard]] Size size_of(std::size_t variable) const { return cone_.formulas.sizes[variable]; }

  const Cone& cone_;
  const Target& target_;
  FormulaPrints prints_;
  const Prints& plain_;
};

std::vector<Trait> changes_for(const Cone& cone, const Target& target) {
  const Variable& input = cone.signature.variables[target.on.front()];
  const Variable& output = cone.signature.variables[target.of];
  std::vector<Trait> changes = {Trait::shift, Trait::scale, Trait::negation, Trait::addition};
  const auto add = [&](bool applies, std::initializer_list<Trait> more) {
    changes.insert(changes.end(), applies ? more.begin() : more.end(), more.end());
  };
  add(!target.swaps.empty(), {Trait::swap});
  add(target.on.size() == 1 && input.shape == output.shape, {Trait::repetition});
  add(input.shape == Shape::array, {Trait::shuffle, Trait::reversal});
  add(input.shape == Shape::array && output.shape == Shape::scalar, {Trait::separation});
  add(input.shape == Shape::matrix,
      {Trait::transposition, Trait::row_shuffle, Trait::column_shuffle});
  return changes;
}

} // namespace

void add_responses(const Cone& cone, const Target& target, const std::vector<Interval>& positive,
                   std::vector<Fact>& traits) {
  const bool compares = std::ranges::any_of(cone.moving, [&](TermId id) {
    const Op op = cone.formulas.program[id].op;
    return op == Op::less || op == Op::less_equal || op == Op::equal;
  });
  Responder lenient(cone, target, {});
  std::optional<Responder> strict;
  for (const Trait change : changes_for(cone, target)) {
    const Response response = lenient.to(change);
    const bool holds = response >= Response::same;
    if (holds && compares && !strict) {
      strict.emplace(cone, target, FormulaPrints::Options{.ties = true});
    }
    const bool needs_no_ties = holds && strict && strict->to(change) != response;
    traits.push_back(trait(change, static_cast<int>(response) + (needs_no_ties ? 1 : 0)));
  }
  if (is_floating(cone.signature.variables[target.on.front()].type)) {
    traits.push_back(trait(Trait::inversion,
                           Responder(cone, target, {.ranges = &positive}).to(Trait::inversion)));
  }
}

} // namespace metarel::facts
