#include "export/relation_body.h"

#include "core/lists.h"
#include "engine/evaluate/operations.h"
#include "export/cpp_text.h"
#include "laws/notation/describe.h"

#include <fmt/format.h>

#include <array>
#include <map>

namespace metarel::gtest {
namespace {

/// How tightly C++ binds.
enum class Level : std::uint8_t { sum, product, sign, atom };

class BodyWriter {
public:
  BodyWriter(const TestPlan& plan, std::span<const Suite* const> suites)
      : plan_(plan), law_(plan.law), suites_(suites) {}

  RelationBody write() {
    for (const Suite* peer : suites_.subspan(1)) {
      functions_.push_back(names_.fresh(laws::short_name(peer->function().name) + "_id"));
      variables_ += fmt::format("  const mr::FunctionId {} = relation.peer({}::subject());\n",
                                functions_.back(), peer->scope);
      allow_as_checked(peer->function().signature, plan_.peers.at(functions_.size() - 2));
    }
    for (const Draw& draw : law_.draws) {
      draws_.push_back(declare(variables_, draw.name, draw_text(draw)));
    }
    for (const Claim& condition : law_.given) {
      steps_ += fmt::format("  relation.given({});\n", text_of(condition));
    }
    for (const Step& step : law_.steps) {
      write_step(step);
    }
    if (law_.has_margin()) {
      steps_ += fmt::format("  relation.within({});\n", text_of(law_.margin));
    }
    std::string claim = text_of(law_.claim);
    return {inputs_text_ + variables_ + steps_, std::move(claim)};
  }

private:
  [[nodiscard]] std::string name_of(FunctionId function, VariableId id) const {
    return suites_[function]->function().signature.variables[id].name;
  }

  void allow_as_checked(const Signature& own, const Signature& checked) {
    for (const Variable& variable : checked.variables) {
      const std::optional<VariableId> id = own.find(variable.name);
      if (id && own.variables[*id].domain.allowed != variable.domain.allowed) {
        variables_ +=
            fmt::format("  relation.allow({}, {}, {});\n", functions_.back(),
                        string_literal(variable.name), range_literal(variable.domain.allowed));
      }
    }
  }

  std::string declare(std::string& lines, std::string_view wish, const std::string& value) {
    std::string local = names_.fresh(wish);
    lines += fmt::format("  const mr::Formula {} = relation.{};\n", local, value);
    return local;
  }

  [[nodiscard]] std::string draw_text(const Draw& draw) const {
    constexpr std::array methods = {"shift", "scale", "other", "item", "place"};
    std::string arguments = string_literal(draw.name);
    if (draw.kind == Draw::Kind::other || draw.kind == Draw::Kind::item) {
      arguments += ", " + string_literal(name_of(draw.function, draw.like));
    }
    return fmt::format("{}{}({}{})", draw.is_positive ? "positive_" : "",
                       methods.at(static_cast<std::size_t>(draw.kind)), arguments,
                       draw.function == 0 ? "" : ", " + functions_[draw.function]);
  }

  void write_step(const Step& step) {
    const auto changes = mapped(step.arguments, [&](const Step::Argument& change) {
      return fmt::format("{{{}, {}}}", string_literal(name_of(step.function, change.variable)),
                         text_of(change.value));
    });
    const VariableId output =
        step.calls_peer() ? suites_[step.function]->function().signature.data_outputs().back()
                          : law_.target.of;
    results_.emplace_back(names_.fresh(law_.is_source(step) ? "source" : "follow_up"), output);
    std::string open =
        fmt::format("  const mr::Formula {} = relation.call(", results_.back().first);
    if (step.calls_peer()) {
      open += fmt::format("{}, {}, ", functions_[step.function],
                          string_literal(name_of(step.function, output)));
    }
    steps_ += changes.empty() ? open + ");\n" : wrapped_list(open + "{", changes, "});");
  }

  /// Two C++ numbers would be compared, divided or negated by C++ itself.
  std::string first_operand(const Term& first, const Term& last, Level level) {
    return first.kind == Term::Kind::number && last.kind == Term::Kind::number
               ? fmt::format("mr::Formula({})", text_of(first))
               : text_of(first, level);
  }

  std::string text_of(const Claim& claim) {
    constexpr std::array signs = {"==", "!=", "<", "<=", ">", ">="};
    const std::string left = first_operand(claim.left, claim.right, Level::sum);
    const std::string right = text_of(claim.right);
    return claim.comparator == Comparator::subset
               ? fmt::format("mr::subset({}, {})", left, right)
               : fmt::format("{} {} {}", left, signs.at(static_cast<std::size_t>(claim.comparator)),
                             right);
  }

  /// In brackets if it binds less tightly than `level`.
  std::string text_of(const Term& term, Level level = Level::sum) {
    switch (term.kind) {
    case Term::Kind::number:
      return term.spelling == "pi"  ? "mr::pi"
             : term.spelling == "e" ? "mr::euler"
                                    : number_literal(term.number);
    case Term::Kind::input:
      if (!inputs_.contains(term.variable)) {
        const std::string name = name_of(0, term.variable);
        inputs_[term.variable] = declare(inputs_text_, name, "input(" + string_literal(name) + ")");
      }
      return inputs_[term.variable];
    case Term::Kind::drawn:
      return draws_[term.index];
    case Term::Kind::result: {
      const auto& [local, output] = results_[term.index];
      return term.variable == output
                 ? local
                 : fmt::format(
                       "relation.beside({}, {})", local,
                       string_literal(name_of(law_.steps[term.index].function, term.variable)));
    }
    case Term::Kind::operation:
      break;
    }
    return operation_text(term, level);
  }

  std::string operation_text(const Term& term, Level level) {
    const engine::Operation& operation = engine::operation_of(term.operation);
    const std::vector<Term>& operands = term.operands;
    if (operation.kind != engine::Operation::Kind::arithmetic) {
      std::string text = "mr::operate(" + string_literal(operation.name);
      for (const Term& operand : operands) {
        text += ", " + text_of(operand);
      }
      return text + ")";
    }
    const Level own = term.is(Operator::negate)                               ? Level::sign
                      : term.is(Operator::add) || term.is(Operator::subtract) ? Level::sum
                                                                              : Level::product;
    const std::string first =
        first_operand(operands.front(), operands.back(), own == Level::sign ? Level::atom : own);
    const std::string text =
        own == Level::sign ? "-" + first
                           : fmt::format("{} {} {}", first, operation.name,
                                         text_of(operands.back(),
                                                 own == Level::sum ? Level::product : Level::sign));
    return own < level ? "(" + text + ")" : text;
  }

  const TestPlan& plan_;
  const Law& law_;
  std::span<const Suite* const> suites_;
  Names names_{{"relation", "subject", "remedy", "pair"}};
  /// The locals for each function, input, draw and step. A step's local is one of its outputs.
  std::vector<std::string> functions_{"0"};
  std::map<VariableId, std::string> inputs_;
  std::vector<std::string> draws_;
  std::vector<std::pair<std::string, VariableId>> results_;
  std::string inputs_text_;
  std::string variables_;
  std::string steps_;
};

} // namespace

RelationBody write_body(const TestPlan& plan, std::span<const Suite* const> suites) {
  return BodyWriter(plan, suites).write();
}

} // namespace metarel::gtest
