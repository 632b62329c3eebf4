#include "driver/corpus/kinship.h"

#include "core/error.h"
#include "core/files.h"
#include "core/paths.h"
#include "core/source_text.h"
#include "core/text.h"
#include "laws/notation/describe.h"
#include "model/corpus/spreadsheet.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

namespace metarel::driver {
namespace {

namespace fs = std::filesystem;

/// The rest of the line after `metarel: DIRECTIVE`.
std::string value_of_directive(std::string_view text, std::string_view directive) {
  const std::string marker = fmt::format("metarel: {} ", directive);
  const std::size_t start = text.find(marker);
  if (start == std::string_view::npos) {
    return {};
  }
  const std::string_view rest = text.substr(start + marker.size());
  return std::string(trim(rest.substr(0, std::min(rest.find('\n'), rest.find("*/")))));
}

std::string stated_original(const fs::path& source) {
  const std::string text = source_text_of(source);
  return value_of_directive(text.substr(0, text.find_first_of("\r\n")), "variant-of");
}

/// The path is relative to the variant's folder, or it is the end of another source's path.
fs::path find_original(const fs::path& variant, const std::string& stated,
                       std::span<const fs::path> sources) {
  const fs::path beside = real_path_of(variant.parent_path() / stated);
  const auto found = std::ranges::find_if(
      sources, [&](const fs::path& source) { return source.native().ends_with("/" + stated); });
  std::error_code ignored;
  return found == sources.end() || fs::exists(beside, ignored) ? beside : *found;
}

} // namespace

Kinship::Kinship(std::span<const fs::path> sources) {
  for (const fs::path& source : sources) {
    const std::string original = stated_original(source);
    const fs::path folder =
        (original.empty() ? source : find_original(source, original, sources)).parent_path();
    sources_.push_back({folder, !original.empty()});
    if (!folders_.contains(folder)) {
      read_groups(folder);
    }
  }
}

void Kinship::read_groups(const fs::path& folder) {
  GroupsByFunction& groups = folders_[folder];
  const fs::path file = folder / "groups.txt";
  std::error_code ignored;
  if (!fs::is_regular_file(file, ignored)) {
    return;
  }
  std::istringstream lines(model::plain_text(read_file(file, most_source_mebibytes), file));
  std::size_t number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    line = trim(line.substr(0, line.find('#')));
    if (line.empty()) {
      continue;
    }
    const std::size_t colon = line.find(':');
    if (colon == 0 || colon == std::string::npos) {
      throw UserError(fmt::format("{}:{}: write each line as `group: function function ...`.",
                                  shown_path_of(file), number));
    }
    const std::string group(trim(line.substr(0, colon)));
    std::istringstream members(line.substr(colon + 1));
    for (std::string member; members >> member;) {
      const std::string one = leading_name_of(groups.try_emplace(member, group).first->second);
      const std::string other = leading_name_of(group);
      if (one != other) {
        joined_[std::max(one, other)] = std::min(one, other);
      }
    }
  }
}

std::string Kinship::leading_name_of(std::string group) const {
  for (auto found = joined_.find(group); found != joined_.end(); found = joined_.find(group)) {
    group = found->second;
  }
  return group;
}

Kin Kinship::kin_of(std::size_t source, const Function& function) const {
  const Source& place = sources_.at(source);
  const GroupsByFunction& groups = folders_.at(place.folder);
  std::string group = value_of_directive(function.comment, "group");
  for (const std::string& name : {function.name, laws::short_name(function.name)}) {
    if (const auto found = groups.find(name); group.empty() && found != groups.end()) {
      group = found->second;
    }
  }
  return {leading_name_of(group), place.holds_variants ? function.name : ""};
}

} // namespace metarel::driver
