#include "relations/binding/binder.h"

#include "core/text.h"
#include "relations/describe.h"
#include "relations/syntax.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>
#include <optional>
#include <utility>

namespace metarel::relations {
namespace {

bool is_constant(const Expression& expression) {
  return expression.kind == Kind::name ? expression.name == "pi" || expression.name == "e"
                                       : std::ranges::all_of(expression.operands, is_constant);
}

bool has_name(const Function& function, const std::string& name) {
  return name == function.name || name == short_name(function.name);
}

Expression as_one_struct(std::vector<Expression> parts) {
  Expression whole = std::move(parts.front());
  for (Expression& part : std::span(parts).subspan(1)) {
    whole = make_node(Kind::fields, {std::move(whole), std::move(part)});
  }
  return whole;
}

class Binder {
public:
  Binder(const Reading& reading, const Function& function, std::span<const Function> peers)
      : reading_(reading), function_(function), peers_(peers) {}

  BoundRelation run(const Relation& relation) {
    bound_.id = relation.id;
    bound_.target = reading_.target;
    is_users_ = relation.origin == Origin::user;
    bound_.may_be_flat = is_users_;
    // The right side first, as that is where a relation has its source calls.
    bound_.claim.right = convert(relation.claim.right, std::nullopt);
    bound_.claim.left = convert(relation.claim.left, std::nullopt);
    bound_.claim.comparator = relation.claim.comparator;
    for (const Comparison& condition : relation.given) {
      add_condition(condition);
    }
    return std::move(bound_);
  }

private:
  /// Which of a name's several variables is meant.
  using Member = std::optional<std::size_t>;

  /// The parameter that an argument fills, as one of `count` that the same argument fills.
  struct Slot {
    const Variable* variable = nullptr;
    std::size_t place = 0;
    std::size_t count = 1;
  };

  Expression convert_argument(const Expression& written, Member member, const Slot& slot) {
    const std::optional<Slot> outer = std::exchange(slot_, slot);
    Expression converted = convert(written, member);
    slot_ = outer;
    return converted;
  }

  /// The result of the call: the field, or the whole struct, that its place asks for.
  Expression result_of(PlannedCall call, const Signature& signature) {
    // The catalogue judges each output on its own.
    std::vector<VariableId> outputs =
        is_users_ ? result_fields(signature) : std::vector<VariableId>{};
    const bool is_whole = slot_ ? slot_->count == 1 && slot_->variable->shape != Shape::scalar
                                : reading_.compares_structs;
    if (slot_ && slot_->count == outputs.size()) {
      outputs = {outputs[slot_->place]};
    } else if (outputs.empty() || !is_whole) {
      outputs = {call.output};
    }
    std::vector<Expression> parts;
    for (const VariableId output : outputs) {
      call.output = output;
      parts.push_back(plan(call));
    }
    return as_one_struct(std::move(parts));
  }

  Expression convert(const Expression& written, Member member) {
    if (written.kind == Kind::name) {
      return resolve(written.name, member);
    }
    if (written.kind == Kind::call) {
      return convert_call(written, member);
    }
    Expression converted = converted_node(written, member);
    // The values of an array that follows a matrix's columns are its items.
    if (converted.kind == Kind::permute_columns && converted.operands[0].kind == Kind::result &&
        function_.signature.variables[reading_.target.of].shape == Shape::array) {
      converted.kind = Kind::shuffle;
    }
    return converted;
  }

  Expression converted_node(const Expression& written, Member member) {
    Expression converted{.kind = written.kind, .number = written.number, .name = written.name};
    for (const Expression& operand : written.operands) {
      converted.operands.push_back(convert(operand, member));
    }
    return converted;
  }

  static VariableId pick(const std::string& name, const std::vector<VariableId>& variables,
                         Member member) {
    if (variables.size() == 1) {
      return variables.front();
    }
    if (!member || *member >= variables.size()) {
      throw UserError(fmt::format("{} stands for several parameters here. Name one of them, or "
                                  "give the relation a key such as on = [\"x\"].",
                                  name));
    }
    return variables[*member];
  }

  [[nodiscard]] Expression resolve(const std::string& name, Member member) const {
    if (const auto found = reading_.names.find(name); found != reading_.names.end()) {
      if (!member && reading_.compares_structs) {
        std::vector<Expression> parts;
        std::ranges::transform(found->second, std::back_inserter(parts),
                               [](VariableId id) { return make_leaf(Kind::source, id); });
        return as_one_struct(std::move(parts));
      }
      return make_leaf(Kind::source, pick(name, found->second, member));
    }
    if (name == "z" || name == "v") {
      const VariableId like = filling_ ? *filling_ : pick(name, reading_.target.on, member);
      return make_leaf(name == "z" ? Kind::second : Kind::element, like);
    }
    if (name == "c" || name == "k") {
      return make_leaf(name == "c" ? Kind::shift : Kind::scale);
    }
    if (name == "pi" || name == "e") {
      return make_number(name == "pi" ? std::numbers::pi_v<Number> : std::numbers::e_v<Number>,
                         name);
    }
    std::vector<std::string> known;
    known.reserve(reading_.names.size());
    for (const auto& entry : reading_.names) {
      known.push_back(entry.first);
    }
    throw UserError(fmt::format("\"{}\" is not a parameter of {}, nor one of x, z, v, c, k, pi "
                                "and e.{}",
                                name, function_.name, suggestion(name, known)));
  }

  Expression convert_call(const Expression& call, Member member) {
    if (calls_itself(call, function_)) {
      return result_of(own_call(call), function_.signature);
    }
    const MathFunction* math = find_math_function(call.name);
    const Function* peer = peer_of(call, peers_);
    if (peer != nullptr && (math == nullptr || (!is_constant(call) && !filling_))) {
      return result_of(peer_call(call, *peer), peer->signature);
    }
    if (math == nullptr) {
      throw UserError(fmt::format("No function \"{}\" is defined in the input or in <cmath>. Add "
                                  "its file to the command, or correct the name.",
                                  call.name));
    }
    const std::size_t arity = math->unary != nullptr ? 1 : 2;
    if (call.operands.size() != arity) {
      throw UserError(fmt::format("{} takes {} argument(s).", call.name, arity));
    }
    Expression converted = converted_node(call, member);
    converted.kind = Kind::function;
    converted.name = math->name;
    return converted;
  }

  PlannedCall own_call(const Expression& call) {
    if (call.operands.size() != reading_.arguments.size()) {
      throw UserError(fmt::format("Every call of {} needs the same number of arguments: {}.",
                                  call.name, reading_.arguments.size()));
    }
    PlannedCall planned{.output = reading_.target.of};
    const std::optional<VariableId> outer = filling_;
    for (std::size_t place = 0; place < call.operands.size(); ++place) {
      const std::vector<VariableId>& filled = reading_.arguments[place];
      for (std::size_t member = 0; member < filled.size(); ++member) {
        filling_ = filled[member];
        const Slot slot{&function_.signature.variables[filled[member]], member, filled.size()};
        add_change(planned, filled[member], convert_argument(call.operands[place], member, slot));
      }
    }
    filling_ = outer;
    planned.is_source = std::ranges::all_of(planned.changes, [](const PlannedCall::Change& change) {
      return change.value.kind == Kind::second;
    });
    return planned;
  }

  /// An array that takes another's place brings its stride along.
  void add_change(PlannedCall& call, VariableId variable, Expression value) const {
    if (value == make_leaf(Kind::source, variable)) {
      return;
    }
    const std::vector<Variable>& variables = function_.signature.variables;
    const std::optional<VariableId> own = variables[variable].stride;
    const std::optional<VariableId> brought =
        value.kind == Kind::source ? variables[value.index].stride : std::nullopt;
    call.changes.push_back({variable, std::move(value)});
    if (own && brought && own != brought &&
        std::ranges::count(call.changes, *own, &PlannedCall::Change::variable) == 0) {
      call.changes.push_back({*own, make_leaf(Kind::source, *brought)});
    }
  }

  [[nodiscard]] std::size_t fields_given_by(const Expression& argument) const {
    const Function* callee =
        calls_itself(argument, function_) ? &function_ : peer_of(argument, peers_);
    return callee == nullptr ? 0 : result_fields(callee->signature).size();
  }

  /// The field of the same name as the output under test, or else the returned value or the first.
  [[nodiscard]] VariableId compared_output(const Signature& peer) const {
    const std::vector<VariableId> outputs = peer.data_outputs();
    for (const VariableId field : result_fields(peer)) {
      if (peer.variables[field].name == function_.signature.variables[reading_.target.of].name) {
        return field;
      }
    }
    return peer.variables[outputs.back()].name == "return" ? outputs.back() : outputs.front();
  }

  PlannedCall peer_call(const Expression& call, const Function& peer) {
    const std::vector<VariableId> inputs = peer.signature.data_inputs();
    if (peer.status != Status::ok || peer.signature.data_outputs().empty()) {
      throw UserError(fmt::format("{} cannot be called. {}", peer.name, peer.obstacle.remedy));
    }
    const bool spreads =
        call.operands.size() == 1 && (inputs.size() == reading_.target.on.size() ||
                                      inputs.size() == fields_given_by(call.operands.front()));
    if (!spreads && call.operands.size() != inputs.size()) {
      throw UserError(fmt::format("{} takes {} data argument(s). Leave out lengths and strides.",
                                  peer.name, inputs.size()));
    }
    PlannedCall planned{.callee = peer.name, .output = compared_output(peer.signature)};
    for (std::size_t place = 0; place < inputs.size(); ++place) {
      const Slot slot{&peer.signature.variables[inputs[place]], place, spreads ? inputs.size() : 1};
      planned.changes.push_back(
          {inputs[place], convert_argument(call.operands[spreads ? 0 : place], place, slot)});
    }
    planned.is_source = std::ranges::all_of(planned.changes, [](const PlannedCall::Change& change) {
      return change.value.kind == Kind::source || change.value.kind == Kind::second;
    });
    return planned;
  }

  Expression plan(PlannedCall call) {
    auto known = std::ranges::find(bound_.calls, call);
    if (known == bound_.calls.end()) {
      known = bound_.calls.insert(known, std::move(call));
    }
    return make_leaf(Kind::result, static_cast<std::size_t>(known - bound_.calls.begin()));
  }

  void add_condition(const Comparison& written) {
    const std::size_t members = reading_.arguments.front().size();
    for (std::size_t member = 0; member < members; ++member) {
      Comparison condition{convert(written.left, member), written.comparator,
                           convert(written.right, member)};
      if (uses(condition.left, Kind::result) || uses(condition.right, Kind::result)) {
        throw UserError(
            "A condition cannot call the function. Use only its inputs after \"when\".");
      }
      if (!absorb(condition, members) && std::ranges::count(bound_.given, condition) == 0) {
        bound_.given.push_back(std::move(condition));
      }
    }
  }

  /// Turns a plain bound on the whole target, or on the shift, into the way that inputs are drawn.
  /// True if nothing of the condition is left to test.
  bool absorb(const Comparison& condition, std::size_t members) {
    const bool flipped = condition.left.kind == Kind::number || condition.left.kind == Kind::negate;
    const Expression& subject = flipped ? condition.right : condition.left;
    const Expression& limit = flipped ? condition.left : condition.right;
    const bool negated = limit.kind == Kind::negate && limit.operands[0].kind == Kind::number;
    const Comparator comparator = condition.comparator;
    const bool below = comparator == Comparator::less || comparator == Comparator::less_equal;
    const bool above = comparator == Comparator::greater || comparator == Comparator::greater_equal;
    if ((limit.kind != Kind::number && !negated) || (!below && !above)) {
      return false;
    }
    const Number number = negated ? -limit.operands[0].number : limit.number;
    const bool is_lower = above != flipped;
    if (subject.kind == Kind::shift) {
      bound_.positive_shift = bound_.positive_shift || (is_lower && number >= 0);
      return is_lower && number == 0;
    }
    Range& range = bound_.target_range;
    const std::vector<VariableId>& on = reading_.target.on;
    const bool is_inclusive =
        comparator == Comparator::less_equal || comparator == Comparator::greater_equal;
    if (subject.kind == Kind::element) {
      return is_inclusive && number == (is_lower ? range.lowest : range.highest);
    }
    if (subject.kind != Kind::source || members != on.size() ||
        std::ranges::count(on, subject.index) == 0) {
      return false;
    }
    range.lowest = is_lower ? std::max(range.lowest, number) : range.lowest;
    range.highest = is_lower ? range.highest : std::min(range.highest, number);
    return is_inclusive;
  }

  const Reading& reading_;
  const Function& function_;
  std::span<const Function> peers_;
  BoundRelation bound_;
  /// The variable whose new value is being converted.
  std::optional<VariableId> filling_;
  std::optional<Slot> slot_;
  bool is_users_ = false;
};

} // namespace

std::vector<VariableId> result_fields(const Signature& signature) {
  const std::vector<VariableId> outputs = signature.data_outputs();
  std::vector<VariableId> fields;
  std::ranges::copy_if(outputs, std::back_inserter(fields), [&](VariableId id) {
    return signature.variables[id].name.starts_with("return.");
  });
  if (fields.empty() && std::ranges::all_of(outputs, [&](VariableId id) {
        const Variable& output = signature.variables[id];
        return output.shape == Shape::scalar && output.name != "return";
      })) {
    fields = outputs;
  }
  return fields.size() > 1 ? fields : std::vector<VariableId>{};
}

const Function* peer_of(const Expression& call, std::span<const Function> peers) {
  const auto peer = std::ranges::find_if(
      peers, [&](const Function& candidate) { return has_name(candidate, call.name); });
  return call.kind == Kind::call && peer != peers.end() ? &*peer : nullptr;
}

bool calls_itself(const Expression& call, const Function& function) {
  // The log(2) in a relation of a function that is named log is a constant.
  return call.kind == Kind::call &&
         (call.name == "f" || (has_name(function, call.name) &&
                               (!is_constant(call) || find_math_function(call.name) == nullptr)));
}

BoundRelation translate(const Relation& relation, const Reading& reading, const Function& function,
                        std::span<const Function> peers) {
  return Binder(reading, function, peers).run(relation);
}

} // namespace metarel::relations
