#include "analysis/domains/forms.h"

namespace metarel::analysis {
namespace {

bool accepts_form(Prober& prober, const std::vector<VariableId>& ids, Form form) {
  constexpr std::size_t first_tries = 4;
  constexpr std::size_t further_tries = 16;
  Function formed = prober.function();
  for (const VariableId id : ids) {
    formed.signature.variables[id].domain.form = form;
  }
  // Single items have most forms by chance, and lengths may have to agree in ways not yet known.
  const auto passes = [&](std::size_t count, std::size_t plain) {
    return count_of(prober.sample(formed, count, plain), Fate::good) * 8 >= count * 7;
  };
  if (!passes(first_tries, first_tries) || !passes(further_tries, 0)) {
    return false;
  }
  prober.signature() = formed.signature;
  return true;
}

} // namespace

bool learn_forms(Prober& prober) {
  using enum Form;
  // The weakest form that will do comes first.
  for (const Form form : {symmetric, lower_triangular, upper_triangular, positive_definite, unit,
                          weights, rotation}) {
    std::vector<VariableId> arrays = prober.signature().data_inputs();
    std::erase_if(arrays, [&](VariableId id) {
      const Variable& variable = prober.signature().variables[id];
      const bool is_matrix = variable.shape == Shape::matrix || variable.rows == Extent::fixed(9) ||
                             variable.rows == Extent::fixed(16);
      return variable.shape == Shape::scalar || !is_floating(variable.type) ||
             is_matrix == (form == unit || form == weights);
    });
    if (std::ranges::any_of(arrays,
                            [&](VariableId id) { return accepts_form(prober, {id}, form); }) ||
        (arrays.size() > 1 && accepts_form(prober, arrays, form))) {
      return true;
    }
  }
  return false;
}

} // namespace metarel::analysis
