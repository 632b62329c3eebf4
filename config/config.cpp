#include "config/config.h"

#include "config/field.h"
#include "config/function_pattern.h"
#include "config/settings_hash.h"
#include "core/lists.h"
#include "core/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace metarel::config {
namespace {

template <class T> void take_if_stated(std::optional<T>& kept, const std::optional<T>& later) {
  if (later) {
    kept = later;
  }
}

void overlay(std::vector<ParameterOverride>& parameters, const ParameterOverride& later) {
  const auto kept = std::ranges::find(parameters, later.name, &ParameterOverride::name);
  if (kept == parameters.end()) {
    parameters.push_back(later);
    return;
  }
  kept->origin = later.origin;
  take_if_stated(kept->role, later.role);
  take_if_stated(kept->direction, later.direction);
  take_if_stated(kept->type, later.type);
  take_if_stated(kept->columns, later.columns);
  take_if_stated(kept->stride, later.stride);
  take_if_stated(kept->order, later.order);
  take_if_stated(kept->form, later.form);
  take_if_stated(kept->layout, later.layout);
  take_if_stated(kept->fraction_bits, later.fraction_bits);
  // Keys that are alternatives replace each other.
  if (later.length || later.rows || later.null) {
    kept->length = later.length;
    kept->rows = later.rows;
    kept->null = later.null;
  }
  if (later.range || !later.values.empty()) {
    kept->range = later.range;
    kept->values = later.values;
  }
}

/// A section for one function passes on a parameter that the function lacks, to be refused with a
/// suggestion. One for a glob, or for another overload, leaves it out.
void overlay(SignatureOverrides& overrides, const FunctionSection& section,
             const Function& function, std::span<const std::string> parameters) {
  const auto exists = [&](const ParameterOverride& parameter) {
    return std::ranges::find(parameters, parameter.name) != parameters.end();
  };
  const bool is_own = !is_glob(section.pattern) &&
                      (function.language == Language::c || section.pattern == function.symbol);
  for (const ParameterOverride& parameter : section.overrides.parameters) {
    if (is_own || exists(parameter)) {
      overlay(overrides.parameters, parameter);
    }
  }
  take_if_stated(overrides.tolerance, section.overrides.tolerance);
}

void add_names(const Binding& binding, const std::string& name, std::set<std::string>& names) {
  names.insert(name);
  for (const Binding& part : binding.parts) {
    add_names(part, binding.kind == Binding::Kind::record ? name + "." + part.name : name, names);
  }
}

void add_parameter_names(const Signature& signature, std::set<std::string>& names) {
  for (const Variable& variable : signature.variables) {
    names.insert(variable.name);
  }
  for (const Binding& parameter : signature.parameters) {
    add_names(parameter, parameter.name, names);
  }
}

std::string matches_nothing(const std::string& origin, const std::string& pattern,
                            std::span<const Function> functions) {
  const auto names = mapped(functions, &Function::name);
  return fmt::format("{}: {} matches no function in the input.{}", origin, in_quotes(pattern),
                     suggestion(pattern, names));
}

void add_warnings(const FunctionSection& section, std::span<const Function> functions,
                  std::vector<std::string>& warnings) {
  bool is_matched = false;
  std::set<std::string> names;
  for (const Function& function : functions) {
    if (names_function(section.pattern, function)) {
      is_matched = true;
      add_parameter_names(function.signature, names);
    }
  }
  if (!is_matched) {
    warnings.push_back(matches_nothing(section.origin, section.pattern, functions));
  }
  for (const ParameterOverride& parameter : section.overrides.parameters) {
    if (!names.empty() && !names.contains(parameter.name)) {
      warnings.push_back(
          fmt::format("{}: no function that matches {} has a parameter {}.{}", parameter.origin,
                      in_quotes(section.pattern), in_quotes(parameter.name),
                      suggestion(parameter.name, std::vector(names.begin(), names.end()))));
    }
  }
}

} // namespace

FunctionSettings Config::settings_for(const Function& function,
                                      std::span<const std::string> parameters) const {
  FunctionSettings settings;
  for (const FunctionSection& section : sections) {
    if (!names_function(section.pattern, function)) {
      continue;
    }
    if (section.skip == true) {
      settings.skip = {
          "skipped by the configuration",
          fmt::format("The section at {} skips it. Remove `skip = true` to analyse it.",
                      section.origin)};
    } else if (section.skip == false) {
      settings.skip.reset();
    }
    overlay(settings.overrides, section, function, parameters);
    append(settings.required, section.required);
    append(settings.ignored, section.ignored);
    append(settings.accepted, section.accepted);
  }
  std::ranges::copy_if(
      relations, std::back_inserter(settings.relations),
      [&](const UserRelation& relation) { return names_function(relation.function, function); });
  return settings;
}

std::vector<std::string> Config::called_functions() const {
  std::set<std::string> names;
  for (const UserRelation& relation : relations) {
    for (std::string& name : laws::called_names(relation.relation)) {
      names.insert(std::move(name));
    }
  }
  return {names.begin(), names.end()};
}

std::vector<std::string> Config::unmatched(std::span<const Function> functions) const {
  std::vector<std::string> warnings;
  for (const FunctionSection& section : sections) {
    add_warnings(section, functions, warnings);
  }
  for (const UserRelation& relation : relations) {
    if (std::ranges::none_of(functions, [&](const Function& function) {
          return names_function(relation.function, function);
        })) {
      warnings.push_back(matches_nothing(relation.origin, relation.function, functions));
    }
  }
  return warnings;
}

Hash Config::hash() const {
  Hash hash = hash_of(relations);
  for (const ObjectRule& rule : objects) {
    hash = combine(hash, hash_of_all(rule.pattern, rule.make, rule.feed, rule.read, rule.is_unfed));
  }
  for (const FunctionSection& section : sections) {
    hash = combine(hash, hash_of_all(section.pattern, section.skip, section.overrides,
                                     section.required, section.ignored, section.accepted));
  }
  return hash;
}

} // namespace metarel::config
