#include "facts/domains/trend.h"

namespace metarel::facts {
namespace {

constexpr Trend rising{.rises = true};
constexpr Trend falling{.falls = true};
constexpr Trend erratic{.rises = true, .falls = true};

Trend operator|(Trend left, Trend right) {
  const Trend both{left.rises || right.rises, left.falls || right.falls,
                   left.guessed || right.guessed};
  return both.rises && both.falls ? erratic : both;
}

Trend flipped(Trend trend) { return {trend.falls, trend.rises, trend.guessed}; }
bool moves(Trend trend) { return trend.rises || trend.falls; }

/// The trend of something that follows `trend` where `slope` is above `level`, and opposes it
/// below.
Trend along(Trend trend, Interval slope, double level = 0) {
  return (slope.high > level ? trend : Trend()) | (slope.low < level ? flipped(trend) : Trend());
}

/// For an operand whose every move may move the result either way.
Trend upset_by(Trend trend) { return along(trend, Interval::all()); }

class TrendRules {
public:
  TrendRules(const Setting& setting, Symmetry& symmetry, const std::vector<Interval>& ranges,
             Move move, const std::vector<Trend>& known)
      : setting_(setting), program_(setting.program), symmetry_(symmetry), ranges_(ranges),
        move_(move), known_(known) {}

  Trend of(TermId id) {
    const Term term = program_[id];
    if (ranges_[id].low >= ranges_[id].high) {
      return {};
    }
    const Trend trend = derive(term);
    const bool is_doubtful = trend == erratic || trend.guessed;
    return is_doubtful && setting_.has_target(id) ? by_symmetry(id).value_or(trend) : trend;
  }

private:
  /// A value that ignores shifts and grows with the scale measures a spread.
  bool is_spread(TermId id) {
    return symmetry_.shift(id) == Shift::same && symmetry_.degree(id).value_or(0) > 0 &&
           (ranges_[id].low >= 0 || setting_.target.on.size() == 1) &&
           (symmetry_.parity(id) == Mirror::same || (move_ == Move::scale && ranges_[id].low >= 0));
  }

  std::optional<Trend> by_symmetry(TermId id) {
    if (move_ == Move::shift) {
      const Shift shift = symmetry_.shift(id);
      if (shift == Shift::follows || shift == Shift::rises || shift == Shift::falls) {
        return shift == Shift::falls ? falling : rising;
      }
      return shift == Shift::same ? std::optional(Trend()) : std::nullopt;
    }
    if (move_ == Move::scale) {
      if (const std::optional<double> degree = symmetry_.degree(id)) {
        const Trend trend = along(along(rising, {*degree, *degree}), ranges_[id]);
        if (trend != erratic) {
          return trend;
        }
      } else if (const int growth = symmetry_.logarithmic_growth(id); growth != 0) {
        return growth > 0 ? rising : falling;
      }
    }
    if (move_ != Move::append && is_spread(id)) {
      const bool grows = (move_ == Move::scale) == (ranges_[id].high > 0);
      return Trend{grows, !grows, true};
    }
    // A value that follows a shift is most likely some kind of average.
    if (move_ != Move::append && !setting_.has_others(id) &&
        symmetry_.shift(id) == Shift::follows) {
      return Trend{move_ == Move::scale, move_ == Move::invert, true};
    }
    return std::nullopt;
  }

  [[nodiscard]] Trend input(const Term& term) const {
    if (move_ == Move::append) {
      return setting_.is_target_length(term) ? rising : Trend();
    }
    if (!setting_.is_target(term.variable)) {
      return {};
    }
    return move_ == Move::invert ? falling : rising;
  }

  [[nodiscard]] Trend chosen(const Term& term) const {
    const Interval holds = ranges_[term[0]];
    if (holds.low == holds.high) {
      return known_[term[holds.low == 0 ? 2 : 1]];
    }
    const Trend sides = known_[term[1]] | known_[term[2]];
    const Interval yes = ranges_[term[1]];
    const Interval no = ranges_[term[2]];
    const Trend jump = along(known_[term[0]], {yes.low - no.high, yes.high - no.low});
    const Term test = program_[term[0]];
    const bool may_meet = !term.is_array && (!setting_.has_others(term[0]) || test.op == Op::less);
    return jump == erratic && may_meet && moves(sides) ? sides | Trend{.guessed = true}
                                                       : sides | jump;
  }

  Trend loaded(const Term& term) {
    if (move_ != Move::append) {
      return known_[term[0]] | upset_by(known_[term[1]]);
    }
    if (program_[term[0]].op == Op::sort && program_[term[1]].loops == 0) {
      const double index = symmetry_.plain().of(term[1]);
      const bool is_last = index == symmetry_.plain().count_of(program_[term[0]]) - 1;
      return known_[term[0]] | (is_last ? rising : (moves(known_[term[1]]) ? erratic : falling));
    }
    // A loop that counts down meets the same elements as one that counts up.
    return known_[term[0]] | (program_[term[1]].loops != 0 ? Trend() : upset_by(known_[term[1]]));
  }

  Trend folded(const Term& term) {

    const TermId trips = program_.loops()[term.loop].trips;
    const Trend longer = term.op == Op::fold ? known_[trips] : Trend();
    // A fold that starts from the last element still takes in all the others.
    const bool is_peeled = move_ == Move::append && program_[term[0]].op == program_[term[1]].op &&
                           program_[term[0]].op != Op::fold && known_[term[0]] == erratic;
    const Trend parts = (is_peeled ? Trend() : known_[term[0]]) | known_[term[1]];
    switch (term.fold) {
    case Fold::sum:
      return parts | along(longer, ranges_[term[1]]);
    case Fold::product:
      return ranges_[term[1]].low < 0
                 ? upset_by(parts | longer)
                 : known_[term[0]] | along(known_[term[1]] | along(longer, ranges_[term[1]], 1),
                                           ranges_[term[0]]);
    case Fold::minimum:
      return parts | flipped(longer);
    case Fold::maximum:
      return parts | longer;
    default:
      if (!setting_.has_target(term[1]) && move_ == Move::append && !moves(known_[term[2]])) {
        return parts | longer | Trend{.guessed = true};
      }
      if (move_ != Move::append && moves(parts) && moves(known_[term[2]])) {
        return parts | Trend{.guessed = true};
      }
      return parts | upset_by(known_[term[2]] | longer);
    }
  }

  [[nodiscard]] Trend extreme(const Term& term) const {
    for (std::size_t side = 0; side < 2; ++side) {
      if (ranges_[term[side]].high <= ranges_[term[1 - side]].low) {
        return known_[term[term.op == Op::minimum ? side : 1 - side]];
      }
    }
    return known_[term[0]] | known_[term[1]];
  }

  /// `slope * core + offset`, where only the core moves.
  struct Line {
    TermId core = undefined_term;
    Interval slope{1, 1};
    Interval offset{0, 0};
  };

  [[nodiscard]] Line line_of(TermId id) const {
    const Term term = program_[id];
    if (term.op == Op::absolute && ranges_[term[0]].low >= 0) {
      return line_of(term[0]);
    }
    const bool is_sum = term.op == Op::add || term.op == Op::subtract;
    if ((!is_sum && term.op != Op::multiply) || moves(known_[term[0]]) == moves(known_[term[1]])) {
      return {id};
    }
    const std::size_t side = moves(known_[term[0]]) ? 0 : 1;
    const Line line = line_of(term[side]);
    const Interval other = ranges_[term[1 - side]];
    if (!is_sum) {
      return {line.core, line.slope * other, line.offset * other};
    }
    if (term.op == Op::subtract && side == 1) {
      return {line.core, -line.slope, other + -line.offset};
    }
    return {line.core, line.slope, line.offset + (term.op == Op::add ? other : -other)};
  }

  /// Knows `(a * u + b) / (c * u + d)` and `u / sqrt(u * u + d)`, where both parts move together.
  [[nodiscard]] Trend divided(const Term& term) const {
    const Interval divisor = ranges_[term[1]];
    if (divisor.low < 0 && divisor.high > 0) {
      return upset_by(known_[term[0]] | known_[term[1]]);
    }
    const Line top = line_of(term[0]);
    const Term root = program_[term[1]];
    const bool is_root = root.op == Op::power && program_.constant_in(root[1]) == 0.5;
    const Line bottom = line_of(is_root ? root[0] : term[1]);
    const Term square = program_[bottom.core];
    if (is_root ? square.op == Op::multiply && square[0] == top.core && square[1] == top.core
                : top.core == bottom.core) {
      return along(known_[top.core], (top.slope * bottom.offset) + -(top.offset * bottom.slope));
    }
    return along(known_[term[0]], divisor) | along(flipped(known_[term[1]]), ranges_[term[0]]);
  }

  /// A counter or a running total that never falls follows the length of its loop.
  [[nodiscard]] Trend ended(const Term& term) const {
    const Term value = program_[term[0]];
    const Loop& loop = program_.loops()[term.loop];
    const Trend longer = known_[loop.condition] | known_[loop.trips];
    const bool accumulates = value.op == Op::scan && value.fold == Fold::sum;
    if (!value.is_data || accumulates || (value.op == Op::scan && value.fold == Fold::maximum)) {
      const Trend trend = accumulates ? along(longer, ranges_[value[1]]) : longer;
      return known_[term[0]] | trend | Trend{.guessed = moves(longer)};
    }
    return moves(longer) && moves(known_[term[0]]) && move_ != Move::append
               ? known_[term[0]] | Trend{.guessed = true}
               : known_[term[0]] | upset_by(longer);
  }

  Trend derive(const Term& term) {
    const Trend left = known_[term[0]];
    const Trend right = known_[term[1]];
    const Interval first = ranges_[term[0]];
    const Interval second = ranges_[term[1]];
    switch (term.op) {
    case Op::input:
      return input(term);
    case Op::add:
    case Op::carried:
      return left | right;
    case Op::subtract:
      return left | flipped(right);
    case Op::multiply:
      return along(left, second) | along(right, first);
    case Op::divide:
      return divided(term);
    case Op::less:
    case Op::less_equal:
      return flipped(left) | right;
    case Op::select:
      return chosen(term);
    case Op::minimum:
    case Op::maximum:
      return extreme(term);
    case Op::absolute:
      return along(left, first);
    case Op::power:
      return along(left, second) | along(right, first, 1);
    case Op::sign:
    case Op::floor:
    case Op::round:
    case Op::exponential:
    case Op::logarithm:
    case Op::sigmoid:
    case Op::sort:
      return left;
    case Op::angle:
      return along(left, second) | along(flipped(right), first);
    case Op::load:
      return loaded(term);
    case Op::store:
      return left | (move_ == Move::append ? Trend() : upset_by(right)) | known_[term[2]];
    case Op::fill:
      return symmetry_.plain().covers(term) ? right : left | right;
    case Op::scan:
    case Op::fold:
      return folded(term);
    case Op::after:
      return ended(term);
    default:
      return upset_by(left | right);
    }
  }

  const Setting& setting_;
  const Program& program_;
  Symmetry& symmetry_;
  const std::vector<Interval>& ranges_;
  Move move_;
  const std::vector<Trend>& known_;
};

} // namespace

std::vector<Trend> trends_of(const Setting& setting, Symmetry& symmetry,
                             const std::vector<Interval>& ranges, Move move) {
  constexpr int most_rounds = 8;
  return setting.solve<Trend>(most_rounds, [&](const std::vector<Trend>& known, TermId id) {
    return TrendRules(setting, symmetry, ranges, move, known).of(id);
  });
}

} // namespace metarel::facts
