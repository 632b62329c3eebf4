#include "config/function_settings.h"

#include "config/settings_hash.h"
#include "laws/proposals/templates.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

namespace metarel::config {
namespace {

std::string selector_text(const std::string& id, const std::vector<std::string>& on,
                          const std::string& of) {
  return fmt::format("\"{}{}{}{}{}\"", id, on.empty() ? "" : " on ", fmt::join(on, ", "),
                     of.empty() ? "" : " of ", of);
}

} // namespace

bool FunctionSettings::ignores(const std::string& id, std::span<const std::string> on,
                               const std::string& of) const {
  const auto fits = [&](const RelationSelector& selector) { return selector.matches(id, on, of); };
  return std::ranges::any_of(ignored, fits) &&
         std::ranges::none_of(required, [&](const RelationSelector& selector) {
           return selector.id == id && fits(selector);
         });
}

bool FunctionSettings::demands(const std::string& id, std::span<const std::string> on,
                               const std::string& of, bool is_first_target) const {
  return std::ranges::any_of(required,
                             [&](const RelationSelector& selector) {
                               return selector.matches(id, on, of) &&
                                      (is_first_target || !selector.on.empty());
                             }) ||
         std::ranges::any_of(relations, [&](const UserRelation& stated) {
           return stated.required && stated.relation.id == id;
         });
}

void FunctionSettings::mark(FunctionResult& result) const {
  std::map<std::string_view, const std::vector<std::string>*> first_targets;
  for (RelationResult& relation : result.relations) {
    const bool is_first_target =
        *first_targets.try_emplace(relation.id, &relation.on).first->second == relation.on;
    const bool is_found_by_running = relation.origin == Origin::discovered ||
                                     relation.origin == Origin::composed ||
                                     relation.origin == Origin::evolved;
    relation.required =
        !is_found_by_running && demands(relation.id, relation.on, relation.of, is_first_target);
    relation.finding.accepted =
        !finding_name(relation).empty() &&
        std::ranges::any_of(accepted, [&](const RelationSelector& selector) {
          return selector.matches(relation.id, relation.on, relation.of);
        });
  }
}

void FunctionSettings::note_unjudged(FunctionResult& result) const {
  if (result.function.status == Status::skipped && !skip) {
    for (const RelationSelector& selector : required) {
      result.relations.push_back({.id = selector.id,
                                  .on = selector.on,
                                  .of = selector.of,
                                  .statement = selector_text(selector.id, selector.on, selector.of),
                                  .required = true});
    }
    for (const UserRelation& own : relations) {
      if (own.required) {
        result.relations.push_back({.id = own.relation.id,
                                    .origin = Origin::user,
                                    .statement = own.relation.text,
                                    .required = true});
      }
    }
  }
  for (RelationResult& relation : result.relations) {
    if (relation.required) {
      relation.check.reason = Obstructed{};
    }
  }
}

std::vector<std::string> FunctionSettings::unmet_requirements(const FunctionResult& result,
                                                              bool has_laws) const {
  std::vector<std::string> messages;
  for (const RelationSelector& selector : required) {
    std::vector<std::string> near;
    bool is_met = !has_laws && laws::is_proposed_id(selector.id);
    for (const RelationResult& relation : result.relations) {
      is_met = is_met || selector.matches(relation.id, relation.on, relation.of);
      if (relation.id == selector.id) {
        near.push_back(selector_text(relation.id, relation.on, relation.of));
      }
    }
    if (!is_met) {
      messages.push_back(
          fmt::format("{}: {} is required of {}, but does not apply to it. {}", selector.origin,
                      selector_text(selector.id, selector.on, selector.of), result.function.name,
                      near.empty() ? "Require it only of functions whose parameters fit it."
                                   : fmt::format("Name one of: {}.", fmt::join(near, ", "))));
    }
  }
  return messages;
}

Hash FunctionSettings::hash() const {
  return hash_of_all(skip.has_value(), overrides, relations, required, ignored);
}

std::string_view finding_name(const RelationResult& relation) {
  if (relation.finding.kind != Finding::none) {
    constexpr std::array names{"", "suspect", "fragile", "regression"};
    return names.at(static_cast<std::size_t>(relation.finding.kind));
  }
  return relation.required && relation.check.verdict == Verdict::violated ? "violated" : "";
}

} // namespace metarel::config
