#pragma once

#include "engine/draw/input_maker.h"
#include "engine/judge/judge.h"

#include <cstddef>
#include <deque>
#include <list>
#include <optional>
#include <vector>

namespace metarel::engine {

/// The first few sources are plain, so that most counterexamples are readable from the start.
constexpr std::size_t plain_pairs = 8;

/// Source inputs with the function's replies. They are drawn as they are first asked for, and each
/// depends on its number alone, so laws share them without affecting each other.
class SourcePool {
public:
  struct Source {
    Values input;
    Hash junk = 0;
    Reply reply;
    bool is_drawn = false;
    bool is_valid = false;
  };

  SourcePool(Caller& caller, Hash seed, std::vector<Premise> premises, bool is_generic);

  [[nodiscard]] const Source& at(std::size_t index);
  /// Draws the first `count` now, as for a function that is about to be mutated.
  void fill(std::size_t count);
  [[nodiscard]] const InputMaker& maker() const { return maker_; }
  [[nodiscard]] bool serves(const std::vector<Premise>& premises, bool is_generic) const;
  [[nodiscard]] Variety variety_at(std::size_t index) const;

private:
  /// False where this source is no sample of the signature's, nor near one.
  bool take_sample(Random& random, std::size_t index, Values& input) const;

  Caller* caller_;
  Hash seed_;
  std::vector<Premise> premises_;
  bool is_generic_;
  InputMaker maker_;
  std::deque<Source> sources_;
};

/// The pools of one function: one for any input, and one for each set of premises.
class Sources {
public:
  Sources(Caller& caller, Hash seed) : caller_(&caller), seed_(seed) {}

  [[nodiscard]] SourcePool& pool(const Law& law = {});
  [[nodiscard]] Hash seed() const { return seed_; }

private:
  Caller* caller_;
  Hash seed_;
  std::list<SourcePool> pools_;
};

/// Draws and judges one pair after another. A pair follows from the sources' seed, the law and its
/// own number, so an exported test draws the very pairs that a check did.
class PairStream {
public:
  PairStream(Trial& trial, Sources& sources);

  [[nodiscard]] Judgement next();
  /// The next pair, run but not judged. Nothing if it has no valid source.
  [[nodiscard]] std::optional<Progress> next_unjudged();

  [[nodiscard]] const Pair& pair() const { return pair_; }
  /// That of the last pair.
  [[nodiscard]] const SourcePool::Source& source() const { return pool_->at(drawn_ - 1); }
  /// The number of the next pair.
  [[nodiscard]] std::size_t drawn() const { return drawn_; }
  void go_to(std::size_t number) { drawn_ = number; }
  /// The value of a law's place from now on.
  void set_place(int place) { place_ = place; }

private:
  template <class Result, class Run> std::optional<Result> advance(Result invalid, Run run);
  void draw_variables(Random& random, Variety variety, int attempt);
  [[nodiscard]] Value draw_for_peer(Random random, Variety variety, const Draw& draw) const;
  [[nodiscard]] Number draw_shift(Random& random, Variety variety, int attempt) const;
  [[nodiscard]] Number draw_scale(Random& random, Variety variety, int attempt) const;
  void draw_item(Random& random, Variety variety, VariableId like, Value& item) const;

  Trial* trial_;
  SourcePool* pool_;
  Hash seed_;
  /// Of the coarsest type in the target, so that the shift suits all of it.
  NumberMaker shifts_;
  bool uses_concat_;
  Pair pair_;
  int place_ = 0;
  std::size_t drawn_ = 0;
  std::size_t replayed_ = 0;
};

} // namespace metarel::engine
