#include "laws/binding/binder.h"

#include "core/lists.h"
#include "core/text.h"
#include "engine/evaluate/operations.h"
#include "laws/notation/describe.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>
#include <optional>
#include <utility>

namespace metarel::laws {
namespace {

/// The output that is the same field of its struct as `input` is of its own.
std::optional<VariableId> field_like(const Variable& input, const Signature& signature) {
  for (VariableId id = signature.variables.size(); !field_of(input).empty() && id-- > 0;) {
    if (signature.variables[id].is_written() &&
        field_of(signature.variables[id]) == field_of(input)) {
      return id;
    }
  }
  return std::nullopt;
}

/// The target of a law with several arguments is what it does change.
void narrow_target(Law& law) {
  Group changed = law.target.on;
  std::erase_if(changed, [&](VariableId id) {
    return std::ranges::none_of(law.steps, [id](const Step& step) {
      return !step.calls_peer() && step.argument_for(id) != nullptr;
    });
  });
  if (!changed.empty()) {
    law.target.on = std::move(changed);
  }
}

class Binder {
public:
  Binder(const Reading& reading, const Scope& scope)
      : reading_(reading), scope_(scope), own_(scope.subject.signature) {}

  Law run(const Relation& relation) {
    law_.id = relation.id;
    law_.target = reading_.target;
    law_.is_users = relation.origin == Origin::user;
    if (!reading_.variables.empty()) {
      for_each_node(relation.claim, [this](const Expression& node) { declare_variables(node); });
    }
    // The right side first, as that is where a relation has its source calls.
    law_.claim.right = convert(relation.claim.right, {});
    law_.claim.left = convert(relation.claim.left, {});
    law_.claim.comparator = relation.claim.comparator;
    law_.margin = convert(relation.margin, {});
    for (const Comparison& condition : relation.given) {
      add_condition(condition);
    }
    if (law_.is_users && reading_.arguments.size() > 1) {
      narrow_target(law_);
    }
    for (Draw& draw : law_.draws) {
      draw.name = draw.name.empty() ? usual_name(draw, law_.target, own_) : draw.name;
      draw.is_positive = draw.kind == Draw::Kind::shift && shifts_upward_;
    }
    return std::move(law_);
  }

private:
  /// What a formula is wanted for.
  struct Use {
    /// Which of a name's several variables is meant.
    std::optional<std::size_t> member;
    /// The input that it fills, as one of `count` that the same argument fills.
    const Variable* input = nullptr;
    std::size_t count = 1;
    /// The input of the function under test that it is, in the end, a part of.
    std::optional<VariableId> filling;
  };

  FunctionId id_of(const Function& callee) {
    return &callee == &scope_.subject
               ? 0
               : 1 + intern(law_.peers, {callee.name, callee.symbol, callee.location.file});
  }

  /// What each argument of the call fills.
  [[nodiscard]] std::vector<Group> groups_of(const Expression& call, const Function& callee) const {
    if (&callee == &scope_.subject) {
      if (call.operands.size() != reading_.arguments.size()) {
        throw UserError(fmt::format("Every call of {} needs the same number of arguments: {}.",
                                    call.name, reading_.arguments.size()));
      }
      return reading_.arguments;
    }
    if (callee.status != Status::ok || callee.signature.data_outputs().empty()) {
      throw UserError(fmt::format("{} cannot be called. {}", callee.name, callee.obstacle.remedy));
    }
    const Group inputs = callee.signature.data_inputs();
    std::vector<Group> groups = argument_groups(callee.signature, call.operands.size());
    const Function* maker = scope_.callee_of(call.operands.front());
    if (groups.empty() && call.operands.size() == 1 &&
        (inputs.size() == reading_.target.on.size() ||
         reading_.variables.contains(call.operands.front().name) ||
         (maker != nullptr && inputs.size() == result_fields(maker->signature).size()))) {
      groups = {inputs};
    }
    if (groups.empty()) {
      throw UserError(fmt::format("{} takes {} data argument(s). Leave out lengths and strides.",
                                  callee.name, inputs.size()));
    }
    return groups;
  }

  void declare_variables(const Expression& call) {
    const Function* callee = scope_.callee_of(call);
    for (std::size_t place = 0; callee != nullptr && place < call.operands.size(); ++place) {
      const Expression& argument = call.operands[place];
      if (argument.kind != Expression::Kind::name || !reading_.variables.contains(argument.name) ||
          variables_.contains(argument.name)) {
        continue;
      }
      const Group group = groups_of(call, *callee)[place];
      for (const VariableId id : group) {
        const Variable& like = callee->signature.variables[id];
        const std::string part = group.size() == 1        ? ""
                                 : field_of(like).empty() ? "_" + like.name
                                                          : std::string(field_of(like));
        variables_[argument.name].push_back(
            drawn({Draw::Kind::other, argument.name + part, id, id_of(*callee)}));
      }
    }
  }

  Term drawn(Draw draw) { return Term::drawn(intern(law_.draws, std::move(draw))); }

  Term convert(const Expression& written, const Use& use) {
    switch (written.kind) {
    case Expression::Kind::number:
      return Term::of(written.number);
    case Expression::Kind::name:
      return resolve(written.name, use);
    case Expression::Kind::call:
      return convert_call(written, use);
    case Expression::Kind::operation:
      break;
    }
    Term term = apply(written.operation, written, use);
    // The values of an array that follows a matrix's columns are its items.
    if (term.is(Operator::permute_columns) && term.operands[0].kind == Term::Kind::result &&
        own_.variables[reading_.target.of].shape == Shape::array) {
      term.operation = Operator::shuffle;
    }
    return term;
  }

  Term apply(Operator operation, const Expression& written, const Use& use) {
    const auto converted = [&](const Expression& operand) { return convert(operand, use); };
    return Term::of(operation, mapped(written.operands, converted));
  }

  static std::size_t pick(const std::string& name, std::size_t count, const Use& use) {
    if (count > 1 && use.member.value_or(count) >= count) {
      throw UserError(fmt::format("{} stands for several parameters here. Name one of them, or "
                                  "give the relation a key such as on = [\"x\"].",
                                  name));
    }
    return count > 1 ? *use.member : 0;
  }

  Term resolve(const std::string& name, const Use& use) {
    std::vector<Term> parts;
    if (const auto input = reading_.names.find(name); input != reading_.names.end()) {
      std::ranges::transform(input->second, std::back_inserter(parts), Term::input);
    } else if (const auto variable = variables_.find(name); variable != variables_.end()) {
      parts = variable->second;
    }
    if (!parts.empty()) {
      return !use.member && reading_.compares_structs ? as_one_struct(std::move(parts))
                                                      : parts[pick(name, parts.size(), use)];
    }
    if (name == "z" || name == "v") {
      const Group& on = reading_.target.on;
      return drawn({.kind = name == "z" ? Draw::Kind::other : Draw::Kind::item,
                    .like = use.filling ? *use.filling : on[pick(name, on.size(), use)]});
    }
    if (name == "c" || name == "k") {
      return drawn({name == "c" ? Draw::Kind::shift : Draw::Kind::scale});
    }
    if (name == "pi" || name == "e") {
      return Term::of(name == "pi" ? std::numbers::pi_v<Number> : std::numbers::e_v<Number>, name);
    }
    const auto known = mapped(own_.variables, &Variable::name);
    throw UserError(fmt::format("\"{}\" is not a parameter of {}, nor one of x, z, v, c, k, pi "
                                "and e.{}",
                                name, scope_.subject.name, suggestion(name, known)));
  }

  Term convert_call(const Expression& call, const Use& use) {
    const Function* callee = scope_.callee_of(call);
    const std::optional<Operator> operation =
        callee == &scope_.subject ? std::nullopt : operation_called(call.name);
    // Mathematics changes the input of the function under test, even if the user defines it too.
    const bool is_change =
        operation && use.filling &&
        engine::operation_of(*operation).kind == engine::Operation::Kind::mathematics;
    if (callee != nullptr && !is_change) {
      return result_of(add_step(call, *callee, use), *callee, use);
    }
    if (!operation) {
      throw UserError(fmt::format("No function \"{}\" is defined in the input or in <cmath>. Add "
                                  "its file to the command, or correct the name.",
                                  call.name));
    }
    if (const std::size_t arity = engine::operation_of(*operation).arity;
        call.operands.size() != arity) {
      throw UserError(fmt::format("{} takes {} argument(s).", call.name, arity));
    }
    return apply(*operation, call, use);
  }

  std::size_t add_step(const Expression& call, const Function& callee, const Use& outer) {
    const std::vector<Group> groups = groups_of(call, callee);
    Step step{id_of(callee)};
    for (std::size_t place = 0; place < groups.size(); ++place) {
      const Group& group = groups[place];
      for (std::size_t member = 0; member < group.size(); ++member) {
        // In g(x, x), a name for several inputs gives each argument the next of them.
        const Use use{step.calls_peer() && group.size() == 1 ? place : member,
                      &callee.signature.variables[group[member]], group.size(),
                      step.calls_peer() ? outer.filling : group[member]};
        add_argument(step, group[member], convert(call.operands[place], use));
      }
    }
    return intern(law_.steps, std::move(step));
  }

  /// An array that takes another's place brings its stride along.
  void add_argument(Step& step, VariableId variable, Term value) const {
    const bool is_moved = !step.calls_peer() && value.kind == Term::Kind::input;
    if (is_moved && value.variable == variable) {
      return;
    }
    const std::optional<VariableId> brought =
        is_moved ? own_.variables[value.variable].stride : std::nullopt;
    step.arguments.push_back({variable, std::move(value)});
    if (const std::optional<VariableId> stride =
            brought ? own_.variables[variable].stride : brought;
        stride && stride != brought && step.argument_for(*stride) == nullptr) {
      step.arguments.push_back({*stride, Term::input(*brought)});
    }
  }

  /// The result of the step: the field, or the whole struct, that its use asks for.
  [[nodiscard]] Term result_of(std::size_t step, const Function& callee, const Use& use) const {
    const Signature& signature = callee.signature;
    // The catalogue judges each output on its own.
    const Group fields = law_.is_users ? result_fields(signature) : Group{};
    if (use.input != nullptr && law_.is_users && use.count > 1) {
      if (const std::optional<VariableId> field = field_like(*use.input, signature)) {
        return Term::result(step, *field);
      }
      if (use.count == fields.size()) {
        return Term::result(step, fields[*use.member]);
      }
    }
    const bool is_whole = use.input != nullptr ? use.count == 1 && use.input->shape != Shape::scalar
                                               : reading_.compares_structs;
    if (fields.empty() || !is_whole) {
      return Term::result(step, &callee == &scope_.subject ? reading_.target.of
                                                           : compared_output(signature));
    }
    return as_one_struct(mapped(fields, [&](VariableId id) { return Term::result(step, id); }));
  }

  /// The field of the same name as the output under test, or else the returned value or the first.
  [[nodiscard]] VariableId compared_output(const Signature& peer) const {
    const Group outputs = peer.data_outputs();
    for (const VariableId field : result_fields(peer)) {
      if (peer.variables[field].name == own_.variables[reading_.target.of].name) {
        return field;
      }
    }
    return peer.variables[outputs.back()].place == Place::result ? outputs.back() : outputs.front();
  }

  void add_condition(const Comparison& written) {
    const std::size_t members = reading_.arguments.front().size();
    for (std::size_t member = 0; member < members; ++member) {
      Claim condition{convert(written.left, {member}), written.comparator,
                      convert(written.right, {member})};
      if (uses(condition.left, Term::Kind::result) || uses(condition.right, Term::Kind::result)) {
        throw UserError(
            "A condition cannot call the function. Use only its inputs after \"when\".");
      }
      if (!absorb(condition, members)) {
        intern(law_.given, std::move(condition));
      }
    }
  }

  /// Turns a plain bound on the whole target, or on the shift, into the way that inputs are drawn.
  /// True if nothing of the condition is left to test.
  bool absorb(const Claim& condition, std::size_t members) {
    const bool flipped =
        condition.left.kind == Term::Kind::number || condition.left.is(Operator::negate);
    const Term& subject = flipped ? condition.right : condition.left;
    const Term& limit = flipped ? condition.left : condition.right;
    const Term& size = limit.is(Operator::negate) ? limit.operands[0] : limit;
    const Comparator comparator = condition.comparator;
    const bool below = comparator == Comparator::less || comparator == Comparator::less_equal;
    const bool above = comparator == Comparator::greater || comparator == Comparator::greater_equal;
    if (size.kind != Term::Kind::number || (!below && !above)) {
      return false;
    }
    const Number number = &size == &limit ? size.number : -size.number;
    const bool is_lower = above != flipped;
    const auto is_drawn = [&](Draw::Kind kind) {
      return subject.kind == Term::Kind::drawn && law_.draws[subject.index].kind == kind;
    };
    if (is_drawn(Draw::Kind::shift)) {
      shifts_upward_ = shifts_upward_ || (is_lower && number >= 0);
      return is_lower && number == 0;
    }
    Range& range = law_.target_range;
    const Group& on = reading_.target.on;
    const bool is_inclusive =
        comparator == Comparator::less_equal || comparator == Comparator::greater_equal;
    if (is_drawn(Draw::Kind::item)) {
      return is_inclusive && number == (is_lower ? range.lowest : range.highest);
    }
    if (subject.kind != Term::Kind::input || members != on.size() ||
        std::ranges::count(on, subject.variable) == 0) {
      return false;
    }
    range.lowest = is_lower ? std::max(range.lowest, number) : range.lowest;
    range.highest = is_lower ? range.highest : std::min(range.highest, number);
    return is_inclusive;
  }

  const Reading& reading_;
  const Scope& scope_;
  const Signature& own_;
  Law law_;
  /// The draws for each of `Reading::variables`.
  std::map<std::string, std::vector<Term>> variables_;
  bool shifts_upward_ = false;
};

} // namespace

Term as_one_struct(std::vector<Term> parts) {
  Term whole = std::move(parts.front());
  for (Term& part : std::span(parts).subspan(1)) {
    whole = Term::of(Operator::join, {std::move(whole), std::move(part)});
  }
  return whole;
}

std::string usual_name(const Draw& draw, const Target& target, const Signature& signature) {
  const std::string& like = signature.variables[draw.like].name;
  const bool is_alone = target.on.size() == 1;
  using Names = std::pair<std::string, std::string>;
  auto [name, spare] = draw.kind == Draw::Kind::shift   ? Names("c", "shift")
                       : draw.kind == Draw::Kind::scale ? Names("k", "scale")
                       : draw.kind == Draw::Kind::other
                           ? Names(is_alone ? "z" : like + "2", like + "_other")
                           : Names(is_alone ? "v" : "v_" + like, like + "_new");
  while (signature.find(name)) {
    name = std::exchange(spare, spare + '_');
  }
  return name;
}

Group result_fields(const Signature& signature) {
  const Group outputs = signature.data_outputs();
  const auto all_are = [&](auto test) {
    return std::ranges::all_of(outputs, [&](VariableId id) {
      return !signature.variables[id].is_returned() && test(signature.variables[id]);
    });
  };
  Group fields;
  std::ranges::copy_if(outputs, std::back_inserter(fields), [&](VariableId id) {
    return signature.variables[id].place == Place::part_of_result;
  });
  if (all_are([](const Variable& output) { return output.shape == Shape::scalar; }) ||
      all_are([](const Variable& output) { return !field_of(output).empty(); })) {
    fields = outputs;
  }
  return fields.size() > 1 ? fields : Group{};
}

Law translate(const Relation& relation, const Reading& reading, const Scope& scope) {
  return Binder(reading, scope).run(relation);
}

} // namespace metarel::laws
