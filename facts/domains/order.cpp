#include "facts/domains/order.h"

#include "facts/terms/polynomial.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace metarel::facts {
namespace {

using Doubt = Order::Doubt;
using Site = Order::Site;

bool is_tracked(const Order& order) { return order.doubt < Doubt::running_mean; }
std::span<const Site> sites_of(const Order& order) {
  return {order.sites.data(), order.site_count};
}

LoopSet loops_of(const Order& order) {
  return (order.site_count > 0 ? order.sites[0].loops : 0) |
         (order.site_count > 1 ? order.sites[1].loops : 0);
}

Order doubted(Order order, Doubt doubt) {
  order.doubt = std::max(order.doubt, doubt);
  return is_tracked(order) ? order : Order{order.doubt};
}

Order without_sites_in(Order order, LoopId loop) {
  const Order old = order;
  order.site_count = 0;
  order.sites = {};
  for (const Site& site : sites_of(old)) {
    if ((site.loops & set_of(loop)) == 0) {
      order.sites.at(order.site_count++) = site;
    }
  }
  return order;
}

std::optional<Fold> fold_by(Op op) {
  constexpr std::array ops = {Op::add, Op::multiply, Op::minimum, Op::maximum};
  const auto* const found = std::ranges::find(ops, op);
  return found == ops.end() ? std::nullopt : std::optional(static_cast<Fold>(found - ops.begin()));
}

class OrderRules {
public:
  OrderRules(const Setting& setting, Fingerprints& plain, Axis axis,
             const std::vector<Order>& known)
      : setting_(setting), program_(setting.program), plain_(plain), axis_(axis), known_(known) {}

  Order of(TermId id) {
    Order order = setting_.has_target(id) ? derive(program_[id]) : Order();
    if (order.site_count == 0 && !order.follows) {
      order = {.doubt = order.doubt, .shape = scramble(id), .joins_parts = order.joins_parts};
    }
    return order;
  }

private:
  [[nodiscard]] const Variable& shuffled() const {
    const auto found = std::ranges::find_if(setting_.target.on, [&](VariableId id) {
      return setting_.signature.variables[id].shape != Shape::scalar;
    });
    return setting_.signature.variables[*found];
  }

  [[nodiscard]] bool takes_whole_index() const {
    return axis_ == Axis::items &&
           (shuffled().shape == Shape::matrix || shuffled().columns == Extent());
  }

  [[nodiscard]] double total() const {
    const double rows = setting_.count(shuffled().rows);
    const double columns = setting_.count(shuffled().columns);
    return takes_whole_index() ? rows * columns : (axis_ == Axis::columns ? columns : rows);
  }

  /// The part of a load's or a store's index that runs along the axis, and the fingerprint of the
  /// rest.
  std::pair<Site, double> split(const Term& access) {
    const TermId index = access[1];
    const double whole = plain_.of(index);
    const Variable* own = setting_.variable(access.variable);
    const bool is_flat =
        own != nullptr ? own->columns == Extent() : std::popcount(program_[index].loops) == 1;
    if (takes_whole_index() || is_flat) {
      return {{whole, program_[index].loops}, 0};
    }
    const Variable& variable = shuffled();
    const double width = setting_.count(variable.column_major ? variable.rows : variable.columns);
    const bool is_major = (axis_ != Axis::columns) != variable.column_major;
    Site site;
    double rest = 0;
    const Polynomial terms(program_, index);
    for (const Polynomial::Monomial& monomial : terms.monomials()) {
      double step = monomial.factor;
      double place = 1;
      LoopSet loops = 0;
      for (const TermId atom : monomial.atoms) {
        (program_[atom].loops == 0 ? step : place) *= atom == undefined_term ? 1 : plain_.of(atom);
        loops |= program_[atom].loops;
      }
      const double major =
          loops == 0 ? std::floor(step / width) : (std::abs(step) >= width ? step / width : 0);
      const double minor = step - (major * width);
      site.index += place * (is_major ? major : minor);
      site.loops |= (is_major ? major : minor) != 0 ? loops : 0;
      rest += place * (is_major ? minor : major);
    }
    return {site, rest};
  }

  [[nodiscard]] Order completed(Order part) const {
    const bool is_idempotent = part.fold == Fold::minimum || part.fold == Fold::maximum;
    const double missing = total() - part.count;
    const bool is_whole = is_idempotent || part.is_triangular
                              ? missing < (part.is_triangular ? 1.5 : 0.5)
                              : std::abs(missing) < 0.5;
    if (is_whole && part.site_count == 1 && part.sites[0].loops == 0) {
      return {.doubt = part.doubt, .joins_parts = part.joins_parts};
    }
    return part;
  }

  /// Two results of one fold over different elements, as an unrolled or peeled loop makes.
  [[nodiscard]] static std::optional<Order> joined(Fold fold, const Order& left,
                                                   const Order& right) {
    const auto fits = [&](const Order& part) {
      return part.site_count == 1 && ((part.count == 1 && !part.is_summand) || part.fold == fold);
    };
    if (!fits(left) || !fits(right) || left.shape != right.shape ||
        left.sites[0].loops != right.sites[0].loops ||
        (left.sites[0] == right.sites[0] && left.count == 1 && right.count == 1)) {
      return std::nullopt;
    }
    Order both = doubted(left, right.doubt);
    both.count += right.count;
    both.fold = fold;
    both.joins_parts = true;
    return both;
  }

  /// Whether a value tells one position from another. `i != j` does not.
  [[nodiscard]] bool tells_positions(TermId id, LoopSet loops) const {
    Term term = program_[id];
    term = term.op == Op::subtract && term[0] == one_term ? program_[term[1]] : term;
    const bool compares_counters =
        term.op == Op::equal && !term.is_data && std::popcount(term.loops) > 1;
    return known_[id].site_count == 0 && !term.is_array && (term.loops & loops) != 0 &&
           !compares_counters && (!setting_.has_target(id) || term.op == Op::load);
  }

  /// Any function of the operands.
  [[nodiscard]] Order combined(Hash tag, std::span<const TermId> operands, bool commutes) const {
    Order result;
    Doubt doubt = Doubt::none;
    for (const TermId id : operands) {
      const Order& own = known_[id];
      result = doubted(result, own.doubt);
      result.shape =
          commutes ? result.shape + scramble(own.shape) : combine(result.shape, own.shape);
      result.is_triangular = result.is_triangular || own.is_triangular;
      doubt = own.count > 1 ? std::max(doubt, Doubt::neighbours) : doubt;
      doubt = own.is_summand ? Doubt::positions : doubt;
      for (const Site& site : sites_of(own)) {
        if (std::ranges::count(sites_of(result), site) > 0) {
          continue;
        }
        const bool is_neighbour =
            result.site_count == 1 && site.loops != 0 && site.loops == result.sites[0].loops;
        if (result.site_count == 2 || is_neighbour) {
          doubt = std::max(doubt, Doubt::neighbours);
        } else {
          result.sites.at(result.site_count++) = site;
        }
      }
    }
    result.shape = combine(result.shape, tag);
    const bool is_placed = std::ranges::any_of(operands, [&](TermId id) {
      const bool is_other_element =
          setting_.has_others(id) && !setting_.has_target(id) && program_[id].loops != 0;
      return result.doubt == Doubt::running_mean ? is_other_element
                                                 : tells_positions(id, loops_of(result));
    });
    return doubted(result, is_placed ? Doubt::positions : doubt);
  }

  [[nodiscard]] Order computed(const Term& term) const {
    const Order& left = known_[term[0]];
    const Order& right = known_[term[1]];
    const std::optional<Fold> fold = fold_by(term.op);
    if (const auto both = fold ? joined(*fold, left, right) : std::nullopt) {
      return completed(*both);
    }
    for (std::size_t side = 0; side < 2 && term.arity == 2; ++side) {
      Order part = known_[term[side]];
      const Order& other = known_[term[1 - side]];
      const bool scales = part.fold == Fold::sum &&
                          (term.op == Op::multiply || (term.op == Op::divide && side == 0));
      const bool adds = term.op == Op::add || term.op == Op::subtract;
      if (adds && part.site_count == 1 && part.count == 1 &&
          tells_positions(term[1 - side], loops_of(part))) {
        part.is_summand = true;
        part.fold = Fold::sum;
        return doubted(part, other.doubt);
      }
      if ((part.count > 1 || part.is_summand) && other.site_count == 0 &&
          (scales || fold == part.fold) && !tells_positions(term[1 - side], loops_of(part))) {
        part.shape = scales ? combine(part.shape, other.shape) : part.shape;
        return doubted(part, other.doubt);
      }
    }
    if (term.op == Op::divide && program_[term[0]].op == Op::scan &&
        left.doubt == Doubt::running_total && program_[term[1]].varies_in(program_[term[0]].loop)) {
      return {Doubt::running_mean};
    }
    return combined(static_cast<Hash>(term.op), {term.operands.data(), term.arity},
                    fold.has_value());
  }

  Order loaded(const Term& term) {
    const Order& array = known_[term[0]];
    if (!array.follows) {
      return combined(0, {term.operands.data(), 2}, false);
    }
    if (setting_.has_target(term[1])) {
      return {known_[term[1]].doubt == Doubt::positions ? Doubt::recurrence : Doubt::positions};
    }
    const auto [site, rest] = split(term);
    return {.doubt = array.doubt,
            .site_count = 1,
            .sites = {site},
            .shape = combine(array.shape, std::bit_cast<Hash>(static_cast<float>(rest) + 0.0))};
  }

  /// An array that has some elements of each.
  [[nodiscard]] Order overlaid(TermId base, Order top) const {
    const Order& under = known_[base];
    const bool differs =
        !top.follows || (program_[base].op == Op::store && under.shape != top.shape);
    if (under.follows && differs && is_tracked(top)) {
      return {Doubt::positions};
    }
    return doubted(top, under.doubt);
  }

  Order stored(const Term& term) {
    const Order& place = known_[term[1]];
    const Order& value = known_[term[2]];
    if (place.site_count > 0 && is_tracked(value)) {
      return doubted({std::max(value.doubt, known_[term[0]].doubt)}, Doubt::scattered);
    }
    if (value.site_count == 0) {
      return overlaid(term[0], doubted({value.doubt}, place.doubt));
    }
    const bool is_compacted = place.doubt == Doubt::running_total;
    if (value.site_count > 1 || value.count > 1 || value.is_summand ||
        (!is_compacted && !stand_in::alike(split(term).first.index, value.sites[0].index))) {
      return {Doubt::positions};
    }
    const Order top{.doubt = value.doubt, .follows = true, .shape = value.shape};
    return overlaid(term[0], doubted(top, is_compacted ? Doubt::scattered : place.doubt));
  }

  /// Whether an element that is a function of two sites treats them alike.
  bool is_symmetric(TermId element) {
    const Order& order = known_[element];
    if (!takes_whole_index()) {
      return true;
    }
    Fingerprints exchanged(setting_,
                           {.exchanged = std::pair(order.sites[0].index, order.sites[1].index)});
    return stand_in::alike(plain_.of(element), exchanged.of(element));
  }

  /// The fold of the elements alone.
  Order over_loop(const Term& term) {
    Order part = known_[term[1]];
    const TermId trips = program_.loops()[term.loop].trips;
    if ((part.count > 1 || part.is_summand) && part.fold != term.fold) {
      return {part.is_summand ? Doubt::positions : Doubt::neighbours};
    }
    part.is_summand = false;
    part.count *= setting_.has_target(trips) ? total() : plain_.of(trips);
    part.fold = term.fold;
    part.joins_parts = false;
    if (part.site_count == 1) {
      part.sites[0].loops &= ~set_of(term.loop);
      const bool is_prefix = program_[trips].loops != 0;
      return is_prefix ? Order{Doubt::running_total} : part;
    }
    Order rest = without_sites_in(part, term.loop);
    rest.count = 1;
    if (rest.site_count == 1 && (program_[trips].loops & rest.sites[0].loops) != 0) {
      rest.is_triangular = true;
      return is_symmetric(term[1]) ? rest : Order{Doubt::positions};
    }
    return rest.site_count == 1 && part.count > total() - 1.5 ? rest : Order{Doubt::neighbours};
  }

  Order folded(const Term& term) {
    const Order& first = known_[term[0]];

    // Updates in Welford's manner come to the same in any order.
    if (known_[term[1]].doubt == Doubt::running_mean && term.fold == Fold::sum) {
      return doubted({Doubt::ties}, first.doubt);
    }
    if ((loops_of(known_[term[1]]) & set_of(term.loop)) == 0) {
      const Order plain = combined(0, {term.operands.data(), 2}, false);
      const Order trips = known_[program_.loops()[term.loop].trips];
      return known_[term[1]].count > 1 && known_[term[1]].fold == term.fold
                 ? known_[term[1]]
                 : doubted(plain, trips.doubt);
    }
    const Order part = over_loop(term);
    if (const std::optional<Order> both = joined(term.fold, first, part)) {
      return completed(*both);
    }
    const Order whole = doubted(completed(part), first.doubt);
    const bool is_idempotent = term.fold == Fold::minimum || term.fold == Fold::maximum;
    const bool adds_nothing = first.site_count == 0 || is_idempotent ||
                              (first.site_count == 1 && first.sites[0] == whole.sites[0]);
    return adds_nothing ? whole : doubted(whole, Doubt::positions);
  }

  /// The value of the iteration that `condition` picks.
  [[nodiscard]] Order picked(TermId value, TermId condition, LoopId loop) const {
    const Order& test = known_[condition];
    const Order& own = known_[value];
    const bool searches = (loops_of(test) & set_of(loop)) != 0 || !is_tracked(test);
    if (!searches) {
      return (loops_of(own) & set_of(loop)) != 0 ? Order{Doubt::positions}
                                                 : combined(0, std::array{value, condition}, false);
    }
    if (is_tracked(own) && tells_positions(value, set_of(loop))) {
      return {Doubt::positions};
    }
    return doubted(without_sites_in(own, loop), test.doubt == Doubt::running_extreme
                                                    ? Doubt::ties
                                                    : std::max(test.doubt, Doubt::ties));
  }

  [[nodiscard]] Order recurring(const Term& term) const {
    const Order& next = known_[term[1]];
    if (term.is_array) {
      return term[1] != undefined_term && next.shape == 0 ? known_[term[0]]
                                                          : doubted(next, known_[term[0]].doubt);
    }
    Order both = combined(0, {term.operands.data(), 2}, false);
    both.shape = 1;
    if ((loops_of(next) & set_of(term.loop)) == 0) {
      return both;
    }
    const bool commutes = program_[term[1]].op == Op::commutative && next.site_count == 1;
    return commutes ? Order{Doubt::ties} : doubted(both, Doubt::recurrence);
  }

  Order derive(const Term& term) {
    switch (term.op) {
    case Op::input:
      return {.follows = term.is_array, .shape = scramble(term.variable)};
    case Op::load:
      return loaded(term);
    case Op::store:
      return stored(term);
    case Op::sort:
      return {known_[term[0]].doubt == Doubt::scattered ? Doubt::ties : known_[term[0]].doubt};
    case Op::fill:

      return plain_.covers(term) ? known_[term[1]] : overlaid(term[0], known_[term[1]]);
    case Op::carried:
      return recurring(term);
    case Op::scan: {
      const Order own = combined(0, {term.operands.data(), term.arity}, false);
      const bool is_total = term.fold == Fold::sum || term.fold == Fold::product;
      const Order element = doubted(known_[term[1]], known_[term[2]].doubt);
      const Doubt doubt = is_total ? Doubt::running_total : Doubt::running_extreme;
      return ((loops_of(element) | loops_of(known_[term[2]])) & set_of(term.loop)) != 0
                 ? doubted(element, doubt)
                 : own;
    }
    case Op::fold:
      return term.fold == Fold::latest ? picked(term[1], term[2], term.loop) : folded(term);
    case Op::after:
      return term.is_array ? known_[term[0]]
                           : picked(term[0], program_.loops()[term.loop].condition, term.loop);
    default:
      if (term.is_array) {
        const std::size_t side = known_[term[1]].follows ? 1 : 2;
        return doubted(doubted(known_[term[side]], known_[term[3 - side]].doubt),
                       known_[term[0]].doubt);
      }
      return computed(term);
    }
  }

  const Setting& setting_;
  const Program& program_;
  Fingerprints& plain_;
  Axis axis_;
  const std::vector<Order>& known_;
};

} // namespace

std::vector<Order> orders_of(const Setting& setting, Fingerprints& plain, Axis axis) {
  constexpr int most_rounds = 4;
  return setting.solve<Order>(most_rounds, [&](const std::vector<Order>& known, TermId id) {
    return OrderRules(setting, plain, axis, known).of(id);
  });
}

} // namespace metarel::facts
