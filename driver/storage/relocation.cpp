#include "driver/storage/relocation.h"

#include "extractor/project/paths.h"

#include <algorithm>
#include <cctype>
#include <map>

namespace metarel::driver {
namespace {

using extractor::SourceSpan;

/// Such as "on line 12" or "stats.c:12".
bool mentions_line(std::string_view text) {
  for (std::size_t next = 1; next < text.size(); ++next) {
    const std::string_view before = text.substr(0, next);
    if (std::isdigit(static_cast<unsigned char>(text[next])) != 0 &&
        (before.ends_with(':') || before.ends_with("line ") || before.ends_with("lines "))) {
      return true;
    }
  }
  return false;
}

bool prose_mentions_line(const FunctionResult& result) {
  const auto of_relation = [](const RelationResult& relation) {
    return mentions_line(relation.reason) || mentions_line(relation.condition) ||
           std::ranges::any_of(relation.evidence, mentions_line);
  };
  return mentions_line(result.function.obstacle.remedy) ||
         std::ranges::any_of(result.incidents, mentions_line, &Incident::message) ||
         std::ranges::any_of(result.relations, of_relation);
}

class LineMover {
public:
  LineMover(std::span<const SourceSpan> before, std::span<const SourceSpan> now)
      : before_(before), now_(now) {}

  void move(Location& location) { move(location.line, &real_file(location.file)); }

  /// Without a file, the line may be in any of the definitions, if they agree on where it went.
  void move(unsigned& line, const std::string* file = nullptr) {
    std::optional<unsigned> moved;
    for (std::size_t index = 0; index < before_.size() && line != 0; ++index) {
      const SourceSpan& span = before_[index];
      if (line >= span.first_line && line <= span.last_line &&
          (file == nullptr || *file == real_file(span.file))) {
        const unsigned place = line - span.first_line + now_[index].first_line;
        is_lost_ = is_lost_ || moved.value_or(place) != place;
        moved = place;
      }
    }
    is_lost_ = is_lost_ || (line != 0 && !moved);
    line = moved.value_or(line);
  }

  [[nodiscard]] bool is_lost() const { return is_lost_; }

private:
  const std::string& real_file(const std::string& file) {
    const auto [entry, is_new] = real_files_.try_emplace(file);
    if (is_new) {
      entry->second = extractor::real_path_of(file);
    }
    return entry->second;
  }

  std::span<const SourceSpan> before_;
  std::span<const SourceSpan> now_;
  std::map<std::string, std::string> real_files_;
  bool is_lost_ = false;
};

} // namespace

bool relocate(FunctionResult& result, std::span<const SourceSpan> before,
              std::span<const SourceSpan> now) {
  if (std::ranges::equal(before, now)) {
    return true;
  }
  // Results list places in the order of their lines, which has to stay as it was.
  const auto order_of = [](std::span<const SourceSpan> spans) {
    std::map<SourceSpan, std::size_t> places;
    for (const SourceSpan& span : spans) {
      places.emplace(span, places.size());
    }
    std::vector<std::size_t> order;
    order.reserve(places.size());
    for (const auto& place : places) {
      order.push_back(place.second);
    }
    return order;
  };
  if (before.size() != now.size() || order_of(before) != order_of(now) ||
      prose_mentions_line(result)) {
    return false;
  }

  LineMover mover(before, now);
  for (RelationResult& relation : result.relations) {
    for (Location& location : relation.failing_lines) {
      mover.move(location);
    }
    if (relation.repair) {
      mover.move(relation.repair->location);
    }
    if (relation.explanation) {
      for (auto* influences : {&relation.explanation->lines, &relation.explanation->facts}) {
        for (Explanation::Influence& influence : *influences) {
          mover.move(influence.line);
        }
      }
    }
  }
  if (result.mutation) {
    for (MutantResult& mutant : result.mutation->mutants) {
      mover.move(mutant.mutant.location);
    }
  }
  return !mover.is_lost();
}

} // namespace metarel::driver
