#include "laws/proposals/instance.h"

#include "core/lists.h"
#include "core/ranges.h"
#include "laws/binding/binder.h"
#include "laws/proposals/partner.h"

#include <algorithm>
#include <numbers>

namespace metarel::laws {
namespace {

/// One term for each variable that a formula stands for.
using Members = std::vector<Term>;

/// A larger array gets only its first, middle and last places tried.
constexpr std::size_t most_places = 16;

class Instantiation {
public:
  Instantiation(const Template& from, const Casting& casting, const Lexicon& lexicon)
      : from_(from), casting_(casting), lexicon_(lexicon), own_(casting.subject.signature) {
    std::ranges::for_each(casting.inputs, [&](const Group& group) { append(taken_, group); });
  }

  std::optional<Instance> run() {
    const Relation& relation = from_.relation;
    law_.id = relation.id;
    law_.is_proposed = true;
    law_.is_generic = from_.has(Note::generic);
    law_.target = {taken_.empty() ? own_.data_inputs() : taken_, casting_.outputs.front()};
    std::ranges::sort(law_.target.on);
    law_.claim.right = whole(relation.claim.right);
    law_.claim.left = whole(relation.claim.left);
    law_.claim.comparator = relation.claim.comparator;
    law_.margin = whole(relation.margin);
    add_forms();
    std::ranges::for_each(relation.given, [this](const Comparison& one) { add_condition(one); });
    if (law_.claim.comparator == Comparator::not_equal) {
      add_places();
    }
    const auto left = known_size(law_.claim.left);
    const auto right = known_size(law_.claim.right);
    if (!fits_ || (left && right && left != right && !from_.regresses())) {
      return std::nullopt;
    }
    return Instance{std::move(law_), is_guess_ || (partner_ && partner_->is_guess)};
  }

private:
  [[nodiscard]] const Signature& signature_of(FunctionId function) const {
    return function == 0 ? own_ : casting_.kin->signature;
  }

  /// Zero where it varies.
  [[nodiscard]] std::optional<std::size_t> known_size(const Term& term) const {
    switch (term.kind) {
    case Term::Kind::input:
      return size_of(own_.variables[term.variable]);
    case Term::Kind::result:
      return size_of(signature_of(law_.steps[term.index].function).variables[term.variable]);
    case Term::Kind::drawn:
      return law_.draws[term.index].kind == Draw::Kind::other
                 ? size_of(own_.variables[law_.draws[term.index].like])
                 : 1;
    default:
      break;
    }
    if (term.is(Operator::concat)) {
      return 0;
    }
    const bool keeps_size = term.is(Operator::add) || term.is(Operator::subtract);
    return keeps_size ? known_size(term.operands.front()) : std::nullopt;
  }

  Term whole(const Expression& written) { return as_one_struct(convert(written, false)); }

  /// Within the argument of a call, an operation works on each member by itself.
  Members convert(const Expression& written, bool is_argument) {
    if (written.kind == Expression::Kind::number) {
      return {Term::of(written.number)};
    }
    if (written.kind == Expression::Kind::name) {
      return resolve(written.name);
    }
    if (written.name == "f" || written.name == "g") {
      return written.name == "f" ? call_own(written) : call_kin(written);
    }
    const auto operands = mapped(written.operands, [&](const Expression& operand) {
      return is_argument ? convert(operand, true) : Members{whole(operand)};
    });
    if (written.kind == Expression::Kind::call) {
      return mapped(operands, [](const Members& one) { return one.front(); });
    }
    Members members;
    for (std::size_t at = 0; at < std::ranges::max(operands, {}, &Members::size).size(); ++at) {
      members.push_back(Term::of(written.operation, mapped(operands, [at](const Members& all) {
                                   return all[std::min(at, all.size() - 1)];
                                 })));
    }
    return members;
  }

  Term drawn(Draw draw) {
    draw.name = draw.kind == Draw::Kind::place ? "i" : usual_name(draw, {casting_.inputs[0]}, own_);
    return Term::drawn(intern(law_.draws, std::move(draw)));
  }

  Members resolve(const std::string& name) {
    const auto slot = std::ranges::find(from_.inputs, name, &Slot::name);
    if (slot != from_.inputs.end()) {
      return mapped(casting_.inputs[static_cast<std::size_t>(slot - from_.inputs.begin())],
                    Term::input);
    }
    if (name == "z" || name == "v") {
      return mapped(casting_.inputs.front(), [&](VariableId like) {
        return drawn({.kind = name == "z" ? Draw::Kind::other : Draw::Kind::item, .like = like});
      });
    }
    if (name == "c" || name == "k" || name == "i") {
      return {drawn({name == "c"   ? Draw::Kind::shift
                     : name == "k" ? Draw::Kind::scale
                                   : Draw::Kind::place})};
    }
    const Variable& output = own_.variables[law_.target.of];
    if (name == "h") {
      return {Term::of(two_to(output.type < NumberType::float64 ? -8 : -12), name)};
    }
    return {name == "pi"    ? Term::of(std::numbers::pi_v<Number>, name)
            : name == "one" ? Term::of(two_to(output.encoding.fraction_bits))
            : name == "b"   ? Term::of(casting_.branch_point)
                            : Term::of(0, name)};
  }

  void fill(Step& step, const Group& group, Members members) {
    if (group.size() == 1) {
      members = {as_one_struct(std::move(members))};
    }
    for (std::size_t at = 0; at < group.size(); ++at) {
      const Variable& variable = signature_of(step.function).variables[group[at]];
      Term value = members[std::min(at, members.size() - 1)];
      if (value.kind == Term::Kind::number && variable.shape != Shape::scalar) {
        const Term zeros = Term::of(Operator::multiply, {Term::of(0), Term::input(group[at])});
        value = value == Term::of(0) ? zeros : Term::of(Operator::add, {zeros, value});
      } else if (members.size() < group.size() && value.kind != Term::Kind::number) {
        fits_ = fits_ && known_size(value) == group.size();
        is_guess_ = true;
        value = Term::of(Operator::pick, {value, Term::of(static_cast<Number>(at))});
      }
      fits_ = fits_ && known_size(value).value_or(size_of(variable)) == size_of(variable) &&
              (members.size() == 1 || members.size() == group.size());
      if (step.calls_peer() || value != Term::input(group[at])) {
        step.arguments.push_back({group[at], std::move(value)});
      }
    }
  }

  Members results_of(Step step, const Group& outputs) {
    std::ranges::sort(step.arguments, {}, &Step::Argument::variable);
    const std::size_t index = intern(law_.steps, std::move(step));
    return mapped(outputs, [index](VariableId id) { return Term::result(index, id); });
  }

  Members call_own(const Expression& call) {
    Step step;
    for (std::size_t place = 0; place < call.operands.size(); ++place) {
      fill(step, casting_.inputs[place], convert(call.operands[place], true));
    }
    return results_of(std::move(step), casting_.outputs);
  }

  Members call_kin(const Expression& call) {
    const Signature& peer = casting_.kin->signature;
    std::vector<Members> arguments =
        mapped(call.operands, [&](const Expression& operand) { return convert(operand, true); });
    std::erase(arguments, Members{});
    const auto sizes_of = [&](const Members& members) {
      return mapped(members, [&](const Term& member) { return known_size(member); });
    };
    if (!partner_ && fits_) {
      partner_ = partner_for(own_, taken_, peer, mapped(arguments, sizes_of), lexicon_);
      law_.peers = {{casting_.kin->name, casting_.kin->symbol, casting_.kin->location.file}};
      append(law_.premises, partner_ ? partner_->premises : std::vector<Premise>{});
    }
    // An inverse gives what the function takes, and any other kin what it gives.
    Group outputs = peer.data_outputs();
    if (from_.roles.front() != "inverse") {
      const std::optional<VariableId> output = counterpart(law_.target.of, own_, peer);
      outputs = output ? Group{*output} : Group{};
    }
    if (!partner_ || outputs.empty()) {
      fits_ = false;
      return {Term::of(0)};
    }
    Step step{1, partner_->rest};
    for (std::size_t place = 0; place < arguments.size(); ++place) {
      fill(step, partner_->arguments[place], std::move(arguments[place]));
    }
    return results_of(std::move(step), outputs);
  }

  void add_forms() {
    for (std::size_t place = 0; place < from_.inputs.size(); ++place) {
      const Slot& slot = from_.inputs[place];
      if (slot.is(Sort::unit) || slot.is(Sort::rotation)) {
        law_.premises.push_back({casting_.inputs[place].front(),
                                 {},
                                 slot.is(Sort::unit) ? Form::unit : Form::rotation});
      }
    }
  }

  /// A plain bound on an input also becomes the way that it is drawn.
  void add_condition(const Comparison& written) {
    Claim condition{whole(written.left), written.comparator, whole(written.right)};
    const bool flipped = condition.right.kind == Term::Kind::input;
    const Term& subject = flipped ? condition.right : condition.left;
    const Term& limit = flipped ? condition.left : condition.right;
    const Comparator comparator = condition.comparator;
    const bool is_negative = limit.is(Operator::negate);
    const Term& size = is_negative ? limit.operands.front() : limit;
    const bool is_below = comparator == Comparator::less || comparator == Comparator::less_equal;
    if (subject.kind == Term::Kind::input && size.kind == Term::Kind::number &&
        comparator > Comparator::not_equal) {
      Range range;
      (is_below == flipped ? range.lowest : range.highest) = size.number * (is_negative ? -1 : 1);
      law_.premises.push_back({subject.variable, range});
      if (comparator == Comparator::less_equal || comparator == Comparator::greater_equal) {
        return;
      }
    }
    if (subject.kind != Term::Kind::number) {
      law_.given.push_back(std::move(condition));
    }
  }

  void add_places() {
    const std::size_t size = size_of(own_.variables[taken_.front()]);
    if (!law_.has_draw(Draw::Kind::place)) {
      law_.places = {0};
    } else if (size == 0 || size > most_places) {
      law_.places = {0, 2, -1};
    }
    while (law_.has_draw(Draw::Kind::place) && size <= most_places && law_.places.size() < size) {
      law_.places.push_back(static_cast<int>(law_.places.size()));
    }
  }

  const Template& from_;
  const Casting& casting_;
  const Lexicon& lexicon_;
  const Signature& own_;
  Group taken_;
  Law law_;
  std::optional<Partner> partner_;
  bool fits_ = true;
  bool is_guess_ = false;
};

} // namespace

std::optional<Instance> instance_of(const Template& from, const Casting& casting,
                                    const Lexicon& lexicon) {
  return Instantiation(from, casting, lexicon).run();
}

} // namespace metarel::laws
