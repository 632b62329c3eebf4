#include "config/baseline.h"

#include "config/function_settings.h"
#include "config/held_json.h"
#include "core/error.h"
#include "core/files.h"
#include "core/paths.h"
#include "core/user_text.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <sys/stat.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

namespace metarel::config {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr int baseline_format = 1;
constexpr unsigned most_baseline_mebibytes = 64;
constexpr int deepest_baseline = 100;

[[noreturn]] void refuse_baseline(const fs::path& file, std::string_view cause) {
  throw UserError(fmt::format("{} is not a baseline: {}. Name the right file, or delete this one "
                              "and write the baseline again.",
                              file.string(), cause));
}

/// As it reads back from the file: JSON cannot hold bytes that are not UTF-8.
std::string as_stored(const std::string& text) {
  const bool is_ascii = std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
  return is_ascii ? text
                  : Json::parse(Json(text).dump(-1, ' ', false, Json::error_handler_t::replace))
                        .get<std::string>();
}

std::string place_from(const fs::path& folder, const fs::path& path) {
  const fs::path real = real_path_of(path);
  // A system header has the same whole path everywhere, and a checkout does not.
  const bool is_apart = std::distance(real.begin(), std::ranges::mismatch(real, folder).in1) <= 1;
  return as_stored(is_apart && folder.has_relative_path() ? real : real.lexically_relative(folder));
}

Baseline::Entry entry_in(const Json& json) {
  const auto text_at = [&](const char* key) { return json.at(key).get<std::string>(); };
  Baseline::Entry entry;
  entry.file = text_at("file");
  entry.function = text_at("function");
  entry.relation = text_at("relation");
  json.at("on").get_to(entry.on);
  entry.of = text_at("of");
  entry.finding = text_at("finding");
  return entry;
}

void add_line(const nlohmann::ordered_json& json, std::string& lines) {
  lines += (lines.empty() ? "\n  " : ",\n  ") +
           json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void parse_baseline(const std::string& text, const fs::path& file,
                    const std::function<void(const Json&)>& take_accepted,
                    const std::function<void(const Json&)>& take_held) {
  using Event = Json::parse_event_t;
  std::string section;
  const Json rest = Json::parse(text, [&](int depth, Event event, const Json& parsed) {
    if (depth > deepest_baseline) {
      refuse_baseline(file, fmt::format("it is nested more than {} deep", deepest_baseline));
    }
    if (depth == 1 && event == Event::key) {
      section = parsed.get<std::string>();
    } else if (depth == 1 && section == "format" && parsed.is_number_integer() &&
               parsed > baseline_format) {
      throw UserError(fmt::format("{} has format {}, and this metarel reads format {}. "
                                  "Install a newer metarel.",
                                  file.string(), parsed.dump(), baseline_format));
    } else if (depth == 2 && event == Event::object_end &&
               (section == "accepted" || section == "held")) {
      (section == "held" ? take_held : take_accepted)(parsed);
    }
    // No entry is kept: after each one, the parser goes through all that its list holds.
    return depth < 2 || event != Event::object_end || (depth > 2 && section == "held");
  });
  if (rest.at("format") != baseline_format || rest.at("accepted") != Json::array()) {
    refuse_baseline(file, R"(it needs "format": 1 and a list of objects "accepted")");
  }
}

} // namespace

Baseline::Baseline(const fs::path& file) : file_(file), folder_(real_path_of(file).parent_path()) {}

Baseline Baseline::read(const fs::path& file) {
  if (std::error_code error; !fs::exists(file, error) && !error) {
    throw UserError(fmt::format("there is no baseline {0}. Check the path, or make it with "
                                "--write-baseline {0}.",
                                file.string()));
  }
  const std::string text = read_file(file, most_baseline_mebibytes);
  refuse_utf16(file, text);
  try {
    return within_memory(file, [&] {
      Baseline baseline(file);
      baseline.text_hash_ = std::hash<std::string>{}(text);
      const auto take_accepted = [&](const Json& json) {
        baseline.entries_.insert(baseline.entries_.end(), baseline.placed(entry_in(json)));
      };
      const auto take_held = [&](const Json& json) {
        const Entry function = baseline.placed({json.at("file"), json.at("function")});
        baseline.held_[{function, json.value("symbol", function.function)}].push_back(
            read_held(json));
      };
      parse_baseline(text, file, take_accepted, take_held);
      return baseline;
    });
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    constexpr std::size_t longest = 200;
    refuse_baseline(file, message.substr(message.find("] ") + 2, longest));
  } catch (const std::invalid_argument& error) {
    refuse_baseline(file, error.what());
  }
}

Baseline Baseline::read_or_start(const fs::path& file) {
  std::error_code ignored;
  const bool exists = fs::is_regular_file(file, ignored) && !fs::is_empty(file, ignored);
  return exists ? read(file) : Baseline(file);
}

Baseline::Entry Baseline::placed(Entry entry) {
  std::string spelling = entry.file;
  // A backslash parts folders, unless a file really has one in its name.
  if (std::error_code ignored;
      spelling.find('\\') != std::string::npos && !fs::exists(path_of(entry), ignored)) {
    std::ranges::replace(entry.file, '\\', '/');
  }
  entry.file = place_of(path_of(entry));
  spellings_.try_emplace(entry.file, std::move(spelling));
  return entry;
}

void Baseline::record(const RunResult& run, bool takes_held) {
  std::set<std::pair<std::string, std::string>> checked;
  std::set<Entry> found;
  for (const FunctionResult& result : run.functions) {
    if (run.command == Command::predict || result.function.status != Status::ok) {
      continue;
    }
    const Entry function = entry_of(result.function);
    // A check that was cut short, or that left out old findings, may miss one that is still there.
    if (!result.cut_short && run.since.empty()) {
      checked.emplace(function.file, function.function);
    }
    if (takes_held && !result.is_only_kin()) {
      held_[{function, result.function.symbol}] = result.held;
    }
    for (const RelationResult& relation : result.relations) {
      if (const auto entries = entries_for(result.function, relation); !entries.empty()) {
        found.insert(entries.front());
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
    const nlohmann::ordered_json json{{"file", spelling_of(entry)},
                                      {"function", entry.function},
                                      {"relation", entry.relation},
                                      {"on", entry.on},
                                      {"of", entry.of},
                                      {"finding", entry.finding}};
    add_line(json, lines);
  }
  const std::string held = lines_of_held();
  const std::string text =
      fmt::format("{{\"format\": {}, \"accepted\": [{}\n]{}}}\n", baseline_format, lines,
                  held.empty() ? "" : ", \"held\": [" + held + "\n]");
  if (text.size() > std::size_t{most_baseline_mebibytes} << 20U) {
    throw UserError(
        fmt::format("{} would be larger than the limit of {} MiB. Keep one baseline for "
                    "each part of the project.",
                    file_.string(), most_baseline_mebibytes));
  }
  write_file(file_, text);
}

std::string Baseline::lines_of_held() const {
  std::string lines;
  for (const auto& [holder, relations] : held_) {
    const auto& [entry, symbol] = holder;
    for (const HeldRelation& held : relations) {
      nlohmann::ordered_json json{{"file", spelling_of(entry)}, {"function", entry.function}};
      if (symbol != entry.function) {
        json["symbol"] = symbol;
      }
      write_held(held, json);
      add_line(json, lines);
    }
  }
  return lines;
}

std::vector<HeldRelation> Baseline::held_by(const Function& function) const {
  const auto found =
      held_.empty() ? held_.end() : held_.find({entry_of(function), function.symbol});
  return found == held_.end() ? std::vector<HeldRelation>() : found->second;
}

std::size_t Baseline::held_count() const {
  return std::transform_reduce(held_.begin(), held_.end(), std::size_t{0}, std::plus(),
                               [](const auto& entry) { return entry.second.size(); });
}

Hash Baseline::hash_of_held() const {
  return held_.empty() ? 0 : combine(hash_text(folder_.native()), text_hash_);
}

std::set<Baseline::Entry> Baseline::guarded_functions() const {
  std::set<Entry> functions;
  for (const auto& [holder, relations] : held_) {
    functions.insert(holder.first);
  }
  return functions;
}

void Baseline::mark(FunctionResult& result) const {
  for (RelationResult& relation : result.relations) {
    for (const Entry& entry : entries_for(result.function, relation)) {
      relation.finding.accepted = relation.finding.accepted || entries_.contains(entry);
    }
  }
}

std::vector<Baseline::Entry> Baseline::entries_for(const Function& function,
                                                   const RelationResult& relation) const {
  if (finding_name(relation).empty() || relation.is_unjudged_requirement()) {
    return {};
  }
  Entry entry = entry_of(function);
  entry.relation = relation.id;
  entry.on = relation.on;
  entry.of = relation.of;
  entry.finding = finding_name(relation);
  std::vector<Entry> entries{entry};
  // What a violation is called depends on the model and on the past, and it is the same fault.
  for (const char* const finding : {"suspect", "violated", "regression"}) {
    if (relation.check.verdict == Verdict::violated && finding != entry.finding) {
      entries.emplace_back(entry).finding = finding;
    }
  }
  return entries;
}

Baseline::Entry Baseline::entry_of(const Function& function) const {
  return {.file = place_of(function.location.file), .function = as_stored(function.name)};
}

std::string Baseline::place_of(const std::string& file) const {
  const std::size_t name = file.rfind('/') + 1;
  struct stat status{};
  if (lstat(file.c_str(), &status) == 0 && S_ISLNK(status.st_mode)) {
    return place_from(folder_, file);
  }
  const auto [folder, is_new] = folders_.try_emplace(file.substr(0, name));
  if (is_new) {
    const std::string place = place_from(folder_, name == 0 ? "." : folder->first);
    folder->second = place == "." ? "" : (fs::path(place) / "").string();
  }
  return folder->second + as_stored(file.substr(name));
}

std::string Baseline::path_of(const Entry& entry) const {
  return entry.file.starts_with('/') ? entry.file : folder_.native() + '/' + entry.file;
}

const std::string& Baseline::spelling_of(const Entry& entry) const {
  const auto spelling = spellings_.find(entry.file);
  return spelling == spellings_.end() ? entry.file : spelling->second;
}

} // namespace metarel::config
