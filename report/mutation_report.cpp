#include "report/common/json_writer.h"
#include "report/common/sources.h"
#include "report/common/unicode.h"
#include "report/documents.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace metarel::report {
namespace {

struct MutantStatus {
  std::string_view name;
  std::string_view reason;
};

/// For each `MutantClass`. Viewers score neither errors nor ignored mutants, so their score is
/// ours.
constexpr std::array<MutantStatus, 4> mutant_statuses = {{
    {"Killed", "A relation was violated."},
    {"Survived", "The output changed, yet every relation held."},
    {"RuntimeError", "It crashed or timed out, which does not count as a kill."},
    {"Ignored", "No tried input changed its output."},
}};

struct MutantPlace {
  std::size_t function = 0;
  std::size_t mutant = 0;
};

std::string pair_id(std::size_t function, std::size_t index) {
  return fmt::format("{}.{}", function, index);
}

/// A viewer puts `replacement` over `location`, so there is none unless that gives the mutant.
void write_change(JsonWriter& json, const Mutant& mutant, Sources& sources) {
  std::optional<Sources::Region> region = sources.edited_by(mutant);
  if (region) {
    json.member("replacement", mutant.edit->text);
  } else {
    const Sources::Token token = sources.utf16_token_at(mutant.location);
    const std::size_t line = std::max(mutant.location.line, 1U);
    region = {{line, token.begin + 1}, {line, token.end + 1}};
  }
  const auto write_position = [&](std::string_view key, Sources::Position position) {
    json.object(key, [&] {
      json.member("line", position.line);
      json.member("column", position.column);
    });
  };
  json.object("location", [&] {
    write_position("start", region->start);
    write_position("end", region->end);
  });
}

void write_mutant_entry(JsonWriter& json, const RunView& run, MutantPlace place, Sources& sources) {
  const FunctionResult& function = run.functions[place.function];
  const MutantResult& result = function.mutation->mutants[place.mutant];
  const Mutant& mutant = result.mutant;
  const MutantStatus& status = mutant_statuses.at(static_cast<std::size_t>(result.result));
  json.member("id", pair_id(place.function, place.mutant));
  json.member("mutatorName", mutant.mutation);
  json.member("description", fmt::format("{} ({})", mutant.description, function.function.name));
  json.member("status", status.name);
  json.member("statusReason", status.reason);
  write_change(json, mutant, sources);
  // Every relation that held is run on every mutant, but a composite only where it may kill.
  json.array("coveredBy", [&] {
    for (std::size_t index = 0; index < function.relations.size(); ++index) {
      const RelationResult& relation = function.relations[index];
      if (relation.check.verdict == Verdict::held &&
          (relation.origin != Origin::composed ||
           std::ranges::count(result.killed_by, index) > 0)) {
        json.value(pair_id(place.function, index));
      }
    }
  });
  json.array("killedBy", [&] {
    for (const std::size_t relation : result.killed_by) {
      json.value(pair_id(place.function, relation));
    }
  });
}

void write_mutated_files(JsonWriter& json, const RunView& run) {
  std::map<std::string, std::vector<MutantPlace>> files;
  for (std::size_t function = 0; function < run.functions.size(); ++function) {
    const auto& mutation = run.functions[function].mutation;
    for (std::size_t index = 0; mutation && index < mutation->mutants.size(); ++index) {
      files[mutation->mutants[index].mutant.location.file].push_back({function, index});
    }
  }
  Sources sources;
  for (const auto& file : files) {
    json.object(valid_utf8(file.first), [&] {
      json.member("language", run.functions[file.second.front().function].function.language);
      json.member("source", sources.text_of(file.first));
      json.records("mutants", file.second,
                   [&](MutantPlace place) { write_mutant_entry(json, run, place, sources); });
    });
  }
}

/// Each relation that held is a test.
void write_test_files(JsonWriter& json, const RunView& run) {
  std::map<std::string, std::vector<std::size_t>> files;
  for (std::size_t function = 0; function < run.functions.size(); ++function) {
    if (run.functions[function].mutation) {
      files[run.functions[function].function.location.file].push_back(function);
    }
  }
  const auto write_tests = [&](std::size_t function) {
    const FunctionResult& result = run.functions[function];
    for (std::size_t index = 0; index < result.relations.size(); ++index) {
      if (result.relations[index].check.verdict == Verdict::held) {
        json.record([&] {
          json.member("id", pair_id(function, index));
          json.member("name", result.relations[index].statement);
        });
      }
    }
  };
  for (const auto& file : files) {
    json.object(valid_utf8(file.first), [&] {
      json.array("tests", [&] { std::ranges::for_each(file.second, write_tests); });
    });
  }
}

} // namespace

void write_mutation_report(const RunView& run, const TextSink& sink) {
  const long low = std::clamp(std::lround(run.min_score.value_or(0.6) * 100), 0L, 100L);
  JsonWriter json(sink);
  json.object([&] {
    json.member("schemaVersion", "2");
    json.object("thresholds", [&] {
      json.member("high", std::max(low, 80L));
      json.member("low", low);
    });
    json.object("framework", [&] {
      json.member("name", "metarel");
      json.member("version", METAREL_VERSION);
    });
    json.object("files", [&] { write_mutated_files(json, run); });
    json.object("testFiles", [&] { write_test_files(json, run); });
  });
  json.finish();
}

} // namespace metarel::report
