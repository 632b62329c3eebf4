#include "report/common/unicode.h"
#include "report/common/words.h"
#include "report/json/fields.h"
#include "report/json/run.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <limits>
#include <system_error>
#include <utility>

namespace metarel::report {
namespace {

using Json = nlohmann::json;

/// A report nests eleven deep.
constexpr int deepest_nesting = 64;

/// What is wrong with a report, as a clause.
class Damage : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

void expect(bool condition, std::string_view key, std::string_view kind) {
  if (!condition) {
    throw Damage(fmt::format("\"{}\" is not {}", key, kind));
  }
}

Number exact_number(const Json& json) {
  if (json.is_number_float()) {
    return json.get<double>();
  }
  if (json.is_number()) {
    return json.is_number_unsigned() ? static_cast<Number>(json.get<std::uint64_t>())
                                     : static_cast<Number>(json.get<std::int64_t>());
  }
  expect(json.is_string(), "value", "a number");
  const auto& text = json.get_ref<const std::string&>();
  char* end = nullptr;
  const Number number = std::strtold(text.c_str(), &end);
  expect(!text.empty() && end == text.c_str() + text.size(), "value", "a number");
  return number;
}

void append_numbers(const Json& json, std::vector<Number>& numbers) {
  if (!json.is_array()) {
    numbers.push_back(exact_number(json));
    return;
  }
  for (const Json& item : json) {
    append_numbers(item, numbers);
  }
}

class FieldReader {
public:
  explicit FieldReader(const Json& object) : object_(&object) {}

  template <class T> void always(std::string_view key, T& field) { read(member(key), key, field); }
  template <class T> void derived(std::string_view /*key*/, const T& /*field*/) {}
  template <class T> void or_null(std::string_view key, T& field) {
    if (const Json& json = member(key); !json.is_null()) {
      read(json, key, field);
    }
  }
  template <class T> void if_set(std::string_view key, T& field) {
    if (const Json* json = find(key)) {
      read(*json, key, field);
    }
  }
  template <class T> void unless(std::string_view key, T& field, const T& usual) {
    field = usual;
    if_set(key, field);
  }
  static Obstacle& obstacle(FunctionResult& result) { return result.function.obstacle; }
  void graph(std::string_view key, std::optional<ProgramGraph>& field) { if_set(key, field); }
  void numbers(NamedValue& named) {
    append_numbers(member("value"), named.value.elements);
    if (const Json* memory = find("memory")) {
      append_numbers(*memory, named.memory);
    }
  }

  template <class T> static void read(const Json& json, std::string_view key, T& field) {
    if constexpr (std::same_as<T, std::string>) {
      expect(json.is_string(), key, "a string");
      field = with_stray_bytes(json.get_ref<const std::string&>());
    } else if constexpr (std::same_as<T, bool>) {
      expect(json.is_boolean(), key, "true or false");
      field = json.get<bool>();
    } else if constexpr (std::same_as<T, double>) {
      expect(json.is_number() || json.is_null(), key, "a number");
      field = json.is_null() ? std::numeric_limits<double>::quiet_NaN() : json.get<double>();
    } else if constexpr (std::integral<T>) {
      expect(json.is_number_unsigned()
                 ? std::in_range<T>(json.get<std::uint64_t>())
                 : json.is_number_integer() && std::in_range<T>(json.get<std::int64_t>()),
             key, "a whole number within its range");
      field = json.get<T>();
    } else if constexpr (std::is_enum_v<T>) {
      expect(json.is_string(), key, "a string");
      const std::optional<T> choice = value_named<T>(json.get_ref<const std::string&>());
      expect(choice.has_value(), key, "one of its known values");
      field = *choice;
    } else {
      expect(json.is_object(), key, "an object");
      FieldReader fields(json);
      list_fields(fields, field);
    }
  }
  template <class... Kinds>
  static void read(const Json& json, std::string_view key, std::variant<Kinds...>& field) {
    read(json, key, field.template emplace<std::string>());
  }
  template <class T>
  static void read(const Json& json, std::string_view key, std::optional<T>& field) {
    if (!json.is_null()) {
      read(json, key, field.emplace());
    }
  }
  template <class T>
  static void read(const Json& json, std::string_view key, std::vector<T>& items) {
    expect(json.is_array(), key, "a list");
    // A damaged list must not reserve much: its first item is found wanting anyway.
    items.reserve(std::min<std::size_t>(json.size(), 1024));
    for (const Json& item : json) {
      read(item, key, items.emplace_back());
    }
  }

private:
  [[nodiscard]] const Json* find(std::string_view key) const {
    const auto& members = object_->get_ref<const Json::object_t&>();
    const auto found = members.find(key);
    return found == members.end() ? nullptr : &found->second;
  }
  [[nodiscard]] const Json& member(std::string_view key) const {
    const Json* json = find(key);
    if (json == nullptr) {
      throw Damage(fmt::format("\"{}\" is missing", key));
    }
    return *json;
  }

  const Json* object_;
};

void check_indices(const FunctionResult& result) {
  const std::vector<Variable>& variables = result.function.signature.variables;
  for (const Variable& variable : variables) {
    expect(variable.stride.value_or(0) < variables.size(), "stride", "a variable's index");
    for (const Extent* extent : {&variable.rows, &variable.columns}) {
      for (const Extent::Term& term : extent->terms) {
        expect(term.variable < variables.size(), "variable", "a variable's index");
      }
    }
  }
  if (result.mutation) {
    for (const MutantResult& mutant : result.mutation->mutants) {
      for (const std::size_t killer : mutant.killed_by) {
        expect(killer < result.relations.size(), "killed_by", "a list of relations' indices");
      }
    }
  }
  if (result.graph) {
    for (const Edge& edge : result.graph->edges) {
      expect(std::max(edge.from, edge.to) < result.graph->nodes.size(), "edges", "between nodes");
    }
  }
}

/// The format has no field for it. A skipped function's statements are as the user spelt them.
void restore_equalities(FunctionResult& result) {
  for (RelationResult& relation : result.relations) {
    relation.is_equality = result.function.status != Status::skipped &&
                           !relation.statement.starts_with("finite(") &&
                           relation.statement.find(" == ") < relation.statement.find(" when ");
  }
}

/// Turns each function into a value as soon as it is parsed, so the tree never holds more than one.
class RunReader {
public:
  explicit RunReader(std::string file) : file_(std::move(file)) {}

  RunResult read(std::istream& stream) {
    const Json rest = Json::parse(stream, [this](int depth, Event event, Json& parsed) {
      return keeps(depth, event, parsed);
    });
    if (!has_format_ || !rest.contains("functions") || !rest["functions"].is_array()) {
      throw UserError(fmt::format("{} is not a report of metarel. Name a file that predict, check "
                                  "or mutate wrote with --json.",
                                  file_));
    }
    expect(rest["functions"].empty(), "functions", "a list of objects");
    FieldReader fields(rest);
    list_fields(fields, run_);
    expect(run_.shard.index >= 1 && run_.shard.index <= run_.shard.count, "shard", "K of N");
    return std::move(run_);
  }

private:
  using Event = Json::parse_event_t;

  bool keeps(int depth, Event event, const Json& parsed) {
    if (depth > deepest_nesting) {
      throw Damage(fmt::format("it is nested more than {} deep", deepest_nesting));
    }
    if (depth == 1 && event == Event::key) {
      section_ = parsed.get<std::string>();
    } else if (depth == 1 && event == Event::value && section_ == "format") {
      check_format(parsed);
    } else if (depth == 2 && event == Event::object_end && section_ == "functions") {
      add_function(parsed);
      return false;
    }
    return true;
  }

  void check_format(const Json& format) {
    if (format.is_number() && format.get<double>() > json_format) {
      throw UserError(fmt::format("{} has format {}, from a newer release, and this one reads "
                                  "format {}. Update metarel, or write the report again.",
                                  file_, format.dump(), json_format));
    }
    has_format_ = format == json_format;
  }

  void add_function(const Json& parsed) {
    FunctionResult& result = run_.functions.emplace_back();
    try {
      FieldReader::read(parsed, "functions", result);
      check_indices(result);
      restore_equalities(result);
    } catch (const Damage& damage) {
      throw Damage(fmt::format("in function number {}, {}", run_.functions.size(), damage.what()));
    }
  }

  std::string file_;
  std::string section_;
  bool has_format_ = false;
  RunResult run_;
};

[[noreturn]] void refuse_report(const std::string& file, std::string_view cause) {
  throw UserError(fmt::format("{} is damaged or is not a report of metarel: {}. Write it again "
                              "with --json.",
                              file, cause));
}

[[noreturn]] void fail_to_read_report(const std::string& file) {
  throw UserError(fmt::format("cannot read {}: {}. Check the path and its permissions.", file,
                              std::generic_category().message(errno)));
}

} // namespace

RunResult read_json(const std::filesystem::path& path) {
  const std::string file = printable(path.string());
  std::ifstream stream(path, std::ios::binary);
  if (!stream) {
    fail_to_read_report(file);
  }
  try {
    return RunReader(file).read(stream);
  } catch (const Damage& damage) {
    refuse_report(file, damage.what());
  } catch (const Json::parse_error& error) {
    refuse_report(file, stream.eof() ? "it ends too early"
                                     : fmt::format("byte {} is not valid JSON", error.byte));
  } catch (const Json::out_of_range&) {
    refuse_report(file, "it holds a number that is too large");
  } catch (const std::ios_base::failure&) {
    fail_to_read_report(file);
  }
}

} // namespace metarel::report
