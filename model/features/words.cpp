#include "model/features/words.h"

#include "core/text.h"
#include "model/features/outline.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace metarel::model {
namespace {

using kernels::FeatureCounter;
using kernels::Features;

constexpr std::size_t stem_length = 5;
constexpr std::size_t gram_length = 4;
/// A comment's opening says what the function computes; the rest is detail.
constexpr std::size_t most_comment_words = 16;

/// Whether one digit, and no more, stands at `place`: part of a name such as `j1`, and no type's
/// width or serial number.
bool has_lone_digit(std::string_view text, std::size_t place) {
  const auto digit_at = [&](std::size_t index) {
    return index < text.size() && llvm::isDigit(text[index]);
  };
  return digit_at(place) && !digit_at(place + 1);
}

/// Whether the sign of a number such as `-180` or `-pi` stands at `place`. It tells a range around
/// zero from one that starts there.
bool has_minus_sign(std::string_view text, std::size_t place) {
  const bool follows_gap = place > 0 && std::string_view(" ([").find(text[place - 1]) != text.npos;
  return follows_gap && text[place] == '-' && place + 1 < text.size() &&
         (llvm::isDigit(text[place + 1]) || lower_case(text.substr(place + 1, 2)) == "pi");
}

bool is_filler(std::string_view word) {
  constexpr std::string_view fillers =
      "an and are as at be brief by calc calculate calculates compute computes double float for "
      "from function get given if in is it its of on or param return returns that the this to with";
  return word.size() < 2 || is_in_list(word, fillers);
}

Hash stem_of(std::string_view word) { return hash_text(word.substr(0, stem_length)); }

/// Without its namespaces, its class and template arguments.
std::string_view plain_name(std::string_view name) {
  std::size_t start = 0;
  int angles = 0;
  for (std::size_t at = 0; at < name.size(); ++at) {
    angles += static_cast<int>(name[at] == '<') - static_cast<int>(name[at] == '>');
    start = angles == 0 && name[at] == ':' ? at + 1 : start;
  }
  return name.substr(start, name.find('<', start) - start);
}

/// Stems and their neighbouring pairs, runs of letters, which find `mean` in `nanmean`, and the
/// whole name, as `mean` promises more than `recent_mean` does.
Features name_terms(const std::vector<std::string>& words) {
  FeatureCounter counter(64);
  Hash previous = 0;
  Hash whole = hash_text("whole name");
  for (const std::string& word : words) {
    whole = combine(whole, stem_of(word));
    counter.add(stem_of(word));
    if (previous != 0) {
      counter.add(combine(previous, stem_of(word)), 0.5F);
    }
    previous = stem_of(word);
    const std::string bounded = '^' + word + '$';
    for (std::size_t start = 0; start + gram_length <= bounded.size(); ++start) {
      counter.add(scramble(hash_text(std::string_view(bounded).substr(start, gram_length))), 0.35F);
    }
  }
  if (!words.empty()) {
    counter.add(whole);
  }
  return kernels::normalised(std::move(counter).take());
}

/// Stems and their neighbouring pairs. Earlier words count more.
Features comment_terms(std::string_view comment) {
  std::vector<std::string> words = words_of(comment);
  words.resize(std::min(words.size(), most_comment_words));
  FeatureCounter counter(32);
  Hash previous = 0;
  float weight = 1;
  for (const std::string& word : words) {
    counter.add(stem_of(word), weight);
    if (previous != 0) {
      counter.add(combine(previous, stem_of(word)), 0.5F * weight);
    }
    previous = stem_of(word);
    weight *= 0.9F;
  }
  return kernels::normalised(kernels::softened(std::move(counter).take()));
}

} // namespace

std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words;
  for (std::size_t start = 0; start < text.size();) {
    std::size_t end = start;
    while (end < text.size() && llvm::isUpper(text[end])) {
      ++end;
    }
    if (end > start + 1 && end < text.size() && llvm::isLower(text[end])) {
      --end; // The last capital of `RMSError` starts the next word.
    } else {
      while (end < text.size() && llvm::isLower(text[end])) {
        ++end;
      }
    }
    const std::string word =
        has_minus_sign(text, start) ? "minus" : lower_case(text.substr(start, end - start));
    if (!is_filler(word)) {
      words.push_back(word);
    }
    if (end > start && word.size() < stem_length && has_lone_digit(text, end)) {
      words.push_back(word + text[end]);
    }
    start = std::max(end, start + 1);
  }
  return words;
}

Features word_features(const Subject& subject) {
  const Features name = name_terms(words_of(plain_name(subject.function)));
  const Features comment = comment_terms(subject.comment);
  if (name.empty() && comment.empty()) {
    return {};
  }
  // A mean shifts with its values and not with its weights, so words count for each kind of target.
  const Outline& outline = subject.outline;
  const bool alone =
      outline.other_arrays == 0 && (outline.target_arrays > 0 || outline.other_scalars == 0);
  const Hash kind = combine((alone ? 4U : 0U) + (outline.array_output ? 2U : 0U) +
                                (outline.target_arrays > 0 ? 1U : 0U),
                            subject.on.size() > 1 ? 1 : 0);
  FeatureCounter counter;
  const auto add = [&](const Features& terms, float weight) {
    for (const auto [key, value] : terms) {
      counter.add(key, 0.5F * weight * value);
      counter.add(combine(kind, key), weight * value);
      if (outline.integer_output) {
        counter.add(combine(hash_text("integer"), key), 0.5F * weight * value);
      }
    }
  };
  add(name, 1);
  add(comment, 0.7F);
  for (const Hash label : outline_labels(outline)) {
    counter.add(label, 0.25F);
  }
  if (!alone && !subject.on.empty()) {
    counter.add(combine(hash_text("on"), stem_of(lower_case(subject.on.front()))), 0.4F);
  }
  for (const std::string& word : words_of(subject.of)) {
    counter.add(combine(kind, stem_of(word)), 0.4F);
  }
  return std::move(counter).take();
}

} // namespace metarel::model
