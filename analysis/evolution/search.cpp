#include "analysis/evolution/search.h"

#include "analysis/discovery/snapping.h"
#include "analysis/evolution/changes.h"
#include "analysis/evolution/gene_pool.h"
#include "core/lists.h"

#include <Eigen/QR>

#include <algorithm>
#include <array>

namespace metarel::analysis {
namespace {

constexpr std::uint64_t steps_for_tables = 20'000'000;
constexpr double seconds_for_tables = 30;
/// One gene that is set against one residual counts as a step.
constexpr std::uint64_t steps_for_breeding = 3'000'000;
constexpr int generations = 4;
constexpr std::size_t children_in_a_generation = 120;
constexpr std::size_t most_summands = 3;
/// In operations and leaves. Nobody would keep a longer relation, nor see why it holds.
constexpr std::size_t longest_sum = 14;
constexpr std::size_t longest_bound = 3;
constexpr std::size_t bounds_on_a_side = 3;

/// A claim may be simplest in the square of a result, as for a norm, or in another function of it.
struct View {
  Term term;
  Eigen::ArrayXd values;
  /// The same of the source's result.
  std::optional<GeneId> source;
};

std::size_t size_of(const Term& term) {
  std::size_t size = 0;
  any_term(term, [&](const Term&) { return ++size == 0; });
  return size;
}

/// The search on one table.
class Evolution {
public:
  Evolution(const Table& table, std::span<const Number> constants, Hash seed)
      : table_(table), constants_(constants), pool_(table), random_(seed) {}

  /// The steps that it takes are added to `spent`.
  std::vector<Claim> run(std::uint64_t& spent) {
    const std::vector<View> views = views_of_result();
    for (int generation = 0; generation <= generations; ++generation) {
      parents_ = {0};
      for (const View& view : views) {
        for (const std::optional<GeneId> start : {view.source, std::optional<GeneId>()}) {
          spent += pool_.size() * most_summands;
          if (std::optional<Term> sum = explain(view, start)) {
            return {{view.term, Comparator::equal, std::move(*sum)}};
          }
        }
      }
      if (generation < generations) {
        append(parents_, tightest_bounds(1));
        append(parents_, tightest_bounds(-1));
        pool_.breed(parents_, children_in_a_generation, random_);
      }
    }
    std::vector<Claim> bounds;
    for (const double side : {1, -1}) {
      for (const GeneId gene : tightest_bounds(side)) {
        bounds.push_back({table_.wanted.term,
                          side > 0 ? Comparator::less_equal : Comparator::greater_equal,
                          pool_.term_of(gene)});
      }
    }
    return bounds;
  }

private:
  [[nodiscard]] std::vector<View> views_of_result() const {
    const auto& [term, values] = table_.wanted;
    const Eigen::ArrayXd& source = pool_[0].values;
    std::vector<View> views;
    const auto add = [&](Term viewed, const Eigen::ArrayXd& own, const Eigen::ArrayXd& of_source) {
      View view{std::move(viewed), own};
      for (GeneId id = 0; id < pool_.size() && !view.source; ++id) {
        view.source = pool_[id].values.isApprox(of_source) ? std::optional(id) : std::nullopt;
      }
      if (view.source && (own.abs() < 1e12).all()) {
        views.push_back(std::move(view));
      }
    };
    add(term, values, source);
    add(times(term, term), values.square(), source.square());
    add(Term::of(Operator::divide, {Term::of(1), term}), values.inverse(), source.inverse());
    add(Term::of(*engine::operator_named("log"), {term}), values.log(), source.log());
    add(Term::of(*engine::operator_named("exp"), {term}), values.exp(), source.exp());
    return views;
  }

  /// Adds to a sum the gene that most lowers its residual, time after time. Those become parents.
  std::optional<Term> explain(const View& view, std::optional<GeneId> start) {
    // Each row counts alike, however large its result.
    const Eigen::ArrayXd weights = (view.values.abs() + (view.values.abs().mean() / 100)).inverse();
    Eigen::MatrixXd rest(view.values.size(), pool_.size());
    for (GeneId id = 0; id < pool_.size(); ++id) {
      rest.col(static_cast<Eigen::Index>(id)) = (pool_[id].values * weights).matrix().normalized();
    }
    Eigen::VectorXd residual = view.values * weights;
    const double close_enough = std::pow(table_.precision, 0.6) * residual.norm();
    std::vector<GeneId> summands;
    while (summands.size() < most_summands) {
      const GeneId next = summands.empty() && start ? *start : fittest(rest, residual);
      const Eigen::VectorXd direction = rest.col(static_cast<Eigen::Index>(next)).normalized();
      residual -= direction * direction.dot(residual);
      rest -= direction * (direction.transpose() * rest);
      summands.push_back(next);
      parents_.push_back(next);
      if (residual.norm() <= close_enough) {
        return sum_of(summands, view, weights);
      }
    }
    return std::nullopt;
  }

  /// A longer gene has to leave a much smaller residual.
  [[nodiscard]] GeneId fittest(const Eigen::MatrixXd& rest, const Eigen::VectorXd& residual) const {
    constexpr double cost_of_a_node = 0.15;
    const Eigen::ArrayXd squares = rest.colwise().squaredNorm();
    const Eigen::ArrayXd explained =
        (rest.transpose() * residual.normalized()).array().square() / squares;
    GeneId best = 0;
    double least = INFINITY;
    for (GeneId id = 0; id < pool_.size(); ++id) {
      const auto at = static_cast<Eigen::Index>(id);
      const double loss = std::max(1 - explained(at), std::sqrt(table_.precision)) *
                          (1 + (cost_of_a_node * static_cast<double>(pool_[id].size)));
      if (squares(at) > table_.precision * 1e3 && loss < least) {
        best = id;
        least = loss;
      }
    }
    return best;
  }

  /// Nothing unless it is short, uses a result, and has simple coefficients.
  [[nodiscard]] std::optional<Term> sum_of(const std::vector<GeneId>& summands, const View& view,
                                           const Eigen::ArrayXd& weights) const {
    Eigen::MatrixXd columns(weights.size(), summands.size());
    for (Eigen::Index column = 0; const GeneId id : summands) {
      columns.col(column++) = pool_[id].values * weights;
    }
    const Eigen::VectorXd fitted = columns.householderQr().solve((view.values * weights).matrix());
    std::vector<SimpleNumber> coefficients;
    std::vector<Term> terms;
    bool uses_result = false;
    for (Eigen::Index column = 0; const GeneId id : summands) {
      const auto simple = snap(fitted(column++), std::sqrt(table_.precision) / 4, constants_);
      if (!simple) {
        return std::nullopt;
      }
      if (!simple->is_zero()) {
        coefficients.push_back(*simple);
        terms.push_back(pool_.term_of(id));
        uses_result = uses_result || pool_[id].uses_result;
      }
    }
    Term sum = weighted_sum(coefficients, terms);
    return uses_result && size_of(sum) <= longest_sum ? std::optional(std::move(sum))
                                                      : std::nullopt;
  }

  /// The genes that lie above the result in every row, or below for a `side` of -1, and come close
  /// to it in some. One that never does would hold only for inputs of modest size, and a logarithm
  /// or a root bounds too much by accident.
  [[nodiscard]] std::vector<GeneId> tightest_bounds(double side) const {
    constexpr double touching = 0.05;
    const Eigen::ArrayXd& wanted = table_.wanted.values;
    std::vector<std::pair<double, GeneId>> bounds;
    for (GeneId id = 0; id < pool_.size(); ++id) {
      const GenePool::Gene& gene = pool_[id];
      const auto slack =
          side * (gene.values - wanted) / (gene.values.abs() + wanted.abs() + 1e-300);
      if (gene.uses_result && gene.size <= longest_bound && !gene.is_transcendental &&
          (slack >= -std::sqrt(table_.precision)).all() && slack.minCoeff() < touching) {
        bounds.emplace_back((slack.mean() + touching) * static_cast<double>(gene.size + 2), id);
      }
    }
    std::ranges::sort(bounds);
    bounds.resize(std::min(bounds.size(), bounds_on_a_side));
    return mapped(bounds, &std::pair<double, GeneId>::second);
  }

  const Table& table_;
  std::span<const Number> constants_;
  GenePool pool_;
  engine::Random random_;
  std::vector<GeneId> parents_;
};

/// Only the calls that the claim needs can be steps.
bool uses_each_call(const Law& law) {
  std::set<std::size_t> used;
  for (const Term* side : {&law.claim.left, &law.claim.right}) {
    any_term(*side, [&](const Term& term) {
      return term.kind == Term::Kind::result && used.insert(term.index).second &&
             used.size() == law.steps.size();
    });
  }
  return used.size() == law.steps.size();
}

} // namespace

std::vector<Law> evolve_laws(const Examination& examination) {
  const Function& function = examination.function();
  const Hash seed = combine(examination.seed, hash_text("evolve"));
  Bench bench = examination.bench(examination.limits(steps_for_tables, seconds_for_tables), seed);
  std::vector<Law> found;
  std::uint64_t spent = 0;
  for (Law& law : changes_of(function)) {
    if (spent > steps_for_breeding || bench.budget().is_spent() ||
        examination.is_idle(law.target)) {
      continue;
    }
    for (const Table& table : tabulate(law, bench)) {
      for (Claim& claim : Evolution(table, function.constants, seed + spent).run(spent)) {
        law.claim = std::move(claim);
        if (uses_each_call(law)) {
          found.push_back(law);
        }
      }
    }
  }
  std::ranges::stable_sort(found, {}, [](const Law& law) {
    return std::pair(law.claim.comparator != Comparator::equal,
                     size_of(law.claim.left) + size_of(law.claim.right) + law.steps.size() +
                         (law.target_range.is_bounded() ? 1 : 0));
  });
  return found;
}

} // namespace metarel::analysis
