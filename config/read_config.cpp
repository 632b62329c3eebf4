#include "config/config.h"

#include "config/field.h"
#include "config/function_pattern.h"
#include "config/read_parameters.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "laws/notation/catalogue.h"
#include "laws/proposals/templates.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace metarel::config {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t config_format = 1;
constexpr unsigned most_config_mebibytes = 4;

void check_format(const Field& root) {
  for (const Field& entry : root.entries()) {
    if (entry.key() == "format" && entry.count() > config_format) {
      entry.fail(fmt::format("this metarel reads format {}, and the file has format {}. "
                             "Install a newer metarel.",
                             config_format, entry.count()));
    }
    if (entry.key() == "format" && entry.count() == 0) {
      entry.fail(fmt::format("there is no format 0. Write `format = {}`.", config_format));
    }
  }
}

double share_in(const Field& field) {
  if (field.number() < 0 || field.number() > 1) {
    field.fail(in_quotes(field.key()) + " is a share from 0 to 1, such as 0.8.");
  }
  return static_cast<double>(field.number());
}

Number tolerance_in(const Field& field) {
  if (field.number() < 0 || !std::isfinite(field.number())) {
    field.fail(R"("tolerance" is a relative error of at least 0, such as 1e-6.)");
  }
  return field.number();
}

std::string new_relation_id(const Field& field, const laws::Catalogue& catalogue) {
  const std::string& id = field.text();
  const auto odd = std::ranges::find_if(id, [](unsigned char letter) {
    return letter <= ' ' ||
           std::string_view("*?[],").find(static_cast<char>(letter)) != std::string_view::npos;
  });
  if (odd != id.end()) {
    field.fail_within(static_cast<std::size_t>(odd - id.begin()),
                      "an id has no spaces, commas, brackets, * or ?. Write one such as "
                      "\"sine.periodic\".");
  }
  if (catalogue.find(id) != nullptr) {
    field.fail(fmt::format("{} is a built-in relation. Choose another id, or list this one under "
                           "\"require\" in the function's section.",
                           in_quotes(id)));
  }
  return id;
}

/// Spells in ASCII what is pasted from a paper or a web page. Each sign keeps its size in bytes, so
/// that a mistake keeps its column.
std::string in_plain_signs(std::string text) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 9> signs{{{"\n", " "},
                                                                                {"\u00A0", "  "},
                                                                                {"\u00B7", "* "},
                                                                                {"\u00D7", "* "},
                                                                                {"\u03C0", "pi"},
                                                                                {"\u2212", "-  "},
                                                                                {"\u2260", "!= "},
                                                                                {"\u2264", "<= "},
                                                                                {"\u2265", ">= "}}};
  for (const auto& [sign, plain] : signs) {
    for (std::size_t at = 0; (at = text.find(sign, at)) != std::string::npos;) {
      text.replace(at, sign.size(), plain);
    }
  }
  return text;
}

UserRelation read_relation(const Field& table, const laws::Catalogue& catalogue) {
  UserRelation stated{.origin = table.origin()};
  std::string id;
  std::vector<std::string> on;
  std::string of;
  std::optional<Field> holds;
  table.read_table({{"id", [&](const Field& field) { id = new_relation_id(field, catalogue); }},
                    {"function", [&](const Field& field) { stated.function = field.text(); }},
                    {"holds", [&](const Field& field) { holds = field; }},
                    {"on", [&](const Field& field) { on = field.texts(); }},
                    {"of", [&](const Field& field) { of = field.text(); }},
                    {"required", [&](const Field& field) { stated.required = field.boolean(); }}});
  for (const auto& [is_missing, example] :
       {std::pair{id.empty(), R"(id = "sine.odd")"},
        std::pair{stated.function.empty(), R"(function = "sine")"},
        std::pair{!holds, R"x(holds = "f(-x) == -f(x)")x"}}) {
    if (is_missing) {
      table.fail_at_key(fmt::format("this relation needs a line such as `{}`.", example));
    }
  }
  const std::string text = in_plain_signs(holds->text());
  try {
    stated.relation = laws::parse_relation(id, text, Origin::user);
  } catch (const laws::NotationError& error) {
    holds->fail_within(std::clamp<std::size_t>(error.column(), 1, text.size() + 1) - 1,
                       error.what());
  }
  stated.relation.on = std::move(on);
  stated.relation.of = std::move(of);
  return stated;
}

std::vector<UserRelation> read_relations(const Field& list, const laws::Catalogue& catalogue) {
  if (!list.is<Setting::List>()) {
    list.fail_at_key("start each relation with [[relation]], in double brackets.");
  }
  std::vector<UserRelation> relations;
  std::set<std::pair<std::string, std::string>> seen;
  for (const Field& table : list.items()) {
    const UserRelation& stated = relations.emplace_back(read_relation(table, catalogue));
    if (!seen.emplace(stated.relation.id, stated.function).second) {
      table.fail_at_key(fmt::format("{} already has a relation {}. Give this one another id.",
                                    in_quotes(stated.function), in_quotes(stated.relation.id)));
    }
  }
  return relations;
}

RelationSelector read_selector(const Field& field, const std::vector<std::string>& ids) {
  const std::string& text = field.text();
  RelationSelector selector;
  try {
    selector = parse_selector(text);
  } catch (const UserError& error) {
    field.fail(error.what());
  }
  selector.origin = field.origin();
  if (std::ranges::none_of(ids,
                           [&](const std::string& id) { return matches_glob(selector.id, id); })) {
    // A family, such as "additive", is as likely to be meant as one of its members.
    std::vector<std::string> candidates = ids;
    for (const std::string& id : ids) {
      candidates.push_back(id.substr(0, id.find('.')) + ".*");
    }
    const std::string hint = suggestion(selector.id, candidates);
    field.fail(fmt::format("unknown relation {}.{}", in_quotes(selector.id),
                           hint.empty() ? " `metarel relations` lists the ids." : hint));
  }
  return selector;
}

/// TOML puts a key in the table whose header came last, which is easy to overlook.
void refuse_misplaced_in_section(const Field& table) {
  for (const Field& entry : table.entries()) {
    if (is_in_list(
            entry.key(),
            "format seed min_score min_confidence baseline model build_directory instantiate "
            "compiler_arguments libraries library_directories")) {
      entry.fail_at_key(fmt::format("{} is for the whole run. Move it above the first [header].",
                                    in_quotes(entry.key())));
    }
    if (entry.is<Setting::Table>() &&
        std::ranges::any_of(
            entry.entries(),
            [](const Field& inner) {
              return !inner.is<Setting::Table>() &&
                     is_in_list(inner.key(), "role direction type length rows columns stride "
                                             "range sorted kind fraction_bits value values null");
            }) &&
        entry.key() != "parameters") {
      entry.fail_at_key(fmt::format("a parameter's settings go below [function.{}.parameters].",
                                    in_quotes(table.key())));
    }
  }
}

void refuse_misplaced_in_root(const Field& root) {
  for (const Field& entry : root.entries()) {
    if (is_in_list(entry.key(), "tolerance skip require ignore accept parameters")) {
      entry.fail_at_key(fmt::format(R"({} is for functions. Put it below [function."NAME"], or )"
                                    R"(below [function."*"] for all of them.)",
                                    in_quotes(entry.key())));
    }
  }
}

FunctionSection read_section(const Field& table, const std::vector<std::string>& ids) {
  if (!table.is<Setting::Table>()) {
    table.fail_at_key(R"(name the function in the section's header, as in [function."mean"].)");
  }
  refuse_misplaced_in_section(table);
  FunctionSection section{.pattern = table.key(), .origin = table.origin()};
  const auto selectors_into = [&](std::vector<RelationSelector>& selectors) {
    return [&](const Field& field) {
      for (const Field& item : field.items()) {
        selectors.push_back(read_selector(item, ids));
      }
    };
  };
  SignatureOverrides& overrides = section.overrides;
  table.read_table(
      {{"tolerance", [&](const Field& field) { overrides.tolerance = tolerance_in(field); }},
       {"skip", [&](const Field& field) { section.skip = field.boolean(); }},
       {"require", selectors_into(section.required)},
       {"ignore", selectors_into(section.ignored)},
       {"accept", selectors_into(section.accepted)},
       {"parameters", [&](const Field& field) { overrides.parameters = read_parameters(field); }}});
  return section;
}

std::vector<ObjectRule> read_objects(const Field& tables) {
  const auto refuse = [](const Field& field) {
    field.fail_at_key(
        R"(name the class or struct in the section's header, as in [object."Filter"].)");
  };
  if (!tables.is<Setting::Table>()) {
    refuse(tables);
  }
  std::vector<ObjectRule> rules;
  for (const Field& table : tables.entries()) {
    if (!table.is<Setting::Table>()) {
      refuse(table);
    }
    ObjectRule& rule = rules.emplace_back(ObjectRule{table.key(), table.origin()});
    const auto read_feeder = [&](const Field& field) {
      rule.feed = field.texts();
      rule.is_unfed = rule.feed.empty();
      if (rule.feed.size() > 1) {
        field.fail(R"("feed" names the one function that takes the samples, or is [] for none.)");
      }
    };
    table.read_table({{"make", [&](const Field& field) { rule.make = field.texts(); }},
                      {"feed", read_feeder},
                      {"read", [&](const Field& field) { rule.read = field.texts(); }}});
  }
  return rules;
}

/// The sections come last, as they may name relations that are stated further down.
void read_rules(const std::optional<Field>& relations, const std::optional<Field>& sections,
                Config& config) {
  const laws::Catalogue catalogue;
  if (relations) {
    config.relations = read_relations(*relations, catalogue);
  }
  std::vector<std::string> ids = catalogue.ids();
  for (const laws::Template& from :
       sections ? laws::Templates().laws : std::vector<laws::Template>{}) {
    ids.push_back(from.relation.id);
  }
  for (const UserRelation& stated : config.relations) {
    ids.push_back(stated.relation.id);
  }
  if (sections && !sections->is<Setting::Table>()) {
    sections->fail_at_key(R"(start a function's section with [function."NAME"].)");
  }
  for (const Field& table : sections ? sections->entries() : std::vector<Field>{}) {
    config.sections.push_back(read_section(table, ids));
  }
  std::ranges::stable_partition(
      config.sections, [](const FunctionSection& section) { return is_glob(section.pattern); });
}

} // namespace

Config parse_config(std::string_view text, const fs::path& file) {
  const Document document(text, file.string());
  const Field root(document, document.root());
  check_format(root);
  refuse_misplaced_in_root(root);

  Config config{.directory = file.has_parent_path() ? file.parent_path() : "."};
  const auto path_in = [&](const Field& field) {
    return (config.directory / field.text()).lexically_normal();
  };
  std::optional<Field> relations;
  std::optional<Field> sections;
  root.read_table(
      {{"format", [](const Field&) {}},
       {"seed", [&](const Field& field) { config.seed = field.count(); }},
       {"min_score", [&](const Field& field) { config.min_score = share_in(field); }},
       {"min_confidence", [&](const Field& field) { config.min_confidence = share_in(field); }},
       {"baseline", [&](const Field& field) { config.baseline = path_in(field); }},
       {"model", [&](const Field& field) { config.model = path_in(field); }},
       {"build_directory", [&](const Field& field) { config.build_directory = path_in(field); }},
       {"instantiate", [&](const Field& field) { config.instantiations = field.texts(); }},
       {"compiler_arguments",
        [&](const Field& field) { config.compiler_arguments = field.texts(); }},
       {"libraries", [&](const Field& field) { config.libraries = field.texts(); }},
       {"library_directories",
        [&](const Field& field) {
          std::ranges::transform(field.items(), std::back_inserter(config.library_directories),
                                 path_in);
        }},
       {"function", [&](const Field& field) { sections = field; }},
       {"object", [&](const Field& field) { config.objects = read_objects(field); }},
       {"relation", [&](const Field& field) { relations = field; }}});
  read_rules(relations, sections, config);
  return config;
}

std::optional<fs::path> find_config(const fs::path& folder) {
  std::error_code ignored;
  for (fs::path above = fs::weakly_canonical(fs::absolute(folder), ignored);;
       above = above.parent_path()) {
    if (fs::path file = above / "metarel.toml"; fs::is_regular_file(file, ignored)) {
      return file;
    }
    if (!above.has_relative_path()) {
      return std::nullopt;
    }
  }
}

Config load_config(const std::optional<fs::path>& named) {
  std::optional<fs::path> file = named;
  if (!file) {
    const fs::path here = fs::current_path();
    file = find_config(here);
    if (!file) {
      return {};
    }
    file = file->lexically_relative(here);
  }
  return parse_config(read_file(*file, most_config_mebibytes), *file);
}

} // namespace metarel::config
