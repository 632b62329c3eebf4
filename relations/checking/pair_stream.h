#pragma once

#include "relations/checking/judge.h"
#include "relations/inputs/input_maker.h"

#include <cstddef>
#include <deque>
#include <list>
#include <optional>
#include <vector>

namespace metarel::relations {

/// Source inputs with the function's replies. They are drawn as they are first asked for, and each
/// depends on its number alone, so relations share them without affecting each other.
class SourcePool {
public:
  struct Source {
    Values input;
    Hash junk = 0;
    Reply reply;
    bool is_valid = false;
  };

  SourcePool(Caller& caller, Hash seed, std::vector<VariableId> narrowed, Range range);

  [[nodiscard]] const Source& at(std::size_t index);
  /// The first few are plain, so that most counterexamples are readable from the start.
  [[nodiscard]] static Variety variety_at(std::size_t index);
  [[nodiscard]] const InputMaker& maker() const { return maker_; }
  [[nodiscard]] bool serves(const std::vector<VariableId>& narrowed, const Range& range) const {
    return range == range_ && narrowed == narrowed_;
  }

private:
  Caller* caller_;
  Hash seed_;
  std::vector<VariableId> narrowed_;
  Range range_;
  InputMaker maker_;
  std::deque<Source> sources_;
};

/// The pools of one function: one for any input, and one for each target that has a range.
class Sources {
public:
  Sources(Caller& caller, Hash seed) : caller_(&caller), seed_(seed) {}

  [[nodiscard]] SourcePool& pool(const std::vector<VariableId>& narrowed = {},
                                 const Range& range = {});
  [[nodiscard]] Hash seed() const { return seed_; }

private:
  Caller* caller_;
  Hash seed_;
  std::list<SourcePool> pools_;
};

/// Draws and judges one pair after another. The same sources and relation give the same pairs.
class PairStream {
public:
  PairStream(Trial& trial, Sources& sources);

  [[nodiscard]] Judgement next();
  /// The next pair, run but not judged. Nothing if it has no valid source.
  [[nodiscard]] std::optional<Progress> next_unjudged();

  [[nodiscard]] const Pair& pair() const { return pair_; }
  [[nodiscard]] std::size_t drawn() const { return drawn_; }
  /// Goes on with pairs of full variety.
  void skip_plain_pairs();

private:
  template <class Result, class Run> std::optional<Result> advance(Result invalid, Run run);
  void draw_change(Random& random, Variety variety, int attempt);
  void draw_shift(Random& random, Variety variety, int attempt);
  void draw_companions(Random& random, Variety variety);

  Trial* trial_;
  SourcePool* pool_;
  Hash seed_;
  /// Of the coarsest type in the target, so that the shift suits all of it.
  NumberMaker shifts_;
  bool is_whole_;
  bool uses_shift_;
  bool uses_scale_;
  bool uses_concat_;
  std::vector<VariableId> seconds_;
  std::vector<VariableId> elements_;
  Pair pair_;
  std::size_t drawn_ = 0;
  std::size_t replayed_ = 0;
};

} // namespace metarel::relations
