#include "core/hash.h"
#include "core/lists.h"
#include "core/paths.h"
#include "report/common/diagnostics.h"
#include "report/common/json_writer.h"
#include "report/common/line_hashes.h"
#include "report/common/sources.h"
#include "report/common/wording.h"
#include "report/documents.h"

#include <fmt/core.h>

#include <array>
#include <cctype>
#include <cmath>
#include <filesystem>
#include <map>

namespace metarel::report {
namespace {

struct Rule {
  std::string_view id;
  std::string_view level;
  std::string_view summary;
  std::string_view help;
};

/// Fingerprints hold their numbers, so new ones go last.
constexpr std::array<Rule, 8> sarif_rules = {{
    {"required-relation", "error", "A required relation is violated, or was not judged",
     "metarel.toml requires this relation. If a pair of inputs broke it, replay the "
     "counterexample. If it was not judged, the message says what stood in the way."},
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
    {"regression", "error", "A relation that held before this change is violated",
     "Replay the counterexample. If the change is intended, accept it with --write-baseline."},
    {"changed-result", "note", "A function gives other results, and no relation breaks",
     "Check that the change is meant to alter what the function computes."},
}};
/// For each `Concern`, in its order.
constexpr std::array<std::size_t, 7> rule_numbers{6, 0, 1, 2, 3, 7, 4};
constexpr std::size_t rule_for_survivors = 5;

/// SARIF forbids `.` and `..` in a URI, and GitHub follows no symbolic link. A relative path stays
/// so where it leads to a file below the working directory.
std::string resolved_path_of(const std::filesystem::path& file) {
  namespace fs = std::filesystem;
  std::error_code error;
  const fs::path here = fs::current_path(error);
  const fs::path real = real_path_of(file);
  const fs::path below = real.lexically_relative(here);
  const bool is_below = !below.empty() && *below.begin() != ".." && below != ".";
  return file.is_relative() && is_below ? below : real;
}

std::string uri_of(const std::string& path) {
  std::string uri = path.starts_with('/') ? "file://" : "";
  for (const char letter : path) {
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

/// A line that a result's message links to. GitHub shows related locations in no other way.
struct RelatedLine {
  Location location;
  /// A sentence that "line 8" ends.
  std::string lead;
  /// The same, to be read at the line itself.
  std::string note;
};

std::vector<RelatedLine> related_lines_of(const RelationResult& relation) {
  std::vector<RelatedLine> lines;
  lines.reserve(relation.finding.failing_lines.size() + 1);
  for (const Location& line : relation.finding.failing_lines) {
    lines.push_back({line, "Only failing pairs reach", "Only failing pairs reach this line."});
  }
  if (const auto& repair = relation.finding.repair) {
    const std::string hint = "The relation holds if you " + repair->description;
    lines.push_back({repair->location, hint + " on", hint + "."});
  }
  return lines;
}

/// The escaped sentences. Each line's id is its place, counted from 1.
std::string links_to(const std::vector<RelatedLine>& lines, const std::string& own_file) {
  std::string text;
  for (std::size_t at = 0; at < lines.size(); ++at) {
    const auto& [location, lead, note] = lines[at];
    if (at > 0 && lead == lines[at - 1].lead) {
      text.back() = ',';
    } else {
      text += "\n" + sarif_text(lead);
    }
    text += fmt::format(" [line {}]({}){}.", location.line, at + 1,
                        location.file == own_file ? "" : " of " + sarif_text(location.file));
  }
  return text;
}

std::string also_broken(std::span<const std::string> symptoms) {
  return symptoms.empty() ? "" : "\nIt also breaks: " + joined(symptoms, "; ");
}

class SarifWriter {
public:
  explicit SarifWriter(const TextSink& sink) : json_(sink) {}

  void write(const RunView& run) {
    json_.object([&] {
      json_.member("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
      json_.member("version", "2.1.0");
      json_.array("runs", [&] {
        json_.object([&] {
          json_.object("tool", [&] { json_.object("driver", [&] { write_driver(); }); });
          json_.array("invocations", [&] { json_.object([&] { write_invocation(run); }); });
          json_.member("columnKind", "utf16CodeUnits");
          json_.array("results", [&] { write_all_results(run); });
        });
      });
    });
    json_.finish();
  }

private:
  void write_all_results(const RunView& run) {
    for (const Fault& fault : run.faults) {
      json_.record([&] { write_fault(run.functions[fault.members.front().function], fault); });
    }
    for (const FunctionResult& result : run.functions) {
      write_results(result);
    }
  }

  void write_text(std::string_view key, std::string_view text) {
    json_.object(key, [&] { json_.member("text", sarif_text(text)); });
  }

  void write_driver() {
    json_.member("name", "metarel");
    json_.member("version", METAREL_VERSION);
    json_.records("rules", sarif_rules, [&](const Rule& rule) {
      json_.member("id", rule.id);
      write_text("shortDescription", rule.summary);
      write_text("fullDescription", rule.help);
      write_text("help", rule.help);
      json_.object("defaultConfiguration", [&] { json_.member("level", rule.level); });
    });
  }

  void write_invocation(const RunView& run) {
    json_.member("executionSuccessful", run.errors.empty());
    json_.objects("toolExecutionNotifications", run.errors, [&](const InputError& error) {
      json_.member("level", "error");
      write_text("message", error.message);
      json_.array("locations", [&] { json_.object([&] { write_place({error.file}); }); });
    });
  }

  void write_place(const Location& location) {
    const auto [uri, is_new] = uris_.try_emplace(location.file);
    if (is_new) {
      uri->second = uri_of(resolved_path_of(location.file));
    }
    const std::string& text = uri->second;
    json_.object("physicalLocation", [&] {
      json_.object("artifactLocation", [&] { json_.member("uri", text); });
      if (location.line == 0) {
        return;
      }
      json_.object("region", [&] {
        json_.member("startLine", location.line);
        if (location.column > 0) {
          const Sources::Token token = sources_.utf16_token_at(location);
          json_.member("startColumn", token.begin + 1);
          json_.member("endColumn", token.end + 1);
        }
      });
    });
  }

  /// The only fingerprint that GitHub reads. It needs the source.
  void write_line_hash(const Location& location) {
    const auto [hashes, is_new] = line_hashes_.try_emplace(location.file);
    if (is_new) {
      hashes->second = line_hashes_of(sources_.text_of(location.file));
    }
    if (sources_.line(location.file, location.line)) {
      json_.member("primaryLocationLineHash", hashes->second.at(location.line - 1));
    }
  }

  /// `message` is escaped already. `identity` says what the result is about without naming a line,
  /// so that it survives edits.
  void write_basics(std::size_t rule, const std::string& message, const Function& function,
                    const Location& location, const std::string& identity) {
    json_.member("ruleId", sarif_rules.at(rule).id);
    json_.member("ruleIndex", rule);
    json_.member("level", sarif_rules.at(rule).level);
    json_.object("message", [&] { json_.member("text", message); });
    json_.array("locations", [&] {
      json_.object([&] {
        write_place(location);
        json_.array("logicalLocations", [&] {
          json_.object([&] {
            json_.member("fullyQualifiedName", function.name);
            json_.member("kind", "function");
          });
        });
      });
    });
    const Hash hash = hash_text(
        fmt::format("{} {} {} {}", rule, function.location.file, function.symbol, identity));
    json_.object("partialFingerprints", [&] {
      json_.member("metarel/v1", fmt::format("{:016x}:{}", hash, ++occurrences_[hash]));
      write_line_hash(location);
    });
    json_.array("suppressions", [] {});
  }

  /// The message ends with `more`, and then with links to the finding's own lines and to `others`.
  void write_diagnostic(const Function& function, const Diagnostic& diagnostic,
                        const std::string& more = "", const std::vector<RelatedLine>& others = {}) {
    const RelationResult* relation = diagnostic.relation;
    std::string message = diagnostic.message + (diagnostic.message.ends_with('.') ? "" : ".");
    std::string identity = diagnostic.message;
    if (relation != nullptr) {
      message += "\nExpected: " + relation->statement;
      identity = fmt::format("{} {} {}", relation->id, joined(relation->on, ","), relation->of);
    }
    if (!diagnostic.example.empty()) {
      message += "\nFound: " + joined(diagnostic.example, "; ");
    }
    if (!diagnostic.evidence.empty()) {
      message += "\nEvidence: " + joined(diagnostic.evidence, "; ");
    }
    std::vector<RelatedLine> lines =
        relation == nullptr ? std::vector<RelatedLine>() : related_lines_of(*relation);
    append(lines, others);
    write_basics(rule_numbers.at(static_cast<std::size_t>(diagnostic.concern)),
                 sarif_text(message + more) + links_to(lines, function.location.file), function,
                 {function.location.file, function.location.line}, identity);
    std::size_t id = 0;
    json_.objects("relatedLocations", lines, [&](const RelatedLine& line) {
      json_.member("id", ++id);
      write_place(line.location);
      write_text("message", line.note);
    });
  }

  void write_fault(const FunctionResult& result, const Fault& fault) {
    std::string more = fault.confidence ? "\nRating: " + confidence_text(*fault.confidence) : "";
    more += also_broken(other_symptoms(result, fault));
    const auto victim = [](const Fault::Member& member) {
      return RelatedLine{member.location, "It also shows in " + member.name + ", on",
                         member.message + "."};
    };
    write_diagnostic(result.function, leading_suspect(result, fault), more,
                     mapped(std::span(fault.members).subspan(1), victim));
    if (fault.confidence) {
      json_.member("rank", std::round(*fault.confidence * 1000) / 10);
    }
  }

  void write_results(const FunctionResult& result) {
    for (const Diagnostic& diagnostic : diagnose(result)) {
      // GitHub raises an alert even for a result that is marked as suppressed.
      if (!diagnostic.accepted() && diagnostic.concern != Concern::suspect) {
        const auto lines = mapped(changed_lines(diagnostic, result), [](const Location& line) {
          return RelatedLine{line, "The change is in", "This line has changed."};
        });
        json_.record([&] {
          write_diagnostic(result.function, diagnostic, also_broken(other_symptoms(diagnostic)),
                           lines);
        });
      }
    }
    for (const Mutant* mutant : survivors_of(result)) {
      json_.record([&] {
        write_basics(rule_for_survivors,
                     sarif_text(fmt::format("No relation of {} notices this change: {}.",
                                            result.function.name, mutant->description)),
                     result.function, mutant->location, mutant->description);
      });
    }
  }

  JsonWriter json_;
  Sources sources_;
  std::map<std::string, std::string> uris_;
  std::map<std::string, std::vector<std::string>> line_hashes_;
  std::map<Hash, std::size_t> occurrences_;
};

} // namespace

void write_sarif(const RunView& run, const TextSink& sink) { SarifWriter(sink).write(run); }

} // namespace metarel::report
