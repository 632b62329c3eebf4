#include "extractor/signature/draft.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace metarel::extractor::signature {
namespace {

using Numbering = std::vector<std::optional<VariableId>>;

void renumber(Extent& extent, const Numbering& numbers) {
  std::vector<Extent::Term> terms;
  for (const Extent::Term& term : extent.terms) {
    if (const auto id = numbers[term.variable]) {
      const auto same = std::ranges::find(terms, *id, &Extent::Term::variable);
      (same == terms.end() ? terms.emplace_back(Extent::Term{*id, 0}) : *same).factor +=
          term.factor;
    }
  }
  std::erase_if(terms, [](const Extent::Term& term) { return term.factor == 0; });
  std::ranges::sort(terms, {}, &Extent::Term::variable);
  extent.terms = std::move(terms);
}

void renumber(Binding& binding, const Numbering& numbers) {
  using enum Binding::Kind;
  for (Binding& part : binding.parts) {
    renumber(part, numbers);
  }
  if (binding.kind != zero && binding.kind != record && binding.kind != pointer) {
    binding.kind = numbers[binding.variable] ? binding.kind : zero;
    binding.variable = numbers[binding.variable].value_or(0);
  }
}

/// What a value may be, with its choices taken apart.
void add_alternatives(const Polynomial& value, Draft& draft, std::vector<Polynomial>& found,
                      int depth = 0) {
  constexpr int deepest_choice = 6;
  constexpr std::size_t most_alternatives = 64;
  const Symbols symbols = value.symbols();
  const auto* choice =
      llvm::find_if(symbols, [&](SymbolId id) { return draft.trace.is(id, Symbol::Kind::choice); });
  if (choice == symbols.end() || depth == deepest_choice || found.size() > most_alternatives) {
    found.push_back(value);
    return;
  }
  for (const Polynomial& operand : draft.trace.symbols[*choice].operands) {
    add_alternatives(value.with(*choice, draft.bounds.normal(operand)), draft, found, depth + 1);
  }
}

} // namespace

Draft::Draft(const llvm::Function& function, Prototype declared, const SignatureOverrides& stated)
    : prototype(std::move(declared)), overrides(stated), trace(trace_of(function, prototype)),
      bounds(trace) {
  for (std::size_t index = 0; index < trace.accesses.size(); ++index) {
    accesses_[trace.accesses[index].region].push_back(index);
  }
}

VariableId Draft::add(Variable variable, Slot slot) {
  signature.variables.push_back(std::move(variable));
  slots.push_back(std::move(slot));
  return slots.size() - 1;
}

std::optional<VariableId> Draft::variable_of(SymbolId symbol) const {
  const auto found = std::ranges::find(slots, symbol, &Slot::symbol);
  if (symbol == 0 || found == slots.end()) {
    return std::nullopt;
  }
  return static_cast<VariableId>(found - slots.begin());
}

const ParameterOverride* Draft::override_of(const std::string& name) const {
  const auto all = llvm::reverse(overrides.parameters);
  const auto found = llvm::find_if(all, [&](const auto& stated) { return stated.name == name; });
  return found == all.end() ? nullptr : &*found;
}

bool Draft::is_integer_input(VariableId id) const {
  const Variable& variable = (*this)[id];
  return variable.shape == Shape::scalar && variable.is_read() && !is_floating(variable.type) &&
         slots[id].symbol != 0 && !slots[id].is_dropped;
}

bool Draft::is_free_integer(VariableId id) const {
  return is_integer_input(id) && (*this)[id].role == Role::data && !slots[id].is_stated;
}

bool Draft::has_data_input_besides(llvm::ArrayRef<VariableId> excluded) const {
  return llvm::any_of(signature.data_inputs(), [&](VariableId id) {
    return !slots[id].is_dropped && !llvm::is_contained(excluded, id);
  });
}

Accesses Draft::accesses_of(RegionId region) {
  std::vector<std::size_t> indices = accesses_[region];
  for (const auto& [end, begin] : range_ends) {
    if (begin == region) {
      llvm::append_range(indices, accesses_[end]);
      std::ranges::sort(indices);
    }
  }
  const auto address_of = [&](RegionId id) { return Polynomial::of(trace.regions[id].address); };
  Accesses found;
  for (const std::size_t index : indices) {
    Access& access = found.emplace_back(trace.accesses[index]);
    access.offset = bounds.normal(access.offset + address_of(access.region) - address_of(region));
  }
  return found;
}

Accesses Draft::accesses_below(RegionId region) {
  Accesses found;
  for (const Access& access : trace.accesses) {
    if (llvm::any_of(trace.pointees, [&](const auto& link) {
          return link.first.region == region && link.second == access.region;
        })) {
      found.push_back(access);
      found.back().offset = bounds.normal(access.offset);
    }
  }
  return found;
}

std::vector<Polynomial> Draft::final_values_at(Place place) {
  std::vector<Polynomial> values;
  if (const auto found = trace.final_values.find(place); found != trace.final_values.end()) {
    add_alternatives(bounds.normal(found->second), *this, values);
  }
  return values;
}

VariableId Draft::leader_of(VariableId id) const {
  while (slots[id].same_as) {
    id = *slots[id].same_as;
  }
  return id;
}

void Draft::unify(VariableId first, VariableId second) {
  const auto rank = [&](VariableId id) { return std::pair((*this)[id].implicit, id); };
  first = leader_of(first);
  second = leader_of(second);
  const auto is_free = [&](VariableId id) {
    const std::size_t index = slots[id].parameter;
    // The number of an object's samples depends on nothing else.
    return !slots[id].is_dropped && (index == prototype.parameters.size() ||
                                     prototype.parameters[index].use != Adapter::Use::count);
  };
  if (first != second && is_free(first) && is_free(second)) {
    (*this)[first].role = (*this)[second].role = Role::length;
    if (rank(second) < rank(first)) {
      std::swap(first, second);
    }
    slots[second].same_as = first;
  }
}

Signature Draft::finish() const {
  Signature made = signature;
  made.variables.clear();
  Numbering numbers(slots.size());
  auto order = llvm::to_vector(ids());
  std::ranges::stable_sort(order, {}, [&](VariableId id) { return slots[id].parameter; });
  for (const VariableId id : order) {
    if (!slots[id].is_dropped && !slots[id].same_as) {
      numbers[id] = made.variables.size();
      made.variables.push_back((*this)[id]);
    }
  }
  for (const VariableId id : ids()) {
    numbers[id] = numbers[leader_of(id)];
  }
  for (Variable& variable : made.variables) {
    renumber(variable.rows, numbers);
    renumber(variable.columns, numbers);
    for (auto* link : {&variable.stride, &variable.written_length, &variable.limit}) {
      *link = *link ? numbers[**link] : std::nullopt;
    }
  }
  for (Binding& binding : made.parameters) {
    renumber(binding, numbers);
  }
  if (made.result) {
    renumber(*made.result, numbers);
  }
  made.orderings.clear();
  for (const auto& [lower, upper] : signature.orderings) {
    if (numbers[lower] && numbers[upper] && numbers[lower] != numbers[upper] &&
        !llvm::is_contained(made.orderings, Ordering{*numbers[lower], *numbers[upper]})) {
      made.orderings.push_back({*numbers[lower], *numbers[upper]});
    }
  }
  return made;
}

} // namespace metarel::extractor::signature
