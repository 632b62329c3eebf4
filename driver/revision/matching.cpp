#include "driver/revision/matching.h"

#include "laws/proposals/names.h"

#include <algorithm>
#include <map>

namespace metarel::driver {
namespace {

using extractor::IndexedFunction;

Hash in_file(const IndexedFunction& one, Hash key) {
  return combine(hash_text(one.file.native()), key);
}

/// As `rms` and `rms_level` do. An edited function under any other name may well be another one.
bool share_their_words(const IndexedFunction& first, const IndexedFunction& second) {
  laws::Words one = laws::Name(first.function->name).own;
  laws::Words other = laws::Name(second.function->name).own;
  std::ranges::sort(one);
  std::ranges::sort(other);
  return std::ranges::includes(one, other) || std::ranges::includes(other, one);
}

class Matcher {
public:
  using Key = Hash (*)(const IndexedFunction&);
  using Test = bool (*)(const IndexedFunction&, const IndexedFunction&);

  Matcher(std::span<const IndexedFunction> today, std::span<const IndexedFunction> earlier)
      : today_(today), matches_(today.size()) {
    for (const IndexedFunction& one : earlier) {
      open_.push_back(&one);
    }
  }

  /// Pairs those that are still open, have one key, and pass the test.
  void match_by(Key key, Test suits = nullptr) {
    std::multimap<Hash, const IndexedFunction**> candidates;
    for (const IndexedFunction*& one : open_) {
      candidates.emplace(key(*one), &one);
    }
    for (std::size_t index = 0; index < today_.size(); ++index) {
      auto [next, end] = candidates.equal_range(key(today_[index]));
      for (; next != end && matches_[index] == nullptr; ++next) {
        const IndexedFunction*& old = *next->second;
        if (old != nullptr && (suits == nullptr || suits(*old, today_[index]))) {
          matches_[index] = std::exchange(old, nullptr);
        }
      }
    }
    std::erase(open_, nullptr);
  }

  [[nodiscard]] std::vector<const IndexedFunction*> take() { return std::move(matches_); }

private:
  std::span<const IndexedFunction> today_;
  std::vector<const IndexedFunction*> matches_;
  std::vector<const IndexedFunction*> open_;
};

} // namespace

std::vector<const IndexedFunction*> match_functions(std::span<const IndexedFunction> today,
                                                    std::span<const IndexedFunction> earlier) {
  using One = const IndexedFunction&;
  Matcher matcher(today, earlier);
  matcher.match_by([](One one) { return in_file(one, hash_text(one.function->symbol)); });
  matcher.match_by([](One one) { return hash_text(one.function->symbol); });
  matcher.match_by([](One one) { return combine(hash_text(one.function->name), one.code); });
  matcher.match_by([](One one) { return in_file(one, hash_text(one.function->name)); });
  matcher.match_by([](One one) { return one.reach; });
  matcher.match_by([](One one) { return in_file(one, one.code); }, share_their_words);
  matcher.match_by([](One one) { return in_file(one, one.type); }, share_their_words);
  return matcher.take();
}

} // namespace metarel::driver
