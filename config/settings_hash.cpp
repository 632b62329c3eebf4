#include "config/settings_hash.h"

namespace metarel::config {

Hash hash_of(const std::string& text) { return hash_text(text); }
Hash hash_of(Number number) { return hash_text(to_text(number, NumberType::long_double)); }
Hash hash_of(const Range& range) { return hash_of_all(range.lowest, range.highest); }

Hash hash_of(const ParameterOverride& parameter) {
  return hash_of_all(parameter.name, parameter.role, parameter.direction, parameter.type,
                     parameter.length, parameter.rows, parameter.columns, parameter.stride,
                     parameter.range, parameter.values, parameter.null, parameter.order,
                     parameter.form, parameter.layout, parameter.fraction_bits);
}

Hash hash_of(const SignatureOverrides& overrides) {
  return hash_of_all(overrides.parameters, overrides.tolerance);
}

Hash hash_of(const RelationSelector& selector) {
  return hash_of_all(selector.id, selector.on, selector.of);
}

Hash hash_of(const UserRelation& relation) {
  const laws::Relation& stated = relation.relation;
  return hash_of_all(stated.id, stated.text, stated.on, stated.of, relation.function,
                     relation.required);
}

} // namespace metarel::config
