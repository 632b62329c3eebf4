#include "laws/proposals/kin.h"

#include "core/lists.h"
#include "core/ranges.h"
#include "laws/notation/describe.h"
#include "laws/proposals/statements.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>

namespace metarel::laws {
namespace {

constexpr std::ptrdiff_t reach_in_a_bucket = 24;
constexpr std::size_t most_of_a_bucket = 2;
constexpr std::size_t most_kin = 6;

Words all_words_of(const Name& name) {
  Words words = name.outer;
  append(words, name.scope);
  append(words, name.own);
  return words;
}

/// Which way a conversion goes.
struct Course {
  /// "to", "from" or nothing.
  std::string marker;
  /// The word after the marker, or else the last one.
  std::string end;
};

Course course_of(const Name& name) {
  const Words& words = name.own;
  for (std::size_t at = 0; at + 1 < words.size(); ++at) {
    if (words[at] == "to" || words[at] == "from") {
      return {words[at], words[at + 1]};
    }
  }
  return {"", words.empty() ? "" : words.back()};
}

/// For two names of the same words: `a_to_b` and `b_to_a` are inverses, and others are overloads.
Kinship kinship_of_namesakes(const Function& first, const Function& second, const Name& one,
                             const Name& other) {
  const Course there = course_of(one);
  const Course back = course_of(other);
  if (there.marker.empty() != back.marker.empty() ||
      (there.marker == back.marker) == (there.end == back.end)) {
    return {"twin",
            !first.comment.empty() && first.comment == second.comment ? Bond::likely : Bond::guess};
  }
  return {"inverse", there.marker.empty() ? Bond::guess : Bond::sure};
}

bool differ_in_one_word(const Name& first, const Name& second) {
  const auto is_foreign = [&](const std::string& word) {
    return std::ranges::count(second.own, word) == 0;
  };
  return first.scope == second.scope && first.own.size() == second.own.size() &&
         first.own.size() > 1 && std::ranges::count_if(first.own, is_foreign) == 1;
}

/// In ascending order.
std::u16string letter_pairs_in(std::string_view text) {
  std::u16string pairs;
  for (std::size_t at = 0; at + 1 < text.size(); ++at) {
    pairs += static_cast<char16_t>((text[at] * 256) + text[at + 1]);
  }
  std::ranges::sort(pairs);
  return pairs;
}

/// The pairs of letters that only one has. Symbols of like types have few.
std::size_t unlikeness(std::u16string_view first, std::u16string_view second) {
  std::size_t total = first.size() + second.size();
  while (!first.empty() && !second.empty()) {
    const char16_t one = first.front();
    const char16_t other = second.front();
    total -= one == other ? 2 : 0;
    first.remove_prefix(one <= other ? 1 : 0);
    second.remove_prefix(other <= one ? 1 : 0);
  }
  return total;
}

} // namespace

KinIndex::KinIndex(std::vector<Function> functions, const Lexicon& lexicon)
    : lexicon_(lexicon), functions_(std::move(functions)) {
  for (std::size_t side = 0; side < lexicon.sides.size(); ++side) {
    for (const std::string& word : lexicon.sides[side]) {
      if (word.find('~') != std::string::npos) {
        affixes_.emplace_back(word, side);
      } else {
        sides_of_word_.emplace(word, side);
      }
    }
  }
  for (std::size_t index = 0; index < functions_.size(); ++index) {
    for (const Stem& stem : stems_of(names_.emplace_back(functions_[index].name))) {
      buckets_[combine(stem.rest, stem.side)].push_back(index);
    }
    buckets_[hash_text(short_name(functions_[index].name))].push_back(index);
    letter_pairs_.push_back(letter_pairs_in(functions_[index].symbol));
  }
}

std::vector<KinIndex::Stem> KinIndex::stems_of(const Name& name) const {
  const Words words = all_words_of(name);
  const auto weight = [&](std::string_view word) {
    return lexicon_.lists("filler", word) ? 0 : hash_text(word);
  };
  const auto weight_of = [&](std::span<const std::string> some) {
    Hash sum = 0;
    std::ranges::for_each(some, [&](const std::string& word) { sum += weight(word); });
    return sum;
  };
  const Hash whole = weight_of(words);
  std::vector<Stem> stems;
  const auto for_each_side = [&](const std::string& word, const auto& visit) {
    const auto [first, last] = sides_of_word_.equal_range(word);
    std::for_each(first, last, [&](const auto& entry) { visit(entry.second); });
  };
  std::map<std::size_t, std::set<std::size_t>> taken;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string_view word = words[at];
    for_each_side(words[at], [&](std::size_t side) { taken[side].insert(at); });
    if (at > 0) {
      for_each_side(words[at - 1] + words[at],
                    [&](std::size_t side) { taken[side].insert({at - 1, at}); });
    }
    for (const auto& [affix, side] : affixes_) {
      const std::size_t size = affix.size() - 1;
      const bool is_prefix = affix.ends_with('~');
      if (word.size() > size + 1 && !lexicon_.lists("no_affix", word) &&
          (is_prefix ? word.starts_with(affix.substr(0, size)) : word.ends_with(affix.substr(1)))) {
        const std::string_view root = word.substr(is_prefix ? size : 0, word.size() - size);
        stems.push_back({side, whole - weight(word) + weight(root)});
      }
    }
  }
  for (auto& [side, places] : taken) {
    Hash rest = whole;
    for (std::size_t at = 0; at < words.size(); ++at) {
      const bool comes_along =
          is_among("?" + words[at], lexicon_.sides[side]) ||
          (at > *places.begin() && *places.begin() > words.size() - name.own.size() &&
           is_among("...", lexicon_.sides[side]));
      rest -= places.contains(at) || comes_along ? weight(words[at]) : 0;
    }
    stems.push_back({side, rest});
  }
  for_each_side("-", [&](std::size_t side) {
    if (!taken.contains(side)) {
      stems.push_back({side, whole});
    }
  });
  for_each_side("::", [&](std::size_t side) {
    if (!name.scope.empty()) {
      stems.push_back({side, whole - weight_of(name.scope)});
    }
  });
  return stems;
}

std::vector<std::size_t> KinIndex::nearest(std::size_t function, Hash key) const {
  const auto bucket = buckets_.find(key);
  if (bucket == buckets_.end()) {
    return {};
  }
  const std::vector<std::size_t>& all = bucket->second;
  const auto middle = std::ranges::lower_bound(all, function);
  const Function& own = functions_[function];
  std::vector<std::tuple<std::size_t, std::size_t, std::size_t>> ranked;
  for (auto other = middle - std::min(middle - all.begin(), reach_in_a_bucket);
       other != all.end() && other - middle < reach_in_a_bucket; ++other) {
    if (functions_[*other].location != own.location) {
      ranked.emplace_back(unlikeness(letter_pairs_[function], letter_pairs_[*other]),
                          std::max(*other, function) - std::min(*other, function), *other);
    }
  }
  std::ranges::sort(ranked);
  std::vector<std::size_t> chosen;
  for (const auto& [unlike, distance, other] : ranked) {
    const auto place_of = [&](std::size_t one) { return functions_[one].location; };
    if (chosen.size() < most_of_a_bucket &&
        std::ranges::count(chosen, place_of(other), place_of) == 0) {
      chosen.push_back(other);
    }
  }
  return chosen;
}

std::vector<KinIndex::Found> KinIndex::kin_of(std::size_t function) const {
  const Function& own = functions_[function];
  std::vector<Found> found;
  // The size of an encoder does not undo that of a decoder.
  const Course course = course_of(names_[function]);
  const bool is_extent = course.marker.empty() && lexicon_.lists("extent", course.end);
  const auto add = [&](std::size_t other, Kinship kinship) {
    if (is_extent && kinship.role == "inverse" && !kinship.is_stated) {
      return;
    }
    const auto known = std::ranges::find_if(found, [&](const Found& one) {
      return one.function == other && one.kinship.role == kinship.role;
    });
    if (known == found.end()) {
      found.push_back({other, std::move(kinship)});
    } else {
      known->kinship.bond = std::max(known->kinship.bond, kinship.bond);
    }
  };
  for (const Statement& said : statements_in(own.comment, lexicon_)) {
    for (const std::size_t other : nearest(function, hash_text(short_name(said.name)))) {
      add(other, {said.role == "twin" && !said.formula.empty() ? "called" : said.role,
                  said.is_hedged ? Bond::guess : Bond::likely, true});
    }
  }
  for (const Stem& stem : stems_of(names_[function])) {
    for (const Lexicon::KinRule& rule : lexicon_.kin_rules) {
      for (const std::size_t other : rule.own == stem.side
                                         ? nearest(function, combine(stem.rest, rule.other))
                                         : std::vector<std::size_t>{}) {
        add(other, rule.own == rule.other ? kinship_of_namesakes(own, functions_[other],
                                                                 names_[function], names_[other])
                                          : Kinship{rule.role, rule.bond});
      }
    }
  }
  // Inverses with names that no rule knows mostly stand side by side.
  for (const std::size_t other : {function - 1, function + 1}) {
    if (other < functions_.size() && functions_[other].location.file == own.location.file &&
        differ_in_one_word(names_[function], names_[other])) {
      add(other, {"inverse"});
    }
  }
  std::ranges::stable_sort(found, std::greater<>(),
                           [](const Found& one) { return one.kinship.bond; });
  found.resize(std::min(found.size(), most_kin));
  return found;
}

} // namespace metarel::laws
