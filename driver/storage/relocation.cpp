#include "driver/storage/relocation.h"

#include "core/lists.h"
#include "core/paths.h"

#include <boost/pfr/core.hpp>

#include <algorithm>
#include <map>
#include <variant>

namespace metarel::driver {
namespace {

using extractor::SourceSpan;

class LineMover {
public:
  LineMover(std::span<const SourceSpan> before, std::span<const SourceSpan> now)
      : before_(before), now_(now) {}

  /// Every place that the value holds, at any depth.
  template <typename T> void move_all(T& value) {
    if constexpr (std::is_same_v<std::remove_const_t<T>, Location>) {
      move(value.line, &real_file(value.file));
    } else if constexpr (std::is_same_v<T, Explanation::Influence>) {
      move(value.line);
    } else if constexpr (std::ranges::range<T>) {
      std::ranges::for_each(value, [this](auto&& item) { move_all(item); });
    } else if constexpr (requires { value.has_value(); }) {
      if (value) {
        move_all(*value);
      }
    } else if constexpr (requires { value.valueless_by_exception(); }) {
      std::visit([this](auto& choice) { move_all(choice); }, value);
    } else if constexpr (std::is_aggregate_v<T>) {
      boost::pfr::for_each_field(value, [this](auto& field) { move_all(field); });
    }
  }

  [[nodiscard]] bool is_lost() const { return is_lost_; }

private:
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

  const std::string& real_file(const std::string& file) {
    const auto [entry, is_new] = real_files_.try_emplace(file);
    if (is_new) {
      entry->second = real_path_of(file);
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
    return mapped(places, [&](const auto& place) { return place.second; });
  };
  if (before.size() != now.size() || order_of(before) != order_of(now)) {
    return false;
  }

  LineMover mover(before, now);
  mover.move_all(result);
  return !mover.is_lost();
}

} // namespace metarel::driver
