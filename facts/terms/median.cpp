#include "facts/terms/rewrites.h"

#include <algorithm>
#include <array>

namespace metarel::facts {
namespace {

/// Follows minima, maxima and choices for one assumed order of up to three values.
class Ranking {
public:
  explicit Ranking(const Program& program) : program_(program) {}

  /// Nothing if the term is computed in another way, or from more values.
  std::optional<int> rank_of(TermId id, const std::array<int, 3>& ranks, int depth = 0) {
    constexpr int deepest = 5;
    const Term term = program_[id];
    const Term test = term.op == Op::select ? program_[term[0]] : term;
    if (test.op != Op::minimum && test.op != Op::maximum &&
        (term.op != Op::select || test.op != Op::less)) {
      const auto place = static_cast<std::size_t>(std::ranges::find(values_, id) - values_.begin());
      if (place == values_.size()) {
        values_.push_back(id);
      }
      return place < ranks.size() && term.is_data ? std::optional(ranks.at(place)) : std::nullopt;
    }
    const auto left = depth < deepest && (term.op != Op::select || test.op == Op::less)
                          ? rank_of(test[0], ranks, depth + 1)
                          : std::nullopt;
    const auto right = left ? rank_of(test[1], ranks, depth + 1) : std::nullopt;
    if (!right) {
      return std::nullopt;
    }
    if (term.op == Op::select) {
      return rank_of(term[*left < *right ? 1 : 2], ranks, depth + 1);
    }
    return term.op == Op::minimum ? std::min(left, right) : std::max(left, right);
  }

  [[nodiscard]] const std::vector<TermId>& values() const { return values_; }

private:
  const Program& program_;
  std::vector<TermId> values_;
};

} // namespace

Rewrite as_median(Program& program, TermId id) {
  const Op op = program[id].op;
  if (op != Op::select && op != Op::minimum && op != Op::maximum) {
    return std::nullopt;
  }
  Ranking ranking(program);
  std::array ranks = {0, 1, 2};
  do {
    if (ranking.rank_of(id, ranks) != 1) {
      return std::nullopt;
    }
  } while (std::ranges::next_permutation(ranks).found);
  TermId array = undefined_term;
  double count = 0;
  for (const TermId value : ranking.values()) {
    array = program.make(Op::store, {array, program.constant(count++), value});
  }
  return program.make(Op::load,
                      {program.make(Op::sort, {array, program.constant(count)}), one_term});
}

} // namespace metarel::facts
