#include "core/lists.h"
#include "core/text.h"
#include "extractor/frontend/adapters/writer.h"
#include "extractor/frontend/unit/syntax.h"

namespace metarel::extractor {
namespace {

constexpr std::string_view length_words = "n len length size count num";
constexpr std::string_view size_words =
    "n len length size count num taps order window bins capacity channels stages period depth";
/// Room for the longest arrays that are drawn, twice over.
constexpr const char* state_items = "1024";

/// The integer that sizes an array: one that is named so, the nearest first.
const clang::ParmVarDecl* length_beside(const clang::ParmVarDecl& array, const Member& member) {
  const auto rank = [&](const clang::ParmVarDecl* other) {
    const int distance = static_cast<int>(other->getFunctionScopeIndex()) -
                         static_cast<int>(array.getFunctionScopeIndex());
    return std::tuple(!is_whole(other->getType()), !has_word(other->getName(), length_words),
                      std::abs(distance), distance < 0);
  };
  const clang::ParmVarDecl* best = std::ranges::min(member.parameters(), {}, rank);
  return is_whole(best->getType()) ? best : nullptr;
}

bool starts_object(const Member& member) { return member.creates() || Recipes::configures(member); }

bool has_callback(const Member& member) {
  return llvm::any_of(member.parameters(), [](auto* one) { return is_callback(one->getType()); });
}

} // namespace

std::string shown_name_of(const clang::ParmVarDecl& parameter) {
  return parameter.getName().empty() ? "arg" + std::to_string(parameter.getFunctionScopeIndex() + 1)
                                     : parameter.getNameAsString();
}

std::vector<std::string> AdapterWriter::arguments_of(const Site& site) {
  const std::vector<const clang::ParmVarDecl*> parameters = site.member.parameters();
  CallbackWriter callbacks(script_);
  std::vector<std::string> arguments;
  for (const clang::ParmVarDecl* parameter : parameters) {
    const QualType type = parameter->getType();
    const std::string name = site.prefix + shown_name_of(*parameter);
    const bool is_context = type->isVoidPointerType() && has_callback(site.member);
    if (parameter->hasDefaultArg() && !is_context &&
        (!recipes_.can_make(type) || (is_option(type) && !site.member.is(subject_)))) {
      break;
    }
    arguments.push_back(is_callback(type) ? callbacks.pass(type, name)
                        : is_context      ? ""
                                          : argument(site, *parameter, name));
  }
  std::ranges::replace(arguments, std::string(),
                       callbacks.context().empty() ? "0" : callbacks.context());
  return arguments;
}

std::string AdapterWriter::argument(const Site& site, const clang::ParmVarDecl& parameter,
                                    const std::string& name) {
  const QualType type = parameter.getType();
  const QualType object = object_of(type);
  recipes_.index.complete(type);
  if (is_engine(object)) {
    // Seeding one takes longer than hundreds of draws, so it runs on from call to call.
    const Object engine{script_.fresh(name), object};
    script_.is_needed = script_.adapter.makes_calls = true;
    script_.line("static " + script_.spell(object, engine.name) + ';');
    // One that is passed by value would draw the same each time.
    if (!lets_write(type) && library_name_of(object) != "random_device") {
      script_.line(engine.name + ".seed(" + engine.name + "());");
    }
    return engine.passed_as(type);
  }
  if (starts_object(site.member) && site.takes_sizes && type->isPointerType() && lets_write(type) &&
      is_number(object) &&
      has_word(parameter.getName(),
               "state buf buffer history delay work mem memory storage scratch")) {
    const std::string state = script_.fresh(name);
    script_.line(script_.spell(object, state) + '[' + state_items + "] = {0};");
    return state;
  }
  if (std::string list = list_argument(site, parameter, name); !list.empty()) {
    return list;
  }
  const Effects& effects = recipes_.effects.of(*site.member.function);
  const unsigned index = parameter.getFunctionScopeIndex();
  if (std::string list = objects_argument(site, parameter, name); !list.empty()) {
    return list;
  }
  if (recipes_.of(object) != nullptr) {
    // One object cannot stand for an array of them.
    return effects.indexed.contains(index) ? script_.add({name}, type)
                                           : object_argument(site, parameter, name);
  }
  if (is_plain(type) || recipes_.layouts.columns_of(object, true).empty()) {
    return script_.add(use_of(site, parameter, name), type);
  }
  const Container* container = recipes_.layouts.container(object);
  const bool is_view = container != nullptr && container->writes_through;
  const bool is_written = site.is_watched && (lets_write(type) || is_view) &&
                          (!effects.is_known || effects.written_through.contains(index));
  const bool is_fresh = is_written && effects.replaced.contains(index) && container != nullptr &&
                        container->owner.isNull() && container->making < Container::Making::listed;
  return table_argument(object, name, !is_fresh, is_written, effects).passed_as(type);
}

std::string AdapterWriter::object_argument(const Site& site, const clang::ParmVarDecl& parameter,
                                           const std::string& name) {
  const Recipe& recipe = *recipes_.of(object_of(parameter.getType()));
  const Object object = make(recipe, name, name + '.');
  if (recipe.feeder) {
    feed({*recipe.feeder, name + '.'}, object, "");
  }
  if (site.is_watched && lets_write(parameter.getType()) &&
      recipes_.changes({site.member.function, parameter.getFunctionScopeIndex()})) {
    afterwards_.emplace_back([=, this, &recipe] { observe(object, recipe, name + '.', false); });
  }
  return object.passed_as(parameter.getType());
}

void AdapterWriter::add_columns(Columns& columns, const std::string& name, const Effects& effects,
                                bool is_written, Use use, bool is_counted) {
  // Where the function's text names some of the fields, the others need not be there.
  const auto names = [&](const Fields& fields, const Column& column) {
    return fields.contains(column.field) || column.field == nullptr ||
           llvm::none_of(columns,
                         [&](const Column& other) { return fields.contains(other.field); });
  };
  for (Column& column : columns) {
    column.is_written = is_written && names(effects.written, column);
    if (column.is_written || names(effects.mentioned, column)) {
      tables_.add_parameter(column, name, use, is_counted);
    }
  }
}

Object AdapterWriter::table_argument(QualType type, const std::string& name, bool is_read,
                                     bool is_written, const Effects& effects) {
  Columns columns = recipes_.layouts.columns_of(type, true);
  add_columns(columns, name, effects, is_written, is_read ? Use::data : Use::reading, false);
  const std::string wish = name == "this" ? "object" : name + "_object";
  const Object object{is_read ? tables_.build(type, wish, {columns}) : script_.fresh(wish), type};
  if (!is_read) {
    script_.line("alignas(64) " + script_.spell(type, object.name) + "{};");
  }
  afterwards_.emplace_back([=, this] { tables_.copy_out(type, object.name, {columns}); });
  return object;
}

std::string AdapterWriter::identifier_of(const Site& site, const clang::ParmVarDecl& length) {
  const auto given = std::ranges::find(
      script_.adapter.parameters, site.prefix + shown_name_of(length), &Adapter::Parameter::name);
  std::string& known = lengths_[&length];
  if (known.empty()) {
    known = given != script_.adapter.parameters.end() ? given->identifier
                                                      : script_.fresh(shown_name_of(length));
  }
  return known;
}

std::string AdapterWriter::objects_argument(const Site& site, const clang::ParmVarDecl& parameter,
                                            const std::string& name) {
  const QualType given = object_of(parameter.getType());
  const bool is_vector = library_name_of(given) == "vector";
  const QualType item = is_vector ? bare(template_arguments_of(given).front().getAsType()) : given;
  const Recipe* recipe = recipes_.of(item);
  const bool is_indexed = recipes_.effects.of(*site.member.function)
                              .indexed.contains(parameter.getFunctionScopeIndex());
  const clang::ParmVarDecl* length = is_indexed ? length_beside(parameter, site.member) : nullptr;
  if (recipe == nullptr || recipe->host != item || recipe->steps.empty() ||
      !recipe->steps[0].is_constructor() || recipe->feeder || (!is_vector && length == nullptr)) {
    return "";
  }
  const std::vector<const clang::ParmVarDecl*> parts = recipe->steps[0].parameters();
  std::vector<Columns> samples = mapped(parts, [&](const clang::ParmVarDecl* part) {
    return recipes_.layouts.columns_of_list(bare(part->getType()), true);
  });
  if (samples.empty() || llvm::any_of(samples, std::mem_fn(&Columns::empty))) {
    return "";
  }
  script_.is_needed = script_.adapter.makes_calls = true;
  for (const auto& [part, columns] : llvm::zip(parts, samples)) {
    add_columns(columns, name + '.' + shown_name_of(*part), {}, false, Use::data, true);
  }
  const std::string count =
      is_vector ? script_.add({.name = name + ".size", .use = Use::count, .item = "int"})
                : "(int)" + identifier_of(site, *length);
  const Object items{script_.fresh(name), given};
  script_.line("std::vector<" + script_.spell(item) + "> " + items.name + ';');
  script_.loop(count, [&](const std::string& at) {
    std::vector<std::string> arguments;
    for (const auto& [part, columns] : llvm::zip(parts, samples)) {
      arguments.push_back(tables_.build(bare(part->getType()), "part", Cursor{columns}.at(at)));
    }
    script_.line(items.name + ".push_back(" + script_.spell(item) +
                 call({recipe->steps[0]}, {}, arguments) + ");");
  });
  return is_vector ? items.passed_as(parameter.getType()) : items.name + ".data()";
}

std::string AdapterWriter::list_argument(const Site& site, const clang::ParmVarDecl& parameter,
                                         const std::string& name) {
  const QualType item = object_of(parameter.getType());
  const Effects& effects = recipes_.effects.of(*site.member.function);
  const unsigned index = parameter.getFunctionScopeIndex();
  if (!parameter.getType()->isPointerType() || !effects.indexed.contains(index) ||
      (is_plain(item) && block_in(item))) {
    return "";
  }
  const clang::ParmVarDecl* length = length_beside(parameter, site.member);
  Columns columns = recipes_.layouts.columns_of_list(item, true);
  if (length == nullptr || columns.empty()) {
    return "";
  }
  const std::string count = identifier_of(site, *length);
  add_columns(columns, name, effects, site.is_watched && effects.written_through.contains(index),
              Use::data, true);
  const std::string items = script_.fresh(name + "_items");
  const std::string type = script_.spell(item);
  script_.line(filled(script_.is_cpp() ? "std::vector<$0> $1($2);"
                                       : "$0* $1 = ($0*)__builtin_calloc($2, sizeof($0));",
                      {type, items, count}));
  script_.loop("(int)" + count, [&](const std::string& at) {
    tables_.assign(item, items + '[' + at + ']', Cursor{columns}.at(at));
  });
  if (llvm::any_of(columns, std::mem_fn(&Column::is_written))) {
    afterwards_.emplace_back([=, this] {
      script_.loop("(int)" + count, [&](const std::string& at) {
        tables_.copy_out(item, items + '[' + at + ']', Cursor{columns}.at(at));
      });
    });
  }
  if (!script_.is_cpp()) {
    releases_.push_back("__builtin_free(" + items + ");");
  }
  return script_.is_cpp() ? items + ".data()" : items;
}

Adapter::Parameter AdapterWriter::use_of(const Site& site, const clang::ParmVarDecl& parameter,
                                         const std::string& name) {
  const QualType type = bare(parameter.getType());
  const llvm::StringRef own = parameter.getName();
  if (const auto known = lengths_.find(&parameter); known != lengths_.end()) {
    return {.name = name, .identifier = known->second};
  }
  if (has_callback(site.member) && type->isRealFloatingType() &&
      has_word(own, "tol tolerance eps epsilon epsabs epsrel xtol ftol atol rtol accuracy acc xacc "
                    "precision")) {
    return {name, Use::tolerance};
  }
  if (!is_whole(type)) {
    const bool is_setting = starts_object(site.member) && lets_write(parameter.getType()) &&
                            !site.is_watched &&
                            !recipes_.effects.of(*site.member.function).is_known;
    return {name, is_setting ? Use::setting : Use::data};
  }
  if (has_callback(site.member)) {
    return {name, has_word(own, "max maxit maxiter iter iters iterations limit") &&
                          !has_word(own, "depth level levels")
                      ? Use::iterations
                      : Use::size};
  }
  if (site.takes_sizes ||
      ((site.member.is_constructor() || !site.member.is(subject_)) && has_word(own, size_words))) {
    return {name, Use::size};
  }
  return site.member.is(subject_) && site.member.is_method() ? index_of(parameter, name)
                                                             : Adapter::Parameter{name};
}

Adapter::Parameter AdapterWriter::index_of(const clang::ParmVarDecl& parameter,
                                           const std::string& name) {
  const auto& method = llvm::cast<clang::CXXMethodDecl>(subject_);
  const QualType owner = bare(script_.context.getRecordType(method.getParent()));
  const Container* container = recipes_.layouts.container(owner);
  const unsigned position = parameter.getFunctionScopeIndex();
  const bool is_accessor =
      llvm::is_contained({clang::OO_Subscript, clang::OO_Call}, method.getOverloadedOperator()) ||
      is_in_list(plain_name_of(method), "at get coeff");
  if (container == nullptr) {
    const std::optional<Block> whole = is_plain(owner) ? block_in(owner) : std::nullopt;
    const std::optional<Block> item = block_in(method.getReturnType());
    return whole && item && is_accessor && method.getNumParams() == 1
               ? Adapter::Parameter{name, Use::index, whole->count / item->count}
               : Adapter::Parameter{name};
  }
  const bool is_column =
      has_word(parameter.getName(), "j c col column") || (is_accessor && position == 1);
  if (!is_accessor && !is_column && !has_word(parameter.getName(), "i r row index idx axis")) {
    return {name};
  }
  const bool is_second = is_column && container->sides.size() == 2;
  const unsigned count = container->sides[is_second ? 1 : 0].count;
  // Where the items are vectors, a name does not say which way it counts.
  const std::size_t across = is_accessor ? 1 : block_in(container->item).value_or(Block{}).count;
  return {name, count > 0 ? Use::index : (is_second ? Use::column : Use::row),
          across > 1 ? std::min<std::size_t>(count, across) : count};
}

} // namespace metarel::extractor
