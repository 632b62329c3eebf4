#pragma once

#include "extractor/frontend/adapters/call_text.h"
#include "extractor/frontend/adapters/callbacks.h"
#include "extractor/frontend/adapters/recipes.h"

namespace metarel::extractor {

/// Writes the adapter of one function into a script.
class AdapterWriter {
public:
  /// `is_exact` goes to the function's own `call_text`.
  AdapterWriter(Script& script, Recipes& recipes, const clang::FunctionDecl& subject, bool is_exact)
      : script_(script), recipes_(recipes), tables_(script, recipes.layouts), subject_(subject),
        is_exact_(is_exact) {}

  /// False if the function needs an object that nothing can make.
  bool write();

private:
  /// One call while its arguments are being made.
  struct Site {
    Member member;
    /// It stands before the names of the parameters.
    std::string prefix;
    /// What it leaves in its arguments is among the adapter's outputs.
    bool is_watched = false;
    /// It makes a stateful object or a container, so its integers are sizes.
    bool takes_sizes = false;
  };

  // writer.cpp: the calls that make up an adapter.
  bool write_constructor(QualType type);
  void write_use(const Member& member, const Recipe& recipe);
  /// The steps end before `last`, if that is one of them.
  Object make(const Recipe& recipe, const std::string& name, const std::string& prefix,
              const clang::FunctionDecl* last = nullptr);
  Object create(const Site& site, const Recipe& recipe, const std::string& wish);
  void set_up(const Site& site, const Object& object);
  /// The results are dropped unless the `output` has a name.
  void feed(const Site& site, const Object& object, const std::string& output);
  void observe(const Object& object, const Recipe& recipe, const std::string& prefix, bool feeds);
  void give(const std::string& call, QualType type, const std::string& name);
  [[nodiscard]] bool gives_result(const Member& member, const Recipe* recipe);
  std::string call(const Site& site, const Object& object, std::vector<std::string> arguments);

  // writer_arguments.cpp
  std::vector<std::string> arguments_of(const Site& site);
  std::string argument(const Site& site, const clang::ParmVarDecl& parameter,
                       const std::string& name);
  std::string object_argument(const Site& site, const clang::ParmVarDecl& parameter,
                              const std::string& name);
  /// Empty unless it is an array of items that a typed call cannot build.
  std::string list_argument(const Site& site, const clang::ParmVarDecl& parameter,
                            const std::string& name);
  /// The same for objects that a constructor makes. Each of its parameters becomes an array.
  std::string objects_argument(const Site& site, const clang::ParmVarDecl& parameter,
                               const std::string& name);
  /// It may be needed before that parameter has been added.
  std::string identifier_of(const Site& site, const clang::ParmVarDecl& length);
  Object table_argument(QualType type, const std::string& name, bool is_read, bool is_written,
                        const Effects& effects);
  void add_columns(Columns& columns, const std::string& name, const Effects& effects,
                   bool is_written, Use use, bool is_counted);
  [[nodiscard]] Adapter::Parameter use_of(const Site& site, const clang::ParmVarDecl& parameter,
                                          const std::string& name);
  /// An integer of a method, which may be an index into its object.
  [[nodiscard]] Adapter::Parameter index_of(const clang::ParmVarDecl& parameter,
                                            const std::string& name);

  Script& script_;
  Recipes& recipes_;
  TableWriter tables_;
  const clang::FunctionDecl& subject_;
  bool is_exact_;
  /// What follows the function's call: reading its arguments, and then freeing them.
  std::vector<std::function<void()>> afterwards_;
  std::vector<std::string> releases_;
  /// The identifiers of lengths that an earlier argument has needed.
  std::map<const clang::ParmVarDecl*, std::string> lengths_;
};

/// What users call a parameter, also one that has no name.
[[nodiscard]] std::string shown_name_of(const clang::ParmVarDecl& parameter);

} // namespace metarel::extractor
