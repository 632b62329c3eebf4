#include "extractor/signature/binder.h"

#include "core/text.h"
#include "extractor/signature/name_hints.h"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>

namespace metarel::extractor::signature {
namespace {

constexpr int deepest_nesting = 8;
constexpr std::size_t most_variables = 256;
constexpr std::size_t largest_value = 65'536;

/// The rows of a matrix, also of one that is a struct's only member. Zero for anything else.
std::size_t rows_in(const SourceType& type) {
  if (type.is(SourceType::Kind::record)) {
    const std::vector<Field> fields = type.fields();
    const std::size_t rows = fields.size() == 1 ? rows_in(fields[0].type) : 0;
    // `struct Matrix3 { double entries[9]; }`
    const std::size_t count = fields.size() == 1 && fields[0].type.is(SourceType::Kind::array)
                                  ? fields[0].type.count()
                                  : 0;
    const auto side = static_cast<std::size_t>(std::sqrt(count));
    const std::string name = type.bare_spelling();
    const bool is_square =
        side > 1 && side * side == count && has_word(name.substr(0, name.find('<')), "mat matrix");
    return rows == 0 && is_square ? side : rows;
  }
  return type.is(SourceType::Kind::array) && !type.element().is(SourceType::Kind::number)
             ? type.count()
             : 0;
}

} // namespace

void bind_parameters(Draft& draft) { Binder(draft).bind_all(); }

void Binder::bind_all() {
  for (const Parameter& parameter : draft_.prototype.parameters) {
    draft_.signature.parameters.push_back(
        bind({parameter.name, parameter.type, {static_cast<RegionId>(parameter_)}}));
    ++parameter_;
  }
  if (!draft_.prototype.result.is(SourceType::Kind::nothing)) {
    draft_.signature.result =
        bind({"return", draft_.prototype.result, {static_cast<RegionId>(parameter_)}});
  }
  // What is read from an array at a constant index has looked like a parameter so far.
  for (const auto& [place, symbol] : draft_.trace.inputs) {
    if (!draft_.variable_of(symbol)) {
      draft_.trace.symbols[symbol].kind = Symbol::Kind::element;
    }
  }
}

Binding Binder::binding_for(const Site& site, Binding::Kind kind, VariableId variable) {
  return {kind,
          site.name.substr(site.name.rfind('.') + 1),
          site.type.spelling(),
          site.type.size(),
          0,
          variable};
}

Slot Binder::slot_for(const Site& site, Slot::Holder holder, Place place,
                      const SourceType& item) const {
  return {.holder = holder,
          .place = place,
          .item = item.size(),
          .parameter = parameter_,
          .record = site.record,
          .is_const = item.is_const()};
}

Direction Binder::direction_of(const Slot& slot) const {
  if (is_result()) {
    return Direction::out;
  }
  if (slot.is_const || (!slot.usage.is_written && !slot.usage.escapes)) {
    return Direction::in;
  }
  return slot.usage.is_read || slot.usage.escapes ? Direction::in_out : Direction::out;
}

// Of what is only handed to code that cannot be seen, a struct's integers describe it, and a
// floating value is the result for the other parameters.
Direction Binder::direction_of_value(const Site& site, const Slot& slot) const {
  const Direction direction = direction_of(slot);
  if (direction != Direction::in_out || !slot.usage.escapes) {
    return direction;
  }
  if (!is_floating(site.type.block()->type)) {
    return !site.record.empty() && !slot.usage.is_written ? Direction::in : direction;
  }
  const bool has_input = llvm::any_of(draft_.prototype.parameters, [](const Parameter& parameter) {
    return parameter.type.is(SourceType::Kind::pointer) ? parameter.type.element().is_const()
                                                        : parameter.type.block().has_value();
  });
  return has_input && !slot.usage.is_read && site.type.is(SourceType::Kind::number) ? Direction::out
                                                                                    : direction;
}

Binding Binder::refuse(const Site& site, std::string cause, const std::string& why,
                       const std::string& setting) {
  const bool is_bare = site.name.find('.') == std::string::npos;
  draft_.problems.push_back(
      {std::move(cause),
       fmt::format("{} (`{}`) {}", site.name == "return" ? "The result" : "`" + site.name + "`",
                   site.type.spelling(), why),
       setting.empty()
           ? ""
           : fmt::format("{0}{1}{0} = {{ {2} }}", is_bare ? "" : "\"", site.name, setting)});
  return binding_for(site, Binding::Kind::zero);
}

Binding Binder::refuse_object(const Site& site) {
  Binding binding = refuse(site, "object that cannot be made",
                           "is or holds an object that only its own functions may set up.");
  draft_.problems.back().is_object = true;
  return binding;
}

Binding Binder::bind(const Site& site) {
  using enum SourceType::Kind;
  if (const ParameterOverride* stated = draft_.override_of(site.name);
      stated != nullptr && stated->null) {
    return binding_for(site, Binding::Kind::zero);
  }
  if (site.depth > deepest_nesting || draft_.slots.size() > most_variables ||
      site.type.size() > largest_value * sizeof(double)) {
    return refuse(site, "struct too large", "has too many parts to fill in.");
  }
  if (!is_result() && !site.name.starts_with("this") && site.type.has_hidden_fields() &&
      draft_.prototype.parameters[parameter_].use != Adapter::Use::reading) {
    return refuse_object(site);
  }
  if (const auto block = site.type.block(); block && is_one_value(site)) {
    return bind_value(site, *block);
  }
  switch (site.type.kind()) {
  case pointer:
    return is_result() ? bind_returned_pointer(site) : bind_pointer(site);
  case vector:
  case span:
    return bind_container(site);
  case record:
    return bind_record(site);
  case function:
    return refuse(site, "function parameter", "is a function, which metarel cannot make up.");
  default:
    if (!site.record.empty() && site.is_shared &&
        touching(draft_.accesses_of(site.place.region), site.place.offset, site.type.size())
            .empty()) {
      return binding_for(site, Binding::Kind::zero);
    }
    return refuse(site, "unsupported type", "is not made of numbers, arrays or vectors.");
  }
}

// A point is one array, but the fields of a result, such as a mean and a variance, are judged
// apart.
bool Binder::is_one_value(const Site& site) {
  if (!site.type.is(SourceType::Kind::record)) {
    return true;
  }
  const std::vector<Field> fields = site.type.fields();
  if (llvm::any_of(fields, [&](const Field& field) {
        return draft_.override_of(site.name + "." + field.name) != nullptr;
      })) {
    return false;
  }
  const std::string type = site.type.bare_spelling();
  const auto is_coordinate = [](const Field& field) {
    return field.name.size() <= 4 && suggests(field.name, Hint::coordinate);
  };
  if (fields.size() == 1 || llvm::is_contained(input_types_, type)) {
    return fields.size() > 1 || !fields[0].type.is(SourceType::Kind::number);
  }
  const Accesses accesses = draft_.accesses_of(site.place.region);
  const auto usage = [&](std::size_t offset, std::size_t size) {
    return usage_of(touching(accesses, (site.place + offset).offset, size), draft_.trace,
                    draft_.bounds);
  };
  const bool is_input = !is_result() && (!site.is_shared || !usage(0, site.type.size()).is_written);
  // Integers that size or index something have roles of their own.
  const bool has_index = llvm::any_of(fields, [&](const Field& field) {
    const auto input = draft_.trace.inputs.find(site.place + field.offset);
    return input != draft_.trace.inputs.end() && !draft_.trace.symbols[input->second].is_floating &&
           llvm::any_of(draft_.trace.accesses, [&](const Access& access) {
             return llvm::is_contained(
                 draft_.bounds.sources_of(draft_.bounds.normal(access.offset)), input->second);
           });
  });
  const bool is_one = !has_index && llvm::all_of(fields, [&](const Field& field) {
    return is_coordinate(field) || (is_input && field.type.size() == fields[0].type.size());
  });
  if (is_one && !is_result()) {
    input_types_.push_back(type);
  }
  return is_one;
}

Binding Binder::bind_value(const Site& site, const SourceType::Block& block) {
  const bool is_number = site.type.is(SourceType::Kind::number);
  Slot slot = slot_for(site, Slot::Holder::value, site.place, site.type);
  slot.is_const = slot.is_const || !site.is_shared;
  slot.usage =
      usage_of(touching(draft_.accesses_of(site.place.region), site.place.offset, slot.item),
               draft_.trace, draft_.bounds);
  Variable variable{
      .name = site.name, .type = block.type, .direction = direction_of_value(site, slot)};
  if (is_number) {
    slot.symbol = is_result() ? 0 : draft_.trace.input_at(site.place);
    variable.domain.choices = variable.is_read() ? site.type.choices() : std::vector<Number>{};
    variable.role = variable.domain.choices.empty() ? Role::data : Role::mode;
  } else {
    const std::size_t rows = rows_in(site.type);
    variable.shape = rows == 0 ? Shape::array : Shape::matrix;
    variable.rows = Extent::fixed(static_cast<int>(rows == 0 ? block.count : rows));
    variable.columns = Extent::fixed(static_cast<int>(rows == 0 ? 1 : block.count / rows));
  }
  return binding_for(site, is_number ? Binding::Kind::number : Binding::Kind::elements,
                     draft_.add(std::move(variable), std::move(slot)));
}

Binding Binder::bind_record(const Site& site) {
  Binding whole = binding_for(site, Binding::Kind::record);
  for (const Field& field : site.type.fields()) {
    whole.parts.push_back(bind({site.name + "." + field.name, field.type, site.place + field.offset,
                                site.name, site.is_shared, site.depth + 1}));
    whole.parts.back().offset = field.offset;
  }
  whole.kind = whole.parts.empty() ? Binding::Kind::zero : whole.kind;
  return whole;
}

} // namespace metarel::extractor::signature
