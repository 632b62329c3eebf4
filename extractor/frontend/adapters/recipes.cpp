#include "extractor/frontend/adapters/recipes.h"

#include "core/lists.h"
#include "core/text.h"
#include "extractor/frontend/adapters/callbacks.h"
#include "extractor/frontend/adapters/eigen.h"
#include "extractor/frontend/unit/syntax.h"

namespace metarel::extractor {
namespace {

constexpr std::string_view creating = "new create alloc make init open construct build from";
constexpr std::string_view starting =
    "init initialize initialise setup create configure prepare design fit build begin start";
constexpr std::string_view clearing = "reset clear";
constexpr std::string_view freeing = "free destroy delete del release cleanup close deinit dispose";
constexpr std::string_view feeding = "update put sample step process filter "
                                     "tick apply run compute calculate next consume input";

constexpr std::string_view summing = "add push insert accumulate feed observe record append";

constexpr std::size_t most_steps = 8;
constexpr std::size_t most_getters = 6;

bool takes_reals(const Member& member) {
  return llvm::any_of(member.parameters(), [](const clang::ParmVarDecl* parameter) {
    return !bare(parameter->getType())->isIntegralOrEnumerationType();
  });
}

bool takes_numbers(const Recipe& recipe) {
  return !recipe.settings.empty() ||
         llvm::any_of(recipe.steps, [](const Member& step) { return !step.parameters().empty(); });
}

bool is_named_to_feed(const Member& member) {
  return is_called(member, summing) || is_called(member, feeding) ||
         llvm::is_contained({clang::OO_Call, clang::OO_LessLess},
                            member.function->getOverloadedOperator());
}

/// Whether one of the fields is the class's own, and not among those that are known.
bool has_further_field(const Fields& fields, const Fields& known, QualType type) {
  return llvm::any_of(fields_of(type), [&](const clang::FieldDecl* field) {
    return fields.contains(field) && !known.contains(field);
  });
}

/// A point or a colour, to which `add` means arithmetic.
bool is_coordinates(QualType type) {
  const std::vector<const clang::FieldDecl*> fields = fields_of(type);
  return !fields.empty() && block_in(type) &&
         llvm::all_of(fields, [&](const clang::FieldDecl* field) {
           return field->getName().empty() ||
                  (is_number(field->getType())
                       ? fields.size() > 1 && is_coordinate_name(field->getName())
                       : fields.size() == 1);
         });
}

/// With its namespaces, and without template arguments.
std::string class_name_of(QualType type) {
  const clang::TagDecl& tag = *type->getAsTagDecl();
  const clang::NamedDecl* alias = tag.getTypedefNameForAnonDecl();
  return (alias == nullptr ? &tag : alias)->getQualifiedNameAsString();
}

bool is_named_by(const ObjectRule& rule, QualType type) {
  const auto fits = [&](const std::string& name) {
    return matches_glob(rule.pattern, name) || matches_glob("*::" + rule.pattern, name);
  };
  const clang::TagDecl& tag = *type->getAsTagDecl();
  const auto aliases = tag.getDeclContext()->lookup(&tag.getASTContext().Idents.get(rule.pattern));
  const auto* alias = aliases.find_first<clang::TypedefNameDecl>();
  return fits(class_name_of(type)) ||
         (alias != nullptr && object_of(alias->getUnderlyingType()) == type);
}

/// `name`, or `name(a, b)` for the overload whose parameters have those names.
bool is_named_by(llvm::StringRef text, const Member& member) {
  std::string own = member.function->getNameAsString();
  own = member.is_constructor() ? own.substr(0, own.find('<')) : own;
  const auto names = mapped(member.parameters(), [](auto* one) { return one->getNameAsString(); });
  std::string stated = text.str();
  std::erase(stated, ' ');
  std::erase(own, ' ');
  return stated == own || stated == own + '(' + llvm::join(names, ",") + ')';
}

} // namespace

bool Recipes::configures(const Member& member) {
  return !member.creates() && (is_called(member, starting) || is_called(member, "set") ||
                               (is_called(member, clearing) && !member.parameters().empty()));
}

bool Recipes::releases(const Member& member) {
  return member.handle && member.parameters().empty() && is_called(member, freeing);
}

bool Recipes::changes(const Member& member) {
  const Effects& seen = effects.of(*member.function);
  if (member.handle) {
    return seen.is_known ? seen.written_through.contains(*member.handle)
                         : lets_write(member.function->getParamDecl(*member.handle)->getType());
  }
  return member.is_method() && !llvm::cast<clang::CXXMethodDecl>(member.function)->isConst() &&
         (!seen.is_known || !seen.written.empty() ||
          member.function->getReturnType()->isVoidType());
}

bool Recipes::feeds(const Member& member, const Recipe& recipe) {
  return recipe.feeder && (recipe.feeder->is(*member.function) ||
                           (is_named_to_feed(member) && changes(member) && !configures(member) &&
                            intake_of(member, recipe.host) > 0));
}

bool Recipes::is_handle(QualType type) {
  const Recipe* recipe = of(type);
  return recipe != nullptr && recipe->settings.empty() && recipe->shown.empty() &&
         llvm::all_of(index.of(type), [](const Member& member) {
           const clang::FunctionDecl& function = *member.function;
           return (member.handle ? function.getParamDecl(*member.handle)->getType()
                                 : function.getReturnType())
               ->isPointerType();
         });
}

bool Recipes::can_make(QualType parameter) {
  index.complete(parameter);
  const QualType type = object_of(parameter);
  const bool is_text =
      bare(parameter)->isPointerType() && (type->isCharType() || type->isVoidType());
  return is_callback(parameter) || is_engine(type) || of(type) != nullptr ||
         !layouts.columns_of(type, true).empty() ||
         (is_plain(parameter) && !is_text && !type->isIncompleteType());
}

std::optional<std::size_t> Recipes::intake_of(const Member& member, QualType type) {
  constexpr std::size_t for_an_array = 8;
  std::size_t total = 0;
  for (const clang::ParmVarDecl* parameter : member.parameters()) {
    const QualType given = bare(parameter->getType());
    const bool is_own =
        llvm::any_of(index.heirs_of(owned_by(given)), [&](QualType heir) { return heir == type; });
    const bool is_context = given->isVoidPointerType() && total > 0;
    if (is_own || owned_by(given) == type || !(is_context || can_make(parameter->getType()))) {
      return parameter->hasDefaultArg() ? std::optional(total) : std::nullopt;
    }
    total += is_option(given) || is_engine(object_of(given)) ? 0
             : block_in(given)                               ? block_in(given)->count
                                                             : for_an_array;
  }
  return total;
}

Fields Recipes::fields_set_by(const Members& steps) {
  Fields fields;
  for (const Member& step : steps) {
    const auto& derived = effects.of(*step.function).derived;
    if (!step.parameters().empty()) {
      fields.insert(derived.begin(), derived.end());
    }
  }
  return fields;
}

void Recipes::choose_steps(Recipe& recipe) {
  const Members& members = index.of(recipe.host);
  const auto add_best = [&](const auto& is_candidate, const auto& preference) {
    std::optional<std::pair<int, std::size_t>> best;
    std::optional<Member> chosen;
    for (const Member& member : members) {
      const auto intake = is_candidate(member) ? intake_of(member, recipe.host) : std::nullopt;
      if (intake && std::pair(preference(member, *intake), *intake) > best) {
        best = {preference(member, *intake), *intake};
        chosen = member;
      }
    }
    if (chosen) {
      recipe.steps.push_back(*chosen);
    }
  };
  add_best(
      [&](const Member& member) {
        const bool gives_it =
            member.handle || owned_by(*member.function, std::nullopt) == recipe.host;
        return member.is_constructor() ||
               (member.creates() && gives_it &&
                (member.function->isCXXClassMember() || is_called(member, creating)));
      },
      [](const Member& member, std::size_t intake) {
        return intake > 0 ? 3 + int{member.is_constructor()}
                          : (member.is_constructor() ? 2 * int{!member.function->isImplicit()} : 1);
      });
  const auto adds_something = [&](const Member& member) {
    if (member.creates() || !changes(member) || recipe.steps.size() == most_steps) {
      return false;
    }
    const Effects& seen = effects.of(*member.function);
    const Fields set = fields_set_by(recipe.steps);
    const bool is_unstarted =
        llvm::all_of(recipe.steps, [](const Member& step) { return step.function->isImplicit(); });
    return (member.handle && is_unstarted) ||
           (seen.is_known ? has_further_field(seen.derived, set, recipe.host)
                          : llvm::none_of(recipe.steps, takes_reals));
  };
  add_best(
      [&](const Member& member) {
        return (is_called(member, starting) || is_called(member, clearing)) &&
               adds_something(member);
      },
      [](const Member& member, std::size_t /*intake*/) {
        return int{is_called(member, starting)};
      });
  for (const Member& member : members) {
    if (!recipe.steps.empty() && is_called(member, "set") && intake_of(member, recipe.host) > 0 &&
        adds_something(member)) {
      recipe.steps.push_back(member);
    }
  }
}

void Recipes::choose_feeder(Recipe& recipe) {
  const Fields set = fields_set_by(recipe.steps);
  int best = 0;
  for (const Member& member : index.of(recipe.host)) {
    if (member.creates() || configures(member) || !changes(member) ||
        !(intake_of(member, recipe.host) > 0)) {
      continue;
    }
    const bool takes_one = llvm::all_of(member.parameters(), [](const clang::ParmVarDecl* one) {
      return is_number(bare(one->getType()));
    });
    // Whatever its name, it feeds an object if it changes what making that object does not set.
    const bool keeps_history =
        !is_open(recipe.host) && !member.function->isOverloadedOperator() &&
        has_further_field(effects.of(*member.function).written, set, recipe.host);
    const bool sums = member.function->getOverloadedOperator() == clang::OO_PlusEqual &&
                      set.empty() && !is_open(recipe.host);
    const int rank = is_named_to_feed(member) ? 3 + int{takes_one}
                     : keeps_history || sums  ? 1 + int{takes_one}
                                              : 0;
    if (rank > best) {
      best = rank;
      recipe.feeder = member;
    }
  }
}

void Recipes::choose_readings(Recipe& recipe) {
  Members members = index.of(recipe.host);
  // Plain getters come first, and those whose code may lie outside the inputs last.
  std::ranges::stable_sort(members, {}, [&](const Member& member) {
    const Effects& seen = effects.of(*member.function);
    return std::pair(!seen.is_known, !recipe.feeder && seen.mentioned.size() > 1);
  });
  Fields read;
  for (const Member& member : members) {
    const QualType result = bare(member.function->getReturnType());
    if (releases(member)) {
      recipe.release = recipe.release.value_or(member);
    }
    if (member.creates() || releases(member) || changes(member) || is_option(result)) {
      continue;
    }
    const bool gives_numbers = result != recipe.host && !layouts.columns_of(result, false).empty();
    const auto is_twin = [&](const Member& other) {
      return other.function->getDeclName() == member.function->getDeclName();
    };
    if (member.parameters().empty()) {
      // Each of a value's fields is read once. What a stateful object makes of them is the point.
      const Effects& seen = effects.of(*member.function);
      const bool is_news =
          seen.is_known ? recipe.feeder || has_further_field(seen.mentioned, read, recipe.host)
                        : read.empty();
      if (gives_numbers && is_news && recipe.getters.size() < most_getters &&
          llvm::none_of(recipe.getters, is_twin)) {
        recipe.getters.push_back(member);
        read.insert(seen.mentioned.begin(), seen.mentioned.end());
      }
    } else if (!recipe.query && intake_of(member, recipe.host) &&
               (gives_numbers || !effects.of(*member.function).written_through.empty())) {
      recipe.query = member;
    }
  }
}

void Recipes::follow(const ObjectRule& rule, Recipe& recipe) {
  std::string& problem = rules_met[rule.origin];
  const auto named = [&](const std::string& name, const char* key, bool has_parameters) {
    Members found;
    std::vector<std::string> names;
    for (const Member& member : index.of(recipe.host)) {
      names.push_back(member.function->getNameAsString());
      if (is_named_by(name, member) && intake_of(member, recipe.host) &&
          (has_parameters || member.parameters().empty()) &&
          (found.empty() || intake_of(member, recipe.host) > intake_of(found[0], recipe.host))) {
        found = {member};
      }
    }
    if (found.empty() && problem.empty()) {
      problem = filled("`$0` names \"$1\", but $2 has no such public function that takes $3.",
                       {key, name, class_name_of(recipe.host),
                        has_parameters ? "only numbers, arrays and objects" : "no arguments"}) +
                (llvm::is_contained(names, name) ? "" : suggestion(name, names));
    }
    return found;
  };
  if (!rule.make.empty()) {
    Members steps;
    llvm::for_each(rule.make,
                   [&](const std::string& name) { append(steps, named(name, "make", true)); });
    if (!steps.empty() && !steps[0].creates() && !recipe.steps.empty() &&
        recipe.steps[0].creates()) {
      steps.insert(steps.begin(), recipe.steps[0]);
    }
    recipe.steps = steps;
  }
  if (rule.is_unfed || !rule.feed.empty()) {
    const Members found = rule.is_unfed ? Members{} : named(rule.feed[0], "feed", true);
    recipe.feeder = found.empty() ? std::nullopt : std::optional(found[0]);
  }
  recipe.getters.resize(rule.read.empty() ? recipe.getters.size() : 0);
  for (const std::string& name : rule.read) {
    append(recipe.getters, named(name, "read", false));
  }
}

std::optional<Recipe> Recipes::choose(QualType type) {
  const auto* rule =
      llvm::find_if(rules_, [&](const ObjectRule& one) { return is_named_by(one, type); });
  const bool is_stated = rule != rules_.end();
  const bool is_value =
      is_plain(type) ? !type->isIncompleteType() : !layouts.columns_of(type, true).empty();
  if (!is_stated && is_value && (!is_open(type) || is_coordinates(type))) {
    return std::nullopt;
  }
  Recipe recipe{type};
  choose_steps(recipe);
  choose_feeder(recipe);
  choose_readings(recipe);
  if (is_stated) {
    follow(*rule, recipe);
  }
  const bool is_started =
      llvm::any_of(recipe.steps, [](const Member& step) { return !step.function->isImplicit(); });
  const bool holds_data = !is_flat(type) && llvm::any_of(recipe.steps, takes_reals) &&
                          !recipe.steps[0].is_constructor();
  // With nothing to start it, a struct is state only if it sums or answers. A `step` may move a
  // value.
  const bool keeps_samples =
      recipe.feeder &&
      (is_started || recipe.feeder->is_method() ||
       (is_flat(type) && (is_called(*recipe.feeder, summing) ||
                          recipe.feeder->function->getReturnType()->isRealFloatingType())));
  if (!is_stated && is_value && !keeps_samples && !holds_data) {
    return std::nullopt;
  }
  Fields set = fields_set_by(recipe.steps);
  if (recipe.feeder) {
    set.merge(std::set(effects.of(*recipe.feeder->function).written));
  }
  // What C's functions set up, or what cannot be seen to stay as it is, is nobody else's to set.
  const bool has_settings =
      llvm::all_of(recipe.steps,
                   [&](const Member& step) {
                     return step.function->isCXXClassMember() &&
                            (step.parameters().empty() || effects.of(*step.function).is_known);
                   }) &&
      (!recipe.feeder || effects.of(*recipe.feeder->function).is_known);
  const bool is_opaque =
      !recipe.steps.empty() && recipe.steps[0].function->getReturnType()->isVoidPointerType();
  for (const clang::FieldDecl* field : fields_of(type)) {
    const bool is_public = !is_opaque && (field->getAccess() == clang::AS_public ||
                                          field->getAccess() == clang::AS_none);
    const Columns columns = is_public && !field->getName().empty()
                                ? layouts.columns_of(bare(field->getType()), true)
                                : Columns{};
    if (columns.empty()) {
      continue;
    }
    if (has_settings && !set.contains(field) && !field->getType().isConstQualified()) {
      recipe.settings.push_back(field);
    } else if (recipe.getters.empty() && !recipe.query && recipe.shown.size() < most_getters &&
               !is_whole(columns[0].item)) {
      recipe.shown.push_back(field);
    }
  }
  const bool is_made = (!recipe.steps.empty() && recipe.steps[0].creates()) || is_open(type);
  if (!is_stated && !(is_made && takes_numbers(recipe))) {
    for (const QualType heir : index.heirs_of(type)) {
      if (const Recipe* other = of(heir); other != nullptr && (!is_made || takes_numbers(*other))) {
        return *other;
      }
    }
  }
  return is_made ? std::optional(recipe) : std::nullopt;
}

const Recipe* Recipes::of(QualType type) {
  if (!type->isRecordType() || !library_name_of(type).empty() || !eigen_name_of(type).empty() ||
      is_callback(type)) {
    return nullptr;
  }
  // It has no recipe while its own is being chosen, which ends any cycle.
  const auto [known, is_new] = known_.try_emplace(type.getTypePtr());
  if (is_new) {
    index.complete(type);
    known->second = choose(type);
  }
  return known->second ? &*known->second : nullptr;
}

} // namespace metarel::extractor
