#include "extractor/frontend/adapters/writer.h"

#include "core/text.h"
#include "extractor/frontend/unit/syntax.h"

namespace metarel::extractor {
namespace {

/// Whether names of the function's own would be taken for those of its object's.
bool has_namesakes(const Member& member, const Recipe& recipe) {
  Members makers = recipe.steps;
  if (recipe.feeder) {
    makers.push_back(*recipe.feeder);
  }
  return llvm::any_of(member.parameters(), [&](const clang::ParmVarDecl* own) {
    return owned_by(own->getType()) == recipe.host ||
           (!is_whole(own->getType()) && llvm::any_of(makers, [&](const Member& maker) {
             return !maker.is(*member.function) &&
                    llvm::any_of(maker.parameters(), [&](auto* other) {
                      return shown_name_of(*other) == shown_name_of(*own);
                    });
           }));
  });
}

/// What users call the output that a function gives: `mean` for `get_mean` or `stats_mean`.
std::string reading_name_of(const Member& member) {
  const llvm::StringRef name = plain_name_of(*member.function);
  return name.empty() ? "value" : (member.handle ? name.substr(name.find('_') + 1) : name).str();
}

} // namespace

bool AdapterWriter::write() {
  Member member{&subject_};
  const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&subject_);
  QualType type =
      method == nullptr ? QualType() : bare(script_.context.getRecordType(method->getParent()));
  for (const clang::ParmVarDecl* parameter : subject_.parameters()) {
    if (const QualType owned = owned_by(subject_, parameter->getFunctionScopeIndex());
        type.isNull() && recipes_.of(owned) != nullptr &&
        !recipes_.effects.of(subject_).indexed.contains(parameter->getFunctionScopeIndex()) &&
        (!script_.is_cpp() || bare(parameter->getType())->isPointerType() ||
         lets_write(parameter->getType()))) {
      type = owned;
      member.handle = parameter->getFunctionScopeIndex();
    }
  }
  if (const QualType made = owned_by(subject_, std::nullopt);
      recipes_.of(made) != nullptr && !recipes_.of(made)->steps.empty() &&
      recipes_.of(made)->steps[0].is(subject_)) {
    type = made;
  } else if (method != nullptr && method->isStatic()) {
    type = {};
  }
  const Recipe* recipe = type.isNull() ? nullptr : recipes_.of(type);
  if (member.is_constructor()) {
    if (!write_constructor(type)) {
      return false;
    }
  } else if (recipe != nullptr) {
    if (Recipes::releases(member)) {
      return false;
    }
    write_use(member, *recipe);
  } else {
    Object object;
    if (member.is_method() && is_plain(type)) {
      object = {script_.add({"this"}, script_.context.getLValueReferenceType(
                                          method->isConst() ? type.withConst() : type)),
                type};
      script_.is_needed = true;
    } else if (member.is_method() && recipes_.can_make(type)) {
      object = table_argument(type, "this", true, recipes_.changes(member),
                              recipes_.effects.of(subject_));
    } else if (member.is_method()) {
      return false;
    }
    const Site site{member, "", true};
    const std::string text = call(site, object, arguments_of(site));
    // A method may show a row or all of its numbers through a pointer. The first stands for them.
    const QualType result = subject_.getReturnType();
    const bool shows_items = member.is_method() && result->isPointerType() &&
                             is_number(object_of(result)) && !is_called(member, "end cend");
    give(shows_items ? '*' + text : text,
         shows_items ? object_of(result)
                     : (gives_result(member, nullptr) ? result : script_.context.VoidTy),
         "return");
  }
  // Reading may make further calls.
  while (!afterwards_.empty()) {
    for (const std::function<void()>& step : std::exchange(afterwards_, {})) {
      step();
    }
  }
  llvm::for_each(llvm::reverse(releases_), std::bind_front(&Script::line, &script_));
  return true;
}

bool AdapterWriter::write_constructor(QualType type) {
  const Recipe* recipe = recipes_.of(type);
  if (type->getAsCXXRecordDecl()->isAbstract() || (recipe != nullptr && recipe->host != type)) {
    return false;
  }
  script_.is_needed = true;
  const Site site{
      {&subject_}, "", true, recipe == nullptr ? !is_flat(type) : recipe->feeder.has_value()};
  if (recipe == nullptr) {
    give(script_.spell(type) + call(site, {}, arguments_of(site)), type, "return");
    return true;
  }
  const Object object = create(site, *recipe, "object");
  for (const Member& step : recipe->steps) {
    if (!step.creates() && !is_called(step, "set")) {
      set_up({step, "", false, site.takes_sizes}, object);
    }
  }
  observe(object, *recipe, "", true);
  return true;
}

void AdapterWriter::write_use(const Member& member, const Recipe& recipe) {
  const std::string name =
      member.handle ? shown_name_of(*subject_.getParamDecl(*member.handle)) : "this";
  const std::string prefix = has_namesakes(member, recipe) ? name + '.' : "";
  const bool is_step =
      llvm::any_of(recipe.steps, [&](const Member& step) { return step.is(subject_); });
  const bool configures =
      (is_step || Recipes::configures(member)) && !recipes_.feeds(member, recipe);
  const bool gives = gives_result(member, &recipe);
  // What a reset has missed shows only in the samples that follow it.
  const bool resets = !gives && recipe.feeder && member.parameters().empty() &&
                      is_called(member, "reset clear restart");
  const Site site{member, "", true, (configures || member.creates()) && recipe.feeder};
  if (member.creates()) {
    observe(create(site, recipe, name), recipe, "", true);
    return;
  }
  const Object object = make(recipe, name, prefix, &subject_);
  const bool generates =
      !recipe.feeder && gives && member.parameters().empty() && recipes_.changes(member);
  const std::size_t known = script_.adapter.parameters.size();
  if (recipes_.feeds(member, recipe) || generates) {
    feed(site, object, "return");
  } else if (configures && !gives && !resets) {
    set_up(site, object);
  } else {
    if (recipe.feeder) {
      feed({*recipe.feeder, resets ? Adapter::before_reset : prefix}, object, "");
    }
    give(call(site, object, arguments_of(site)),
         gives ? subject_.getReturnType() : script_.context.VoidTy, "return");
  }
  const bool has_output =
      !configures && llvm::any_of(llvm::drop_begin(script_.adapter.parameters, known),
                                  [](const Adapter::Parameter& one) {
                                    return one.passing != Passing::value && !one.is_const;
                                  });
  if (!gives && !has_output && recipes_.changes(member)) {
    observe(object, recipe, "", configures || resets);
  }
}

bool AdapterWriter::gives_result(const Member& member, const Recipe* recipe) {
  const QualType result = member.function->getReturnType();
  const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(member.function);
  const bool is_indirect = result->isReferenceType() || result->isPointerType();
  const auto is_result = [&](QualType type) {
    return is_indirect && owned_by(result) == owned_by(type);
  };
  // An operator such as `+=` returns what it has changed.
  const bool is_echo =
      (member.is_method() && !method->isConst() && is_result(method->getThisType())) ||
      llvm::any_of(member.function->parameters(), [&](const clang::ParmVarDecl* parameter) {
        return lets_write(parameter->getType()) && is_result(parameter->getType());
      });
  const bool is_status =
      recipe != nullptr && result->isIntegralOrEnumerationType() && recipes_.changes(member) &&
      (Recipes::configures(member) ||
       (recipes_.effects.of(*member.function).final_status && !recipe->getters.empty()));
  return !result->isVoidType() && !is_echo && !is_status;
}

std::string AdapterWriter::call(const Site& site, const Object& object,
                                std::vector<std::string> arguments) {
  if (!object.type.isNull() && recipes_.is_handle(object.type)) {
    script_.handles.insert(object.type->getAsTagDecl()->getCanonicalDecl());
  }
  return call_text(site.member, object, std::move(arguments), is_exact_ && site.member.is(subject_),
                   script_);
}

Object AdapterWriter::create(const Site& site, const Recipe& recipe, const std::string& wish) {
  script_.is_needed = script_.adapter.makes_calls = true;
  const Member& member = site.member;
  const std::vector<std::string> arguments = arguments_of(site);
  const QualType result = bare(member.function->getReturnType());
  Object object{script_.fresh(wish == "this" ? "object" : wish), recipe.host,
                member.handle || result->isPointerType()};
  if (member.is_constructor()) {
    script_.line(script_.spell(recipe.host, object.name) + call(site, object, arguments) + ';');
  } else if (member.handle) {
    script_.line(script_.spell(recipe.host) + "* " + object.name + " = 0;");
    script_.line(call(site, object, arguments) + ';');
  } else {
    script_.line(script_.spell(result, object.name) + " = " + call(site, object, arguments) + ';');
  }
  if (!member.is_constructor() && !object.is_pointer && result != recipe.host) {
    object = {object.name + ".get()", recipe.host, true};
  }
  if (object.is_pointer) {
    script_.line("if (!" + object.name + ") __builtin_abort();");
  }
  if (recipe.release) {
    releases_.push_back(call({*recipe.release}, object, {}) + ';');
  }
  return object;
}

void AdapterWriter::set_up(const Site& site, const Object& object) {
  const std::string text = call(site, object, arguments_of(site));
  const std::optional<std::int64_t> success =
      recipes_.effects.of(*site.member.function).final_status;
  script_.line(success ? "if ((long)" + text + " != " + std::to_string(*success) +
                             ") __builtin_abort();"
                       : text + ';');
}

Object AdapterWriter::make(const Recipe& recipe, const std::string& name, const std::string& prefix,
                           const clang::FunctionDecl* last) {
  script_.is_needed = script_.adapter.makes_calls = true;
  const auto site_of = [&](const Member& step) {
    return Site{step, prefix, false, recipe.feeder.has_value()};
  };
  Object object;
  if (!recipe.steps.empty() && recipe.steps[0].creates()) {
    object = create(site_of(recipe.steps[0]), recipe, name);
  } else {
    object = {script_.fresh(name), recipe.host};
    script_.line(script_.spell(recipe.host, object.name) + " = {};");
    if (recipe.release && is_called(*recipe.release, "cleanup deinit release dispose")) {
      releases_.push_back(call({*recipe.release}, object, {}) + ';');
    }
  }
  for (const clang::FieldDecl* field : recipe.settings) {
    const QualType type = bare(field->getType());
    const std::string place = object.access() + field->getNameAsString();
    const std::string own = prefix + field->getNameAsString();
    if (is_number(type)) {
      script_.line(
          place + " = " +
          script_.add({own, is_whole(type) && recipe.feeder ? Use::size : Use::data}, type) + ';');
    } else {
      Columns columns = recipes_.layouts.columns_of(type, true);
      add_columns(columns, own, {}, false, Use::data, false);
      tables_.assign(type, place, {columns});
    }
  }
  for (const Member& step : recipe.steps) {
    if (last != nullptr && step.is(*last)) {
      break;
    }
    if (!step.creates()) {
      set_up(site_of(step), object);
    }
  }
  return object;
}

void AdapterWriter::feed(const Site& site, const Object& object, const std::string& output) {
  const Member& member = site.member;
  const std::vector<const clang::ParmVarDecl*> parameters = member.parameters();
  const QualType result = !output.empty() && gives_result(member, recipes_.of(object.type))
                              ? bare(member.function->getReturnType())
                              : script_.context.VoidTy;
  const bool has_length =
      llvm::any_of(parameters, [](auto* one) { return is_whole(one->getType()); });
  const bool takes_block = llvm::any_of(parameters, [&](const clang::ParmVarDecl* parameter) {
    const QualType type = parameter->getType();
    const Effects& effects = recipes_.effects.of(*member.function);
    return recipes_.layouts.columns_of_list(object_of(type), true).empty() ||
           (bare(type)->isPointerType() && is_number(object_of(type)) &&
            (has_length || !lets_write(type))) ||
           effects.indexed.contains(parameter->getFunctionScopeIndex());
  });
  if (takes_block) {
    const std::string text = call(site, object, arguments_of(site));
    if (member.is(subject_)) {
      script_.line("if (" + script_.add({.name = "again", .use = Use::again, .item = "int"}) +
                   ") (void)" + text + ';');
    }
    give(text, result, output);
    return;
  }
  std::vector<Columns> samples(parameters.size());
  std::vector<std::string> arguments(parameters.size());
  for (const auto& [parameter, columns, argument] : llvm::zip(parameters, samples, arguments)) {
    const std::string name = site.prefix + shown_name_of(*parameter);
    if (is_option(parameter->getType())) {
      argument = script_.add({name}, parameter->getType());
    } else if (!lets_write(parameter->getType()) || !output.empty()) {
      columns = recipes_.layouts.columns_of_list(object_of(parameter->getType()), true);
      add_columns(columns, name, {}, lets_write(parameter->getType()), Use::data, true);
    } else {
      const std::string unread = script_.fresh(name);
      script_.line(script_.spell(object_of(parameter->getType()), unread) + " = {};");
      argument = Object{unread}.passed_as(parameter->getType());
    }
  }
  Columns results = recipes_.layouts.columns_of_list(result, false);
  add_columns(results, output, {}, true, Use::reading, true);
  const std::string first =
      site.prefix + (parameters.empty() ? "calls" : shown_name_of(*parameters[0]) + ".size");
  const std::string count = script_.add({.name = first, .use = Use::count, .item = "int"});
  script_.loop(count, [&](const std::string& index) {
    for (const auto& [parameter, columns, argument] : llvm::zip(parameters, samples, arguments)) {
      if (!columns.empty()) {
        argument = Object{tables_.build(object_of(parameter->getType()), "item",
                                        Cursor{columns}.at(index))}
                       .passed_as(parameter->getType());
      }
    }
    std::string value = call(site, object, arguments);
    if (results.empty()) {
      script_.line(value + ';');
      return;
    }
    if (!is_plain(result) || results.size() > 1) {
      const std::string text = std::exchange(value, script_.fresh("value"));
      script_.line(script_.spell(result, value) + " = " + text + ';');
    }
    tables_.copy_out(result, value, Cursor{results}.at(index));
  });
}

void AdapterWriter::observe(const Object& object, const Recipe& recipe, const std::string& prefix,
                            bool feeds) {
  const std::size_t known = script_.adapter.parameters.size();
  if (recipe.feeder && feeds) {
    feed({*recipe.feeder, "", true}, object, prefix + reading_name_of(*recipe.feeder));
  }
  for (const Member& getter : recipe.getters) {
    const bool is_whole_result = prefix == "return." && recipe.getters.size() == 1;
    give(call({getter}, object, {}), getter.function->getReturnType(),
         is_whole_result ? "return" : prefix + reading_name_of(getter));
  }
  if (!script_.adapter.result.empty() ||
      llvm::any_of(llvm::drop_begin(script_.adapter.parameters, known),
                   [](const Adapter::Parameter& one) {
                     return one.passing != Passing::value && !one.is_const;
                   })) {
    return;
  }
  if (recipe.query) {
    const Site site{*recipe.query, "", true};
    give(call(site, object, arguments_of(site)), recipe.query->function->getReturnType(),
         prefix + reading_name_of(*recipe.query));
    return;
  }
  for (const clang::FieldDecl* field : recipe.shown) {
    give(object.access() + field->getNameAsString(), field->getType(),
         prefix + field->getNameAsString());
  }
}

void AdapterWriter::give(const std::string& call, QualType type, const std::string& name) {
  type = bare(type);
  recipes_.index.complete(type);
  Columns columns = recipes_.layouts.columns_of(type, false);
  const Recipe* recipe = recipes_.of(owned_by(type));
  if (type->isVoidType()) {
    script_.line(call + ';');
  } else if (recipe != nullptr && name == "return" && (columns.empty() || recipe->feeder)) {
    script_.is_needed = true;
    const std::string made = script_.fresh("made");
    const bool is_smart = !type->isPointerType() && type != owned_by(type);
    script_.line((script_.is_cpp() ? "auto&& " + made : script_.spell(type, made)) + " = " + call +
                 ';');
    const Object object{is_smart ? made + ".get()" : made, owned_by(type), type != owned_by(type)};
    if (object.is_pointer) {
      script_.line("if (!" + object.name + ") __builtin_abort();");
    }
    observe(object, *recipe, "return.", false);
  } else if (name == "return" && (columns.empty() || is_plain(type))) {
    script_.adapter.result = script_.spell(type);
    script_.line(script_.spell(type, "result") + " = " + call + ';');
  } else {
    const Container* container = recipes_.layouts.container(type);
    const bool is_eigen = container != nullptr && container->is_eigen;
    const bool is_lazy = is_eigen && container->making == Container::Making::none;
    const bool is_single = columns.size() == 1 && columns[0].extents.empty();
    const std::string value = is_single ? call : script_.fresh("value");
    if (!is_single) {
      const std::string declared = is_eigen           ? "alignas(64) auto " + value
                                   : script_.is_cpp() ? "auto&& " + value
                                                      : script_.spell(type, value);
      script_.line(declared + " = " + (is_lazy ? '(' + call + ").eval()" : call) + ';');
    }
    add_columns(columns, name, {}, true, Use::reading, false);
    tables_.copy_out(type, value, {columns});
  }
}

} // namespace metarel::extractor
