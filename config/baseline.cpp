#include "config/baseline.h"

#include "config/function_settings.h"
#include "core/error.h"
#include "core/files.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <utility>

namespace metarel::config {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr int baseline_format = 1;
constexpr unsigned most_baseline_mebibytes = 64;
constexpr int deepest_baseline = 16;

fs::path resolved(const fs::path& path) {
  std::error_code error;
  const fs::path whole = fs::absolute(path, error);
  const fs::path real = fs::weakly_canonical(whole, error);
  return error ? whole.lexically_normal() : real;
}

[[noreturn]] void refuse_baseline(const fs::path& file, std::string_view cause) {
  throw UserError(fmt::format("{} is not a baseline: {}. Name the right file, or delete this one "
                              "and write the baseline again.",
                              file.string(), cause));
}

std::set<Baseline::Entry> baseline_entries_in(const std::string& text, const fs::path& file) {
  const Json json = Json::parse(text, [&](int depth, Json::parse_event_t, Json&) {
    if (depth > deepest_baseline) {
      refuse_baseline(file, fmt::format("it is nested more than {} deep", deepest_baseline));
    }
    return true;
  });
  const Json& format = json.at("format");
  if (format.is_number_integer() && format > baseline_format) {
    throw UserError(fmt::format("{} has format {}, and this metarel reads format {}. "
                                "Install a newer metarel.",
                                file.string(), format.dump(), baseline_format));
  }
  if (format != baseline_format || !json.at("accepted").is_array()) {
    refuse_baseline(file, R"(it needs "format": 1 and a list "accepted")");
  }
  std::set<Baseline::Entry> entries;
  for (const Json& entry : json.at("accepted")) {
    const auto text_at = [&](const char* key) { return entry.at(key).get<std::string>(); };
    Baseline::Entry read;
    read.file = text_at("file");
    read.function = text_at("function");
    read.relation = text_at("relation");
    entry.at("on").get_to(read.on);
    read.of = text_at("of");
    read.finding = text_at("finding");
    entries.insert(std::move(read));
  }
  return entries;
}

Baseline::Entry baseline_entry(const std::string& file, const Function& function,
                               const RelationResult& relation) {
  return {file,        function.name, relation.id,
          relation.on, relation.of,   std::string(finding_name(relation))};
}

} // namespace

Baseline::Baseline(const fs::path& file) : file_(file), folder_(resolved(file).parent_path()) {}

Baseline Baseline::read(const fs::path& file) {
  if (std::error_code error; !fs::exists(file, error) && !error) {
    throw UserError(fmt::format("there is no baseline {0}. Check the path, or make it with "
                                "--write-baseline {0}.",
                                file.string()));
  }
  Baseline baseline(file);
  try {
    baseline.entries_ = baseline_entries_in(read_file(file, most_baseline_mebibytes), file);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    constexpr std::size_t longest = 200;
    refuse_baseline(file, message.substr(message.find("] ") + 2, longest));
  }
  return baseline;
}

void Baseline::record(const RunResult& run) {
  std::set<std::pair<std::string, std::string>> checked;
  std::set<Entry> found;
  for (const FunctionResult& result : run.functions) {
    if (run.command == Command::predict || result.function.status != Status::ok) {
      continue;
    }
    const std::string file = stored_path_of(result.function);
    checked.emplace(file, result.function.name);
    for (const RelationResult& relation : result.relations) {
      if (!finding_name(relation).empty()) {
        found.insert(baseline_entry(file, result.function, relation));
      }
    }
  }
  std::erase_if(entries_,
                [&](const Entry& entry) { return checked.contains({entry.file, entry.function}); });
  entries_.merge(found);
}

void Baseline::write() const {
  // One finding a line, so that changes merge and review well.
  std::string lines;
  for (const Entry& entry : entries_) {
    const Json json{{"file", entry.file},
                    {"function", entry.function},
                    {"relation", entry.relation},
                    {"on", entry.on},
                    {"of", entry.of},
                    {"finding", entry.finding}};
    lines += (lines.empty() ? "\n  " : ",\n  ") +
             json.dump(-1, ' ', false, Json::error_handler_t::replace);
  }
  write_file(file_,
             fmt::format("{{\"format\": {}, \"accepted\": [{}\n]}}\n", baseline_format, lines));
}

void Baseline::mark(FunctionResult& result) const {
  std::string file;
  for (RelationResult& relation : result.relations) {
    if (finding_name(relation).empty()) {
      continue;
    }
    if (file.empty()) {
      file = stored_path_of(result.function);
    }
    Entry entry = baseline_entry(file, result.function, relation);
    relation.accepted = relation.accepted || entries_.contains(entry);
    // Whether a violation is also a suspect depends on the model, and it is the same fault.
    if (relation.verdict == Verdict::violated) {
      entry.finding = entry.finding == "suspect" ? "violated" : "suspect";
      relation.accepted = relation.accepted || entries_.contains(entry);
    }
  }
}

void Baseline::mark(RunResult& run) const {
  for (FunctionResult& result : run.functions) {
    mark(result);
  }
}

std::string Baseline::stored_path_of(const Function& function) const {
  const fs::path file = resolved(function.location.file);
  // A system header has the same whole path everywhere, and a checkout does not.
  const fs::path relative = file.lexically_relative(folder_);
  const bool is_apart = std::distance(file.begin(), std::ranges::mismatch(file, folder_).in1) <= 1;
  return (is_apart && folder_.has_relative_path() ? file : relative).string();
}

std::size_t update_baseline(const fs::path& file, const RunResult& run) {
  std::error_code ignored;
  const bool exists = fs::is_regular_file(file, ignored) && !fs::is_empty(file, ignored);
  Baseline baseline = exists ? Baseline::read(file) : Baseline(file);
  baseline.record(run);
  baseline.write();
  return baseline.entries().size();
}

} // namespace metarel::config
