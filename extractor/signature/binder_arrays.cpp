#include "extractor/signature/binder.h"
#include "extractor/signature/name_hints.h"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>

namespace metarel::extractor::signature {
namespace {

bool is_seen(const Access& access) { return access.width > 0; }

} // namespace

int Binder::declared_count_of(const Site& site) const {
  constexpr unsigned largest = 4096;
  const unsigned count =
      site.depth > 0 || is_result() ? 0 : draft_.prototype.parameters[parameter_].declared_count;
  // Old code writes `[1]` for any size.
  return count > 1 && count <= largest ? static_cast<int>(count) : 0;
}

bool Binder::is_single(const Site& site, RegionId region, std::size_t size) {
  const ParameterOverride* stated = draft_.override_of(site.name);
  if (site.type.is_reference() || site.name == "this") {
    return true;
  }
  if (declared_count_of(site) > 0 || (stated != nullptr && (stated->length || stated->rows ||
                                                            stated->columns || stated->stride))) {
    return false;
  }
  const Accesses accesses = draft_.accesses_of(region);
  const bool is_record = site.type.element().is(SourceType::Kind::record);
  // An index into a struct's own array moves by less than the struct.
  const auto stays_inside = [&](const Access& access) {
    const double end = access.offset.constant() + static_cast<double>(access.width);
    if (access.offset.is_constant() || !is_record) {
      return access.offset.is_constant() && end <= static_cast<double>(size);
    }
    return llvm::all_of(access.offset.terms(), [&](const Polynomial::Term& term) {
      const Symbol& symbol = draft_.trace.symbols[term.factors[0]];
      const bool is_bytes = term.coefficient == 1 && term.degree() == 1 && is_seen(access);
      return std::abs(term.coefficient) < static_cast<double>(size) &&
             (!is_bytes || !site.type.element().block() || symbol.kind == Symbol::Kind::input);
    });
  };
  return (is_record || !accesses.empty()) && llvm::all_of(accesses, stays_inside);
}

std::optional<VariableId> Binder::begin_of_range(const Site& site, RegionId end) {
  const Accesses own = draft_.accesses_of(end);
  const bool is_bare = llvm::none_of(own, is_seen);
  const bool goes_forward = llvm::any_of(own, [&](const Access& access) {
    return !access.is_uncertain &&
           llvm::any_of(access.offset.terms(), [&](const Polynomial::Term& term) {
             return term.coefficient > 0 &&
                    (term.degree() == 0 || draft_.trace.is(term.factors[0], Symbol::Kind::trip));
           });
  });
  for (const VariableId id : llvm::reverse(draft_.ids())) {
    const Slot& slot = draft_.slots[id];
    if (goes_forward || slot.declared_count > 0 || slot.item != site.type.element().size() ||
        draft_[id].implicit ||
        draft_.trace.regions[slot.place.region].kind != Region::Kind::pointee ||
        slot.holder != Slot::Holder::pointer) {
      continue;
    }
    for (const Meeting& meeting : draft_.trace.meetings) {
      if (std::minmax(meeting.first, meeting.second) == std::minmax(slot.place.region, end) &&
          (meeting.is_measured || own.empty() || (is_bare && suggests(site.name, Hint::end)))) {
        return id;
      }
    }
  }
  return std::nullopt;
}

Binding Binder::bind_pointer(const Site& site) {
  using enum SourceType::Kind;
  const RegionId region = draft_.trace.pointee_at(site.place);
  const SourceType item = site.type.element().flattened();
  const bool is_block = item.block().has_value();
  if (const auto begin = is_block ? begin_of_range(site, region) : std::nullopt) {
    const SymbolId size = draft_.trace.add({.kind = Symbol::Kind::input, .place = site.place});
    const VariableId length = add_length({draft_[*begin].name}, "size", size);
    Slot& slot = draft_.slots[*begin];
    draft_.range_ends[region] = slot.place.region;
    draft_.bounds.define(draft_.trace.regions[region].address,
                         Polynomial::of(draft_.trace.regions[slot.place.region].address) +
                             Polynomial::of(size) * static_cast<double>(slot.item));
    slot.holder = Slot::Holder::container;
    slot.own_rows = length;
    slot.usage = usage_of(draft_.accesses_of(slot.place.region), draft_.trace, draft_.bounds);
    draft_[*begin].direction = direction_of(slot);
    return binding_for(site, Binding::Kind::buffer_end, *begin);
  }
  const bool is_met = llvm::any_of(draft_.trace.meetings, [&](const Meeting& meeting) {
    return meeting.is_measured && (meeting.first == region || meeting.second == region);
  });
  const bool is_unused = draft_.accesses_of(region).empty() && !is_met;
  if (is_unused && !site.type.is_reference() && site.name != "this" &&
      draft_.prototype.machine_arguments && draft_.override_of(site.name) == nullptr &&
      (!site.record.empty() || item.is_character() ||
       (!is_block && !item.is(record) && !item.is(vector)))) {
    if (item.is(number) && !item.is_character() &&
        !llvm::all_of(draft_.accesses_of(site.place.region), is_seen)) {
      return refuse(site, "array of unknown length",
                    "is used only by code whose source is not among the inputs.",
                    fmt::format(R"(direction = "{}", length = "16")",
                                site.type.is_const() ? "in" : "in_out"));
    }
    return binding_for(site, Binding::Kind::zero);
  }
  if (item.is(nothing)) {
    return bind_untyped(site, region);
  }
  if (item.is(pointer) && item.element().block()) {
    return bind_rows(site, region, item);
  }
  if (item.has_hidden_fields() && site.name != "this") {
    return refuse_object(site);
  }
  const bool is_one = !is_met && is_single(site, region, item.size());
  if (is_block && (!is_one || (!site.type.is_reference() && !item.is(record)))) {
    Binding binding = binding_for(site, Binding::Kind::buffer,
                                  add_array(site, Slot::Holder::pointer, region, item));
    if (is_one && item.is(number)) {
      draft_[binding.variable].shape = Shape::scalar;
      draft_.slots[binding.variable].symbol = draft_.trace.input_at({region});
    }
    binding.type = site.type.element().size() == 0 ? item.spelling() + "*" : binding.type;
    return binding;
  }
  if (item.is(record) && !is_one) {
    return refuse(
        site, "array of structs",
        "is an array of mixed structs, which needs its source and a parameter for its length.");
  }
  if (item.is(opaque) && site.name == "this") {
    // It is never called, so the fields alone will do.
    Binding binding = binding_for(site, Binding::Kind::pointer);
    binding.parts.push_back(bind_record({site.name, item, {region}, "", true, 1}));
    return binding;
  }
  if (item.is(function) || item.is(opaque)) {
    return refuse(site, item.is(function) ? "function parameter" : "unsupported type",
                  item.is(function) ? "is a function, which metarel cannot make up."
                                    : "leads to an object that metarel cannot build.",
                  site.type.is_reference() ? "" : "null = true");
  }
  Binding pointee = bind({site.name, item, {region}, site.record, true, site.depth + 1});
  if (pointee.kind == Binding::Kind::number) {
    return binding_for(site, Binding::Kind::buffer, pointee.variable);
  }
  Binding binding = binding_for(site, Binding::Kind::pointer);
  binding.parts.push_back(std::move(pointee));
  return binding;
}

Binding Binder::bind_returned_pointer(const Site& site) {
  const SourceType item = site.type.element();
  std::vector<Polynomial> addresses = draft_.final_values_at(site.place);
  std::erase(addresses, 0);
  if (site.type.is(SourceType::Kind::pointer) && !site.type.is_reference() && item.block() &&
      !item.is_character() && !addresses.empty() && llvm::all_equal(addresses)) {
    const Symbol& address = draft_.trace.symbols[addresses[0].as_symbol()];
    const Region& region = draft_.trace.regions[address.place.region];
    if (address.kind == Symbol::Kind::address && region.kind == Region::Kind::storage &&
        region.bytes) {
      return binding_for(site, Binding::Kind::buffer,
                         add_array(site, Slot::Holder::pointer, address.place.region, item));
    }
  }
  // A pointer into an argument that is written says nothing that the argument does not.
  if (std::ranges::any_of(draft_.signature.variables, &Variable::is_written)) {
    return binding_for(site, Binding::Kind::zero);
  }
  if (site.type.is_reference() && item.block()) {
    Binding binding = binding_for(site, Binding::Kind::pointer);
    binding.parts.push_back(
        bind({site.name, item, site.place, site.record, false, site.depth + 1}));
    return binding;
  }
  return refuse(site, "returns a pointer", "is an address, and nothing says what lies behind it.");
}

std::string Binder::likely_length() const {
  for (const Parameter& parameter : draft_.prototype.parameters) {
    if (parameter.type.is(SourceType::Kind::number) && suggests(parameter.name, Hint::length)) {
      return parameter.name;
    }
  }
  return "16";
}

Binding Binder::bind_untyped(const Site& site, RegionId region) {
  const ParameterOverride* stated = draft_.override_of(site.name);
  const Accesses accesses = draft_.accesses_of(region);
  std::optional<NumberType> type = accesses.empty() ? std::nullopt : accesses[0].type;
  if (llvm::any_of(accesses, [&](const Access& access) { return access.type != type; })) {
    type.reset();
  }
  type = stated != nullptr && stated->type ? stated->type : type;
  if (!type) {
    return refuse(site, "void pointer", "does not say what it points to.",
                  fmt::format(R"(type = "double", length = "{}")", likely_length()));
  }
  Slot slot = slot_for(site, Slot::Holder::pointer, {region}, site.type.element());
  slot.item = size_of(*type);
  slot.usage = usage_of(accesses, draft_.trace, draft_.bounds);
  const Shape shape = is_single(site, region, slot.item) ? Shape::scalar : Shape::array;
  return binding_for(site, Binding::Kind::buffer,
                     draft_.add({site.name, *type, shape, direction_of(slot)}, slot));
}

VariableId Binder::add_array(const Site& site, Slot::Holder holder, RegionId region,
                             const SourceType& item) {
  const SourceType::Block block = *item.block();
  Slot slot = slot_for(site, holder, {region}, item);
  slot.is_const = slot.is_const || (site.type.is(SourceType::Kind::vector) && !site.is_shared);
  slot.numbers = block.count;
  slot.has_rows = item.is(SourceType::Kind::array);
  slot.is_text = item.is_character();
  if (holder == Slot::Holder::pointer && site.depth == 0 && !is_result()) {
    slot.declared_count = declared_count_of(site);
    slot.declared_length = draft_.prototype.parameters[parameter_].declared_length;
  }
  slot.usage = usage_of(holder == Slot::Holder::rows ? draft_.accesses_below(region)
                                                     : draft_.accesses_of(region),
                        draft_.trace, draft_.bounds);

  Variable variable{site.name, block.type, Shape::array, direction_of(slot)};
  // An output that is begun before it is read is read only as far as it has been filled.
  if (variable.is_written() && slot.usage.starts_with_write && suggests(site.name, Hint::output)) {
    variable.direction = Direction::out;
  }
  variable.columns = Extent::fixed(static_cast<int>(block.count));
  return draft_.add(std::move(variable), std::move(slot));
}

VariableId Binder::add_length(const Site& site, const char* suffix, SymbolId symbol) {
  return draft_.add({.name = site.name + "." + suffix,
                     .type = NumberType::uint64,
                     .role = Role::length,
                     .implicit = true},
                    {.symbol = symbol, .parameter = parameter_, .is_dropped = is_result()});
}

Binding Binder::bind_container(const Site& site) {
  const bool is_vector = site.type.is(SourceType::Kind::vector);
  const SourceType item = site.type.element();
  const RegionId region = draft_.trace.pointee_at(site.place);
  if (is_vector && item.is(SourceType::Kind::vector) &&
      item.element().is(SourceType::Kind::number)) {
    return bind_rows(site, region, item);
  }
  if (item.has_hidden_fields() && !is_result()) {
    return refuse_object(site);
  }
  if (!item.block()) {
    return refuse(site, "unsupported type", "holds items that are not numbers of one type.");
  }
  if (!is_vector && is_result()) {
    return bind_returned_pointer(site);
  }
  const VariableId id = add_array(site, Slot::Holder::container, region, item);
  if (!is_vector && site.type.count() > 0) {
    draft_[id].rows = Extent::fixed(static_cast<int>(site.type.count()));
    draft_.slots[id].holder = Slot::Holder::value;
    return binding_for(site, Binding::Kind::buffer, id);
  }
  const Place size = site.place + Trace::size_offset;
  const VariableId length = add_length(site, "size", draft_.trace.input_at(size));
  draft_.slots[id].own_rows = length;
  draft_.slots[id].size_place = size;
  draft_[id].sized_by_callee =
      is_result() || (draft_.trace.regions[region].is_resized && !draft_[id].is_read());
  draft_.slots[length].is_dropped = draft_[id].sized_by_callee;
  return binding_for(site, is_vector ? Binding::Kind::vector : Binding::Kind::span, id);
}

Binding Binder::bind_rows(const Site& site, RegionId rows, const SourceType& row) {
  const bool is_nested = row.is(SourceType::Kind::vector);
  const Usage outer = usage_of(draft_.accesses_of(rows), draft_.trace, draft_.bounds);
  if (!is_nested &&
      (!row.element().is(SourceType::Kind::number) || (outer.is_written && !outer.is_read))) {
    return refuse(site, "pointer to a pointer", "is not the rows of a matrix of numbers.");
  }
  const VariableId id = add_array(site, Slot::Holder::rows, rows, row.element());
  draft_[id].shape = Shape::matrix;
  Slot& slot = draft_.slots[id];
  const bool is_resized = draft_.trace.regions[rows].is_resized;
  if (outer.is_written || outer.escapes) {
    slot.usage.is_written = true;
    slot.usage.is_read = slot.usage.is_read || (!is_resized && outer.is_read) || outer.escapes;
    draft_[id].direction = direction_of(slot);
  }
  if (!is_nested) {
    return binding_for(site, Binding::Kind::row_pointers, id);
  }
  slot.size_place = site.place + Trace::size_offset;
  draft_[id].sized_by_callee = is_result() || (is_resized && !draft_[id].is_read());
  // Every row has the size of the first.
  const SymbolId columns = draft_.trace.input_at(Place{rows} + Trace::size_offset);
  for (SymbolId other = 1; other < draft_.trace.symbols.size(); ++other) {
    const Symbol& symbol = draft_.trace.symbols[other];
    if (other != columns && symbol.place.region == rows &&
        (symbol.kind == Symbol::Kind::element || symbol.kind == Symbol::Kind::input)) {
      draft_.bounds.define(other, Polynomial::of(columns));
    }
  }
  const VariableId height = add_length(site, "rows", draft_.trace.input_at(*slot.size_place));
  const VariableId width = add_length(site, "columns", columns);
  draft_.slots[id].own_rows = height;
  draft_.slots[id].own_columns = width;
  draft_.slots[height].is_dropped = draft_.slots[width].is_dropped = draft_[id].sized_by_callee;
  return binding_for(site, Binding::Kind::nested_vector, id);
}

} // namespace metarel::extractor::signature
