#include "analysis/discovery/forms.h"

#include "laws/binding/bind.h"

#include <algorithm>
#include <array>

namespace metarel::analysis {
namespace {

struct LawForm {
  std::string_view name;
  std::string_view text;
  /// The built-in relations that leave it nothing to add.
  std::array<std::string_view, 2> covered_by;
};

// Of 29 forms, these added the most kills on a quarter of datasets/written.
constexpr std::array<LawForm, 6> forms = {{
    {"at_most_one", "f(x) <= 1", {}},
    {"never_negative",
     "f(x) >= 0 when x >= 1",
     {"multiplicative.scales", "multiplicative.squares"}},
    {"subadditive", "f(x + z) <= f(x) + f(z)", {"linear.sums"}},
    {"reversal_follows", "f(reverse(x)) == reverse(f(x))", {"permutative.follows"}},
    {"shift_falls", "f(x + c) <= f(x) when x >= 1 and c > 0", {"additive.same"}},
    {"doubles", "f(concat(x, x)) == 2 * f(x)", {"compositional.sums"}},
}};

bool is_covered(const Examination& examination, const LawForm& form, const Target& target) {
  return std::ranges::any_of(examination.with_verdict(Verdict::held), [&](std::size_t index) {
    const Law& known = examination.relation(index);
    return known.target == target && std::ranges::count(form.covered_by, known.id) > 0;
  });
}

/// Whether it reverses a single number, or the output's type alone keeps it within a bound.
bool is_vacuous(const Law& relation, const Signature& signature) {
  const Variable& output = signature.variables[relation.target.of];
  const NumberType type = output.type;
  const Claim& claim = relation.claim;
  if (claim.right.is(Operator::reverse)) {
    return output.shape == Shape::scalar;
  }
  return claim.right.kind == Term::Kind::number &&
         (claim.comparator == Comparator::less_equal ? highest_of(type) <= claim.right.number
                                                     : lowest_of(type) >= claim.right.number);
}

std::vector<Law> bind_if_it_fits(const LawForm& form, const Function& function) {
  try {
    return laws::bind(
        laws::parse_relation("discovered." + std::string(form.name), form.text, Origin::discovered),
        function);
  } catch (const UserError&) {
    return {};
  }
}

} // namespace

void discover_forms(Examination& examination, Bench& bench, const engine::Effort& effort) {
  const Function& function = examination.function();
  for (const LawForm& form : forms) {
    for (Law& relation : bind_if_it_fits(form, function)) {
      if (is_covered(examination, form, relation.target) ||
          is_vacuous(relation, function.signature)) {
        continue;
      }
      if (const engine::Check check = bench.check(relation, effort);
          check.verdict == Verdict::held) {
        examination.add(std::move(relation), Origin::discovered, check);
      }
    }
  }
}

} // namespace metarel::analysis
