#include "export/relation_body.h"

#include "core/lists.h"
#include "engine/evaluate/operations.h"
#include "export/cpp_text.h"
#include "export/support/step_order.h"
#include "laws/notation/describe.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

namespace metarel::gtest {
namespace {

/// How tightly C++ binds.
enum class Level : std::uint8_t { sum, product, sign, atom };

class BodyWriter {
public:
  BodyWriter(const TestPlan& plan, std::span<const Suite* const> suites, bool may_inline)
      : plan_(plan), law_(plan.law), suites_(suites), is_brief_(suites[0]->style == Style::brief),
        is_inline_(is_brief_ && may_inline && can_inline_steps()),
        own_(is_brief_ ? local_for(suites[0]->function()) : "relation") {}

  RelationBody write() {
    for (const Suite* peer : suites_.subspan(1)) {
      functions_.push_back(is_brief_
                               ? local_for(peer->function())
                               : names_.fresh(laws::short_name(peer->function().name) + "_id"));
      peers_ += fmt::format("  const {} {} = {}.peer({});\n", is_brief_ ? "auto" : "mr::FunctionId",
                            functions_.back(), own_, peer->subject());
      allow_as_checked(peer->function().signature, plan_.peers.at(functions_.size() - 2));
    }
    for (const Draw& draw : law_.draws) {
      draws_.push_back(declare(variables_, draw.name, draw_text(draw)));
    }
    for (const Claim& condition : law_.given) {
      const std::string text = text_of(condition);
      steps_ += fmt::format("  {}.given({});\n", own_, text);
    }
    for (const Step& step : law_.steps) {
      write_step(step);
    }
    if (law_.has_margin()) {
      const std::string text = text_of(law_.margin);
      steps_ += fmt::format("  {}.within({});\n", own_, text);
    }
    std::string claim = text_of(law_.claim);
    append(inputs_text_, variables_);
    std::string locals;
    for (const std::string& local : is_brief_ ? std::vector<std::string>() : inputs_text_) {
      locals += fmt::format("  const mr::Formula {};\n", local);
    }
    if (is_brief_ && !inputs_text_.empty()) {
      locals = wrapped_list("  const auto ", inputs_text_, ";");
    }
    return {own_, peers_ + locals + steps_, std::move(claim)};
  }

private:
  /// Named after the function, so that a claim reads like its statement.
  std::string local_for(const Function& function) {
    const std::string name = laws::short_name(function.name);
    return names_.fresh(is_identifier(name) ? name : "f");
  }

  /// The inputs that a call takes in their order, where it is written within a claim.
  [[nodiscard]] std::vector<VariableId> positions_of(const Step& step) const {
    return step.calls_peer() ? suites_[step.function]->function().signature.data_inputs()
                             : law_.target.on;
  }

  /// Whether `mr::Property` would make these very steps of such calls.
  [[nodiscard]] bool can_inline_steps() const {
    const std::vector<std::size_t> order = engine::usual_order_of_steps(law_);
    return order.size() == law_.steps.size() && std::ranges::is_sorted(order) &&
           std::ranges::all_of(law_.steps, [&](const Step& step) {
             const auto given = mapped(step.arguments, &Step::Argument::variable);
             const auto is_unchanged = [](const Step::Argument& one) {
               return one.value == Term::input(one.variable);
             };
             return std::ranges::count(law_.steps, step) == 1 &&
                    (step.calls_peer() ? given == positions_of(step)
                                       : std::ranges::is_sorted(given) &&
                                             std::ranges::is_sorted(law_.target.on) &&
                                             std::ranges::includes(law_.target.on, given) &&
                                             std::ranges::none_of(step.arguments, is_unchanged));
           });
  }

  [[nodiscard]] std::string name_of(FunctionId function, VariableId id) const {
    return suites_[function]->function().signature.variables[id].name;
  }

  void allow_as_checked(const Signature& own, const Signature& checked) {
    for (const Variable& variable : checked.variables) {
      const std::optional<VariableId> id = own.find(variable.name);
      if (id && own.variables[*id].domain.allowed != variable.domain.allowed) {
        peers_ +=
            fmt::format("  {}.allow({}, {}, {});\n", own_, functions_.back(),
                        string_literal(variable.name), range_literal(variable.domain.allowed));
      }
    }
  }

  std::string declare(std::vector<std::string>& lines, std::string_view wish,
                      const std::string& value) {
    std::string local = names_.fresh(wish);
    lines.push_back(fmt::format("{} = {}.{}", local, own_, value));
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
    const VariableId output =
        step.calls_peer() ? suites_[step.function]->function().signature.data_outputs().back()
                          : law_.target.of;
    if (is_inline_) {
      const auto inputs = mapped(positions_of(step), [&](VariableId id) {
        const Term* const changed = step.argument_for(id);
        return changed == nullptr ? text_of(Term::input(id)) : text_of(*changed);
      });
      results_.emplace_back(fmt::format("{}({})",
                                        step.calls_peer() ? functions_[step.function] : own_,
                                        fmt::join(inputs, ", ")),
                            output);
      return;
    }
    const auto changes = mapped(step.arguments, [&](const Step::Argument& change) {
      return fmt::format("{{{}, {}}}", string_literal(name_of(step.function, change.variable)),
                         text_of(change.value));
    });
    results_.emplace_back(names_.fresh(law_.is_source(step) ? "source" : "follow_up"), output);
    std::string open =
        fmt::format("  const mr::Formula {} = {}.call(", results_.back().first, own_);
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
                       "{}.beside({}, {})", own_, local,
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
      const auto texts = mapped(operands, [&](const Term& operand) { return text_of(operand); });
      return is_brief_ ? fmt::format("mr::{}({})", operation.name, fmt::join(texts, ", "))
                       : fmt::format("mr::operate({}, {})", string_literal(operation.name),
                                     fmt::join(texts, ", "));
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
  bool is_brief_;
  bool is_inline_;
  /// The local of the relation itself.
  std::string own_;
  /// The locals for each function, input, draw and step. A step's local is one of its outputs.
  std::vector<std::string> functions_{"0"};
  std::map<VariableId, std::string> inputs_;
  std::vector<std::string> draws_;
  std::vector<std::pair<std::string, VariableId>> results_;
  std::string peers_;
  std::vector<std::string> inputs_text_;
  std::vector<std::string> variables_;
  std::string steps_;
};

} // namespace

RelationBody write_body(const TestPlan& plan, std::span<const Suite* const> suites,
                        bool may_inline) {
  return BodyWriter(plan, suites, may_inline).write();
}

} // namespace metarel::gtest
