#include "analysis/evolution/gene_pool.h"

#include <array>
#include <bit>
#include <string_view>

namespace metarel::analysis {
namespace {

constexpr std::size_t longest_gene = 9;
constexpr std::array unary_operations = {"fabs", "sqrt", "log", "exp"};
constexpr std::array binary_operations = {"*", "/", "+", "-", "fmax", "fmin"};

Eigen::ArrayXd values_of(std::string_view operation, const Eigen::ArrayXd& first) {
  if (operation == "fabs" || operation == "sqrt") {
    return operation == "fabs" ? first.abs().eval() : first.sqrt().eval();
  }
  return operation == "log" ? first.log().eval() : first.exp().eval();
}

Eigen::ArrayXd values_of(std::string_view operation, const Eigen::ArrayXd& first,
                         const Eigen::ArrayXd& second) {
  switch (operation.front()) {
  case '+':
    return first + second;
  case '-':
    return first - second;
  case '*':
    return first * second;
  case '/':
    return first / second;
  default:
    return operation == "fmax" ? first.max(second).eval() : first.min(second).eval();
  }
}

/// The same for values that differ only by rounding, but for a rare one at a boundary.
Hash print_of(const Eigen::ArrayXd& values) {
  Hash print = 0;
  for (const double value : values) {
    print = (print * 0x9e3779b97f4a7c15ULL) +
            std::bit_cast<std::uint32_t>(static_cast<float>(value) + 1e-6F);
  }
  return print;
}

} // namespace

GenePool::GenePool(const Table& table) {
  const auto add_leaf = [&](const Term& term, const Eigen::ArrayXd& values) {
    seen_.insert(print_of(values));
    genes_.push_back(
        {.values = values, .uses_result = uses(term, Term::Kind::result), .first = leaves_.size()});
    leaves_.push_back(term);
  };
  for (const Column& column : table.known) {
    add_leaf(column.term, column.values);
  }
  for (const double number : {1, 2}) {
    add_leaf(Term::of(number), Eigen::ArrayXd::Constant(table.wanted.values.size(), number));
  }
  for (GeneId first = 0; first < leaves_.size(); ++first) {
    for (const char* operation : unary_operations) {
      add(operation, first);
    }
  }
  for (const char* operation : binary_operations) {
    for (GeneId first = 0; first < leaves_.size(); ++first) {
      for (GeneId second = 0; second < leaves_.size(); ++second) {
        add(operation, first, second);
      }
    }
  }
  plain_genes_ = genes_.size();
}

std::optional<GeneId> GenePool::add(const char* operation, GeneId first,
                                    std::optional<GeneId> second) {
  const Gene& one = genes_[first];
  const Gene& other = genes_[second.value_or(first)];
  Gene child{.size = 1 + one.size + (second ? other.size : 0),
             .uses_result = one.uses_result || other.uses_result,
             .is_transcendental = one.is_transcendental || other.is_transcendental ||
                                  (!second && operation != std::string_view("fabs")),
             .operation = operation,
             .first = first,
             .second = second};
  if (child.size > longest_gene) {
    return std::nullopt;
  }
  child.values =
      second ? values_of(operation, one.values, other.values) : values_of(operation, one.values);
  // Constants come from fitting.
  if (!(child.values.abs() < 1e12).all() ||
      child.values.maxCoeff() - child.values.minCoeff() <= 1e-9 * (1 + std::abs(child.values(0))) ||
      !seen_.insert(print_of(child.values)).second) {
    return std::nullopt;
  }
  genes_.push_back(std::move(child));
  return genes_.size() - 1;
}

void GenePool::breed(std::span<const GeneId> parents, std::size_t count, engine::Random& random) {
  for (; count > 0; --count) {
    const GeneId parent = random.pick(parents);
    const std::size_t way = random.below(8);
    const GeneId mate = way < 4   ? random.below(leaves_.size())
                        : way < 7 ? random.below(plain_genes_)
                                  : random.pick(parents);
    // A copy, as the pool grows.
    const auto [operation, first, second] =
        std::tuple(genes_[parent].operation, genes_[parent].first, genes_[parent].second);
    const std::size_t kind = random.below(8);
    if (kind == 0) {
      add(random.pick(unary_operations), parent);
    } else if (kind < 3 && second) {
      // Crossover: the mate takes the place of one branch.
      add(operation, kind == 1 ? mate : first, kind == 1 ? *second : mate);
    } else if (const char* joint = random.pick(binary_operations); kind == 3) {
      add(joint, mate, parent);
    } else {
      add(joint, parent, mate);
    }
  }
}

Term GenePool::term_of(GeneId id) const {
  const Gene& gene = genes_[id];
  if (gene.operation == nullptr) {
    return leaves_[gene.first];
  }
  if (!gene.second) {
    return Term::of(*engine::operator_named(gene.operation), {term_of(gene.first)});
  }
  return Term::of(*gene.operation == '-' ? Operator::subtract
                                         : *engine::operator_named(gene.operation),
                  {term_of(gene.first), term_of(*gene.second)});
}

} // namespace metarel::analysis
