#include "laws/proposals/settings.h"

#include "core/lists.h"
#include "laws/proposals/instance.h"

#include <algorithm>

namespace metarel::laws {
namespace {

/// Adds it, unless an earlier premise or the domain says as much. Returns whether it did.
bool narrow(std::vector<Premise>& premises, const Premise& premise, const Signature& signature) {
  const Domain& domain = signature.variables[premise.variable].domain;
  Range range = overlap(domain.allowed, domain.preferred);
  Form form = domain.form;
  for (const Premise& known : premises) {
    range = known.variable == premise.variable ? overlap(range, known.range) : range;
    form = known.variable == premise.variable ? std::max(form, known.form) : form;
  }
  const Range both = overlap(range, premise.range);
  if (form != Form::any || (premise.form == Form::any ? both == range || both.lowest > both.highest
                                                      : range.is_bounded())) {
    return false;
  }
  premises.push_back(premise);
  return true;
}

} // namespace

Law Setting::applied_to(Law law) const {
  // The law gives the input a form or a value of its own.
  const auto is_fixed = [&](VariableId id) {
    const auto is_it = [id](const Term& term) { return term == Term::input(id); };
    const auto is_replaced = [id](const Step& step) {
      return step.calls_peer() ||
             (step.argument_for(id) != nullptr && !uses(*step.argument_for(id), Term::Kind::drawn));
    };
    return (std::ranges::all_of(law.steps, is_replaced) && !any_argument(law, is_it)) ||
           std::ranges::any_of(law.premises, [id](const Premise& own) {
             return own.variable == id &&
                    (own.range.lowest == own.range.highest || own.form != Form::any);
           });
  };
  for (const Claim& condition : given) {
    const auto meets_fixed = [&](const Term& term) {
      return term.kind == Term::Kind::input && is_fixed(term.variable);
    };
    if (!any_term(condition.left, meets_fixed) && !any_term(condition.right, meets_fixed)) {
      intern(law.given, condition);
    }
  }
  std::vector<Premise> added = premises;
  std::erase_if(added, [&](const Premise& premise) { return is_fixed(premise.variable); });
  append(law.premises, added);
  return law;
}

Settings::Settings(const Templates& templates, const Function& function)
    : signature_(function.signature) {
  const Name name(function.name);
  const Group outputs = signature_.data_outputs();
  Words words = name.scope;
  append(words, name.own);
  Group related;
  for (const Template& from : templates.assumptions) {
    if (outputs.empty() || (from.has(Note::named) && !from.names.match(words))) {
      continue;
    }
    for (const Assignment& inputs : assignments_of(from, signature_)) {
      // The first assumption about an input stands.
      if (std::ranges::count(related, inputs.front().front()) > 0) {
        continue;
      }
      related.push_back(inputs.front().front());
      const Law law =
          instance_of(from, {function, nullptr, inputs, outputs}, templates.lexicon)->law;
      for (const Premise& premise : law.premises) {
        narrow(named_.premises, premise, signature_);
      }
      append(named_.given, law.given);
    }
  }
}

std::vector<Setting> Settings::for_law(const Template& from, const Law& law) const {
  std::vector<Setting> settings(1);
  if (!named_.premises.empty() || !named_.given.empty()) {
    settings.emplace_back(named_).is_named = true;
  }
  const auto add = [&](bool is_innocent, const auto& premise_for) {
    Setting setting = named_;
    setting.is_innocent = is_innocent;
    bool is_new = false;
    for (VariableId id = 0; id < signature_.variables.size(); ++id) {
      const Variable& variable = signature_.variables[id];
      if (const std::optional<Premise> premise =
              variable.is_read() ? premise_for(id, variable) : std::nullopt) {
        is_new = narrow(setting.premises, *premise, signature_) || is_new;
      }
    }
    if (is_new) {
      settings.push_back(setting);
    }
  };
  const auto within = [&](Range range) {
    return [=](VariableId id, const Variable& variable) {
      return variable.role == Role::data && is_floating(variable.type)
                 ? std::optional(Premise{id, range})
                 : std::nullopt;
    };
  };
  const auto formed = [&](VariableId id, const Variable& variable) {
    const bool turns = is_of(Sort::square, variable) && is_of(Sort::rotation, variable);
    return turns || is_of(Sort::vec3, variable) || is_of(Sort::vec4, variable)
               ? std::optional(Premise{id, {}, turns ? Form::rotation : Form::unit})
               : std::nullopt;
  };
  const auto in_first_mode = [&](VariableId id, const Variable& variable) {
    const std::vector<Number>& choices = variable.domain.choices;
    return variable.role == Role::mode && choices.size() > 1 &&
                   std::ranges::count(law.target.on, id) == 0
               ? std::optional(Premise{id, {choices.front(), choices.front()}})
               : std::nullopt;
  };
  if (from.has(Note::forms)) {
    add(true, formed);
  }
  if (from.has(Note::positive)) {
    add(from.has(Note::excused), within({.lowest = two_to(-4)}));
  }
  if (from.has(Note::small)) {
    add(from.has(Note::excused), within({two_to(-4), 1}));
  }
  add(true, in_first_mode);
  return settings;
}

} // namespace metarel::laws
