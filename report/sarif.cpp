#include "core/hash.h"
#include "report/common/diagnostics.h"
#include "report/common/json_writer.h"
#include "report/common/sources.h"
#include "report/common/wording.h"
#include "report/documents.h"

#include <fmt/core.h>

#include <array>
#include <cctype>
#include <map>

namespace metarel::report {
namespace {

struct Rule {
  std::string_view id;
  std::string_view level;
  std::string_view summary;
  std::string_view help;
};

/// One for each `Concern`, in its order, and last one for survivors.
constexpr std::array<Rule, 6> sarif_rules = {{
    {"required-relation", "error", "A required relation is violated",
     "metarel.toml requires this relation, and a pair of inputs broke it by more than rounding "
     "explains. Replay the counterexample."},
    {"suspect", "error", "A relation that was meant to hold is violated",
     "This is probably a bug. Replay the counterexample. If the behaviour is intended, accept it "
     "in metarel.toml."},
    {"out-of-bounds", "warning", "A function reaches outside an argument's buffer",
     "Mend the index. If the buffer is meant to be larger, state its length in metarel.toml."},
    {"incident", "warning", "Something went wrong while a function ran",
     "Replay the input. If it is outside the function's domain, state the range in metarel.toml."},
    {"fragile", "note", "A relation breaks at extreme magnitudes",
     "Overflow, underflow or cancellation spoils a result that could be represented."},
    {"surviving-mutant", "note", "No relation notices a change to the code",
     "The change alters the output, yet every relation still holds. Add a relation or a test "
     "with an expected value. To leave a line's mutants out, add `// metarel: ignore` to it."},
}};

std::string uri_of(const std::string& file) {
  std::string uri = file.starts_with('/') ? "file://" : "";
  for (const char letter : file) {
    const auto byte = static_cast<unsigned char>(letter);
    if ((byte < 0x80 && std::isalnum(byte) != 0) ||
        std::string_view("/-._~").find(letter) != std::string_view::npos) {
      uri += letter;
    } else {
      uri += fmt::format("%{:02X}", byte);
    }
  }
  return uri;
}

/// In a message, `{0}` is a placeholder and `[a](1)` a link.
std::string sarif_text(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    if (letter == '{' || letter == '}') {
      escaped += letter;
    } else if (letter == '(' && escaped.ends_with(']')) {
      escaped += ' ';
    }
    escaped += letter;
  }
  return escaped;
}

class SarifWriter {
public:
  explicit SarifWriter(const TextSink& sink) : json_(sink) {}

  void write(const RunView& run) {
    json_.object([&] {
      json_.member("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
      json_.member("version", "2.1.0");
      json_.key("runs").array([&] {
        json_.object([&] {
          json_.key("tool").object([&] { json_.key("driver").object([&] { write_driver(); }); });
          json_.key("invocations").array([&] { json_.object([&] { write_invocation(run); }); });
          json_.member("columnKind", "utf16CodeUnits");
          json_.key("results").array([&] {
            for (const FunctionResult& result : run.functions) {
              write_results(result);
            }
          });
        });
      });
    });
    json_.finish();
  }

private:
  void write_text(std::string_view key, std::string_view text) {
    json_.key(key).object([&] { json_.member("text", sarif_text(text)); });
  }

  void write_driver() {
    json_.member("name", "metarel");
    json_.member("version", METAREL_VERSION);
    json_.key("rules").objects(sarif_rules, [&](const Rule& rule) {
      json_.break_line();
      json_.member("id", rule.id);
      write_text("shortDescription", rule.summary);
      write_text("fullDescription", rule.help);
      write_text("help", rule.help);
      json_.key("defaultConfiguration").object([&] { json_.member("level", rule.level); });
    });
  }

  void write_invocation(const RunView& run) {
    json_.member("executionSuccessful", run.errors.empty());
    json_.key("toolExecutionNotifications").objects(run.errors, [&](const InputError& error) {
      json_.member("level", "error");
      write_text("message", error.message);
      json_.key("locations").array([&] { json_.object([&] { write_place({error.file}); }); });
    });
  }

  void write_place(const Location& location) {
    json_.key("physicalLocation").object([&] {
      json_.key("artifactLocation").object([&] { json_.member("uri", uri_of(location.file)); });
      if (location.line == 0) {
        return;
      }
      json_.key("region").object([&] {
        json_.member("startLine", location.line);
        if (location.column > 0) {
          const Sources::Token token = sources_.utf16_token_at(location);
          json_.member("startColumn", token.begin + 1);
          json_.member("endColumn", token.end + 1);
        }
      });
    });
  }

  /// `identity` says what the result is about without naming a line, so that it survives edits.
  void write_basics(std::size_t rule, const std::string& message, const Function& function,
                    const Location& location, const std::string& identity) {
    json_.break_line();
    json_.member("ruleId", sarif_rules.at(rule).id);
    json_.member("ruleIndex", rule);
    json_.member("level", sarif_rules.at(rule).level);
    write_text("message", message);
    json_.key("locations").array([&] {
      json_.object([&] {
        write_place(location);
        json_.key("logicalLocations").array([&] {
          json_.object([&] {
            json_.member("fullyQualifiedName", function.name);
            json_.member("kind", "function");
          });
        });
      });
    });
    const Hash hash = hash_text(
        fmt::format("{} {} {} {}", rule, function.location.file, function.symbol, identity));
    json_.key("partialFingerprints").object([&] {
      json_.member("metarel/v1", fmt::format("{:016x}:{}", hash, ++occurrences_[hash]));
    });
  }

  void write_related_locations(const RelationResult& relation) {
    std::size_t id = 0;
    const auto write_related = [&](const Location& location, const std::string& message) {
      json_.object([&] {
        json_.member("id", ++id);
        write_place(location);
        write_text("message", message);
      });
    };
    json_.key("relatedLocations").array([&] {
      for (const Location& line : relation.failing_lines) {
        write_related(line, "Only failing pairs reach this line.");
      }
      if (const auto& repair = relation.repair) {
        write_related(repair->location, "The relation holds if you " + repair->description + ".");
      }
    });
  }

  void write_diagnostic(const Function& function, const Diagnostic& diagnostic) {
    const RelationResult* relation = diagnostic.relation;
    std::string message = diagnostic.message + ".";
    std::string identity = diagnostic.message;
    if (relation != nullptr) {
      message += "\nExpected: " + relation->statement;
      identity = fmt::format("{} {} {}", relation->id, joined(relation->on, ","), relation->of);
    }
    if (!diagnostic.example.empty()) {
      message += "\nFound: " + joined(diagnostic.example, "; ");
    }
    if (relation != nullptr && !relation->evidence.empty()) {
      message += "\nEvidence: " + joined(relation->evidence, "; ");
    }
    write_basics(static_cast<std::size_t>(diagnostic.concern), message, function,
                 {function.location.file, function.location.line}, identity);
    if (relation != nullptr) {
      write_related_locations(*relation);
    }
    json_.key("suppressions").array([&] {
      if (diagnostic.accepted()) {
        json_.object([&] { json_.member("kind", "external"); });
      }
    });
  }

  void write_results(const FunctionResult& result) {
    for (const Diagnostic& diagnostic : diagnose(result)) {
      json_.object([&] { write_diagnostic(result.function, diagnostic); });
    }
    for (const Mutant* mutant : survivors_of(result)) {
      json_.object([&] {
        write_basics(sarif_rules.size() - 1,
                     fmt::format("No relation of {} notices this change: {}.", result.function.name,
                                 mutant->description),
                     result.function, mutant->location, mutant->description);
        json_.key("suppressions").array([] {});
      });
    }
  }

  JsonWriter json_;
  Sources sources_;
  std::map<Hash, std::size_t> occurrences_;
};

} // namespace

void write_sarif(const RunView& run, const TextSink& sink) { SarifWriter(sink).write(run); }

} // namespace metarel::report
