#pragma once

#include "extractor/frontend/adapters/effects.h"
#include "extractor/frontend/adapters/tables.h"

namespace metarel::extractor {

/// How an object is made, fed and read through its public functions.
struct Recipe {
  /// The class itself, or one that derives from it where the class alone would not do.
  QualType host;
  /// The first may create it. Otherwise it starts as zeros.
  Members steps;
  /// Public fields that nothing else sets.
  std::vector<const clang::FieldDecl*> settings;
  /// It takes the samples.
  std::optional<Member> feeder;
  Members getters;
  /// Where there is no getter: the public fields, or else a function with parameters.
  std::vector<const clang::FieldDecl*> shown;
  std::optional<Member> query;
  std::optional<Member> release;
};

/// Chooses the recipes, by what members do to fields, by their names, and by the user's rules.
class Recipes {
public:
  Recipes(Extender& extender, llvm::ArrayRef<ObjectRule> rules)
      : index(extender), layouts(index), rules_(rules) {}

  /// Null for a type that is just its numbers, and for one that nothing can make.
  [[nodiscard]] const Recipe* of(QualType type);
  /// Whether its functions all take it by its address, and its recipe names none of its fields.
  [[nodiscard]] bool is_handle(QualType type);
  [[nodiscard]] bool can_make(QualType parameter);

  /// Whether it may change its object.
  [[nodiscard]] bool changes(const Member& member);
  /// Whether its name says that it starts or adjusts its object.
  [[nodiscard]] static bool configures(const Member& member);
  [[nodiscard]] static bool releases(const Member& member);
  /// Whether it is meant to be called for sample after sample, or block after block.
  [[nodiscard]] bool feeds(const Member& member, const Recipe& recipe);

  MemberIndex index;
  Layouts layouts;
  EffectFinder effects;
  /// As `FrontendReport::rules` has them.
  std::map<std::string, std::string> rules_met;

private:
  std::optional<Recipe> choose(QualType type);
  void choose_steps(Recipe& recipe);
  void choose_feeder(Recipe& recipe);
  void choose_readings(Recipe& recipe);
  void follow(const ObjectRule& rule, Recipe& recipe);

  /// About how many numbers it takes. None if it cannot be called, or takes its own class.
  std::optional<std::size_t> intake_of(const Member& member, QualType type);
  Fields fields_set_by(const Members& steps);

  llvm::ArrayRef<ObjectRule> rules_;
  std::map<const clang::Type*, std::optional<Recipe>> known_;
};

} // namespace metarel::extractor
