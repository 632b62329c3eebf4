#pragma once

#include "core/bound_relation.h"
#include "export/cpp_text.h"
#include "export/relation_test.h"
#include "export/suite.h"

#include <map>
#include <optional>
#include <string>
#include <utility>

namespace metarel::gtest {

/// Writes the statements of a lambda that takes an `mr::Trial` and returns the relation's claim.
class RelationBody {
public:
  /// With an `example`, the lambda draws nothing and repeats that example's calls.
  RelationBody(const Suite& suite, const Peers& peers, const BoundRelation& relation,
               const Counterexample* example = nullptr);

  /// Call it once. Throws `Unexportable` if the example lacks something that the claim needs.
  [[nodiscard]] std::string write();

private:
  void write_call(std::size_t index);
  [[nodiscard]] std::string text_of(const Comparison& comparison);
  /// In brackets if it binds less tightly than `level`.
  [[nodiscard]] std::string text_of(const Expression& expression, int level = 0);
  [[nodiscard]] std::string call_text(const Expression& expression);
  /// The local that holds a drawn value, which is declared on first use.
  [[nodiscard]] std::string local_for(const Expression& leaf);

  const Suite& suite_;
  const Peers& peers_;
  const BoundRelation& relation_;
  const Counterexample* example_;
  Names names_{{"trial", "relation", "target", "subject", "remedy", "inputs"}};
  std::map<std::pair<Expression::Kind, std::size_t>, std::string> locals_;
  std::string draws_;
  std::string steps_;
};

} // namespace metarel::gtest
