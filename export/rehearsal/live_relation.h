#pragma once

#include "core/bound_relation.h"
#include "export/support/trial.h"

#include <vector>

namespace metarel::gtest {

/// Does what the lambda does that `RelationBody` writes. It owns nothing.
class LiveRelation {
public:
  /// `callees` has the subject of each of the relation's calls.
  LiveRelation(const BoundRelation& relation, const mr::Subject& subject,
               std::vector<const mr::Subject*> callees)
      : relation_(&relation), subject_(&subject), callees_(std::move(callees)) {}

  [[nodiscard]] mr::Claim operator()(mr::Trial& trial) const;

private:
  [[nodiscard]] mr::Claim claim_of(const Comparison& comparison, mr::Trial& trial) const;
  [[nodiscard]] mr::Value value_of(const Expression& expression, mr::Trial& trial) const;
  [[nodiscard]] mr::Value leaf_value(const Expression& leaf, mr::Trial& trial) const;

  const BoundRelation* relation_;
  const mr::Subject* subject_;
  std::vector<const mr::Subject*> callees_;
};

} // namespace metarel::gtest
