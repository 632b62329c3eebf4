#include "core/error.h"
#include "core/lists.h"
#include "core/text.h"
#include "extractor/signature/draft.h"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace metarel::extractor::signature {
namespace {

bool has_zero_binding(const std::vector<Binding>& bindings, const std::string& prefix,
                      const std::string& name) {
  return llvm::any_of(bindings, [&](const Binding& binding) {
    const std::string own = prefix + binding.name;
    return (own == name && binding.kind == Binding::Kind::zero) ||
           has_zero_binding(binding.parts,
                            binding.kind == Binding::Kind::pointer ? prefix : own + ".", name);
  });
}

/// Applies what is stated about one variable.
class Overrider {
public:
  Overrider(Draft& draft, const ParameterOverride& stated, const std::string& function)
      : draft_(draft), stated_(stated), function_(function) {}

  void apply() {
    // A null pointer, or one that is still refused, has no variable.
    if (has_zero_binding(draft_.signature.parameters, "", stated_.name)) {
      return;
    }
    const VariableId id = named(stated_.name);
    Variable& variable = draft_[id];
    if (stated_.type && *stated_.type != variable.type) {
      fail(fmt::format("its type is {}; `type` is only for a void pointer.",
                       name_of(variable.type)));
    }
    if (stated_.direction) {
      set_direction(id);
    }
    if (stated_.role) {
      check_role(variable);
      variable.role = *stated_.role;
    }
    set_extents(id);
    set_domain(variable);
    set_kind(variable);
  }

private:
  [[noreturn]] void fail(const std::string& why) const {
    throw UserError(
        fmt::format("{}: `{}` of {}: {}", stated_.origin, stated_.name, function_, why));
  }

  [[nodiscard]] VariableId named(const std::string& name) const {
    if (const auto id = draft_.signature.find(name)) {
      return *id;
    }
    const auto names = mapped(draft_.signature.variables, &Variable::name);
    fail(fmt::format("there is no `{}` among {}.{}", name, fmt::join(names, ", "),
                     suggestion(name, names)));
  }

  VariableId integer_named(const std::string& name, Role role) {
    const VariableId id = named(name);
    if (!draft_.is_integer_input(id)) {
      fail(fmt::format("`{}` is not an integer that the function is given.", name));
    }
    if (!draft_.slots[id].is_stated && (role != Role::length || draft_[id].role != Role::window ||
                                        draft_[named(stated_.name)].is_read())) {
      draft_[id].domain.choices.clear();
      draft_[id].role = role;
      draft_[id].limit.reset();
    }
    return id;
  }

  void check_role(const Variable& variable) const {
    const Role role = *stated_.role;
    if (role == Role::data || role == Role::scratch || (role == Role::mode && variable.is_read())) {
      if (role == Role::mode && stated_.values.empty() && variable.domain.choices.empty()) {
        fail("a mode needs its values, such as `values = [0, 1]`.");
      }
    } else if (is_floating(variable.type) ||
               (variable.shape != Shape::scalar && role != Role::position && role != Role::seed)) {
      fail("only a single integer can have this role.");
    } else if (role == Role::status ? !variable.is_written()
                                    : role != Role::length && !variable.is_read()) {
      fail(role == Role::status ? "a status must be an output."
                                : "only an input can have this role.");
    } else if ((role == Role::position || role == Role::window) && !variable.limit) {
      fail("no length bounds it. State a `range` or `values` instead.");
    }
  }

  void set_direction(VariableId id) {
    const bool is_result = draft_.slots[id].parameter == draft_.prototype.parameters.size();
    const bool is_copy =
        draft_.trace.regions[draft_.slots[id].place.region].kind == Region::Kind::parameter;
    if (is_result ? stated_.direction != Direction::out
                  : is_copy && stated_.direction != Direction::in) {
      fail(is_result ? "a result is always an output."
                     : "it is passed by value, so it is always an input.");
    }
    draft_[id].direction = *stated_.direction;
  }

  void set_extents(VariableId id) {
    if (!stated_.length && !stated_.rows && !stated_.columns && !stated_.stride) {
      return;
    }
    Variable& variable = draft_[id];
    const Slot& slot = draft_.slots[id];
    if (slot.holder == Slot::Holder::value) {
      fail("its type already gives its size.");
    }
    if (stated_.length && (stated_.rows || slot.holder == Slot::Holder::rows)) {
      fail("an array has a `length`, and a matrix has `rows` and `columns`.");
    }
    if (stated_.length) {
      const auto numbers = static_cast<int>(slot.numbers);
      variable.shape = Shape::array;
      variable.columns = Extent::fixed(slot.is_interleaved ? 1 : numbers);
      variable.rows = parse(*stated_.length);
      if (variable.stride && draft_[*variable.stride].role != Role::stride) {
        variable.stride.reset();
      }
    }
    if (stated_.rows || stated_.columns) {
      variable.shape = stated_.length ? Shape::array : Shape::matrix;
      variable.rows = stated_.rows ? parse(*stated_.rows) : variable.rows;
      variable.columns = stated_.columns ? parse(*stated_.columns) : variable.columns;
    }
    if (stated_.stride) {
      if (slot.holder != Slot::Holder::pointer) {
        fail("only a plain pointer can have a stride.");
      }
      variable.stride =
          integer_named(*stated_.stride,
                        variable.shape == Shape::matrix ? Role::leading_dimension : Role::stride);
    }
    variable.extents_stated = stated_.length || stated_.rows || stated_.columns;
  }

  void set_domain(Variable& variable) const {
    if (stated_.range) {
      if (stated_.range->lowest > stated_.range->highest) {
        fail("its range must have the lower end first.");
      }
      variable.domain.allowed = *stated_.range;
      variable.domain.preferred = {};
      std::erase_if(variable.domain.choices,
                    [&](Number value) { return !stated_.range->contains(value); });
    }
    for (const Number value : stated_.values) {
      if (!is_floating(variable.type) && round_to(variable.type, value) != value) {
        fail(fmt::format("{} is not a value of {}.", to_text(value), name_of(variable.type)));
      }
    }
    if (!stated_.values.empty()) {
      variable.domain.choices.clear();
      for (const Number value : stated_.values) {
        variable.domain.choices.push_back(round_to(variable.type, value));
      }
      if (variable.role == Role::data && !stated_.role && stated_.values.size() > 1 &&
          variable.shape == Shape::scalar) {
        variable.role = Role::mode;
      }
    }
    if (stated_.order) {
      if (variable.shape == Shape::scalar && stated_.order != Order::any) {
        fail("only an array can be sorted.");
      }
      variable.domain.order = *stated_.order;
    }
  }

  void set_kind(Variable& variable) const {
    if (stated_.layout && stated_.layout != variable.layout) {
      fail("only a pointer with an integer for its size can count from 1 or be packed.");
    }
    if (stated_.fraction_bits &&
        (is_floating(variable.type) || *stated_.fraction_bits > digits_of(variable.type) + 1)) {
      fail(fmt::format(
          "{} cannot have {} `fraction_bits`. State them for an integer that is wide enough.",
          name_of(variable.type), *stated_.fraction_bits));
    }
    const Form form = stated_.form.value_or(Form::any);
    if (form != Form::any && (variable.shape == Shape::scalar || !is_floating(variable.type))) {
      fail("only an array or a matrix of floating numbers can be of this kind.");
    }
    const bool is_fixed = variable.rows.is_fixed() && variable.columns.is_fixed();
    const double side = std::sqrt(variable.rows.constant * variable.columns.constant);
    if (form > Form::weights &&
        (is_fixed ? side != std::floor(side) : variable.shape != Shape::matrix)) {
      fail("only a square matrix can be of this kind. State its `rows` and `columns`.");
    }
    variable.domain.form = form == Form::any ? variable.domain.form : form;
  }

  /// `n`, `2*n - 1`, `n + m`, `n/2 + 1` or `(n + 1)/2`.
  Extent parse(const std::string& text) {
    llvm::StringRef rest = text;
    const auto refuse = [&] {
      fail(fmt::format(
          "cannot read the size \"{}\". Write a sum of parameters and integers, such as "
          "\"n - 1\", \"2*n\" or \"(n + 1)/2\".",
          text));
    };
    const auto takes = [&](llvm::StringRef sign) {
      return (rest = rest.ltrim()).consume_front(sign);
    };
    const auto number = [&] {
      constexpr unsigned largest = 1'000'000;
      unsigned value = 0;
      rest = rest.ltrim();
      if (rest.consumeInteger(10, value) || value > largest) {
        refuse();
      }
      return static_cast<int>(value);
    };
    Extent extent{{}, 0, 1};
    bool is_open = takes("(");
    for (int sign = takes("-") ? -1 : 1, terms = 0; sign != 0; ++terms) {
      add_term(rest, sign * extent.divisor, extent, number);
      const bool closes = is_open && takes(")");
      is_open = is_open && !closes;
      if (!is_open && (closes || terms == 0) && extent.divisor == 1 && takes("/")) {
        extent.divisor = number();
      }
      if (extent.divisor == 0 || extent.divisor > 1000 || terms > 16) {
        refuse();
      }
      sign = takes("+") ? 1 : -static_cast<int>(takes("-"));
    }
    if (is_open || !rest.trim().empty()) {
      refuse();
    }
    return extent;
  }

  void add_term(llvm::StringRef& rest, int factor, Extent& extent,
                llvm::function_ref<int()> number) {
    std::optional<VariableId> variable;
    std::int64_t product = factor;
    do {
      rest = rest.ltrim();
      const llvm::StringRef name = rest.take_while([](char letter) {
        return llvm::isAlnum(letter) || letter == '_' || letter == '.' || !llvm::isASCII(letter);
      });
      if (name.empty() || llvm::isDigit(name[0])) {
        product = std::clamp<std::int64_t>(product * number(), -10'000'000, 10'000'000);
      } else if (variable) {
        fail("a size cannot multiply two parameters. State `rows` and `columns` instead.");
      } else {
        variable = integer_named(name.str(), Role::length);
        rest = rest.drop_front(name.size());
      }
    } while ((rest = rest.ltrim()).consume_front("*"));
    if (variable) {
      extent.terms.push_back({*variable, static_cast<int>(product)});
    } else {
      extent.constant += static_cast<int>(product);
    }
  }

  Draft& draft_;
  const ParameterOverride& stated_;
  const std::string& function_;
};

} // namespace

void apply_stated_roles(Draft& draft) {
  for (const ParameterOverride& stated : draft.overrides.parameters) {
    if (const auto id = draft.signature.find(stated.name)) {
      draft[*id].role = stated.role.value_or(draft[*id].role);
      draft[*id].direction = stated.direction.value_or(draft[*id].direction);
      draft.slots[*id].is_stated = draft.slots[*id].is_stated || stated.role;
    }
  }
}

void apply_overrides(Draft& draft, const std::string& function) {
  for (const ParameterOverride& stated : draft.overrides.parameters) {
    Overrider(draft, stated, function).apply();
  }
  draft.signature.tolerance = draft.overrides.tolerance.value_or(0);
}

} // namespace metarel::extractor::signature
