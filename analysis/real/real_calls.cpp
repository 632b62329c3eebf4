#include "analysis/real/real_calls.h"

#include "analysis/bench/implication.h"
#include "analysis/findings/expectation.h"
#include "analysis/findings/influence.h"
#include "analysis/real/number_limits.h"
#include "core/ranges.h"
#include "engine/draw/arguments.h"
#include "engine/evaluate/gap.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace metarel::analysis {
namespace {

/// For all of a function's real calls, and for those of new and unusual sizes. The largest is
/// judged in any case.
constexpr std::uint64_t real_steps = 10'000'000;
constexpr std::uint64_t steps_for_sizes = 200'000'000;
constexpr double real_seconds = 5;
/// For each relation: shared among the calls, and for one call.
constexpr std::size_t real_pairs = 128;
constexpr std::size_t fewest_pairs_of_a_call = 2;
constexpr std::size_t most_pairs_of_a_call = 16;
constexpr std::size_t pairs_for_a_real_verdict = 12;
constexpr engine::Effort control_effort = {1000, 20'000'000};
constexpr std::uint64_t calls_for_shrinking = 2000;
constexpr std::uint64_t most_shrinking_steps = 2'000'000'000;
constexpr double steady_influence = 0.9;
/// Drawn arrays are seldom longer.
constexpr std::size_t usual_length = 64;

/// A follow-up has to be exact, and real numbers leave no digit for a shift or a scale. Where
/// even their sum is exact, no rounding hides a small fault.
Values coarsened(const Signature& signature, Values input) {
  for (const VariableId id : signature.data_inputs()) {
    const NumberType type = signature.variables[id].type;
    const Number magnitude = engine::magnitude_of(input[id]);
    if (is_floating(type) && magnitude > 0 && std::isfinite(magnitude)) {
      constexpr int spare_digits = 4;
      const int for_a_sum = digits_of(type) -
                            static_cast<int>(std::bit_width(input[id].elements.size())) -
                            spare_digits;
      const int unit = std::ilogb(magnitude) -
                       std::max(std::min(digits_of(type) * 3 / 5, for_a_sum), spare_digits);
      for (Number& element : input[id].elements) {
        element = std::ldexp(std::rint(std::ldexp(element, -unit)), unit);
      }
    }
  }
  return input;
}

/// The greatest length of these arrays, if that is unusual.
std::optional<VariableId> unusual_length(const Signature& signature, const Values& input,
                                         const std::vector<VariableId>& arrays) {
  std::optional<VariableId> found;
  Number greatest = usual_length;
  for (const VariableId id : arrays) {
    for (const Extent* extent : {&signature.variables[id].rows, &signature.variables[id].columns}) {
      for (const Extent::Term& term : extent->terms) {
        if (const Number length = engine::number_of(input[term.variable]); length > greatest) {
          found = term.variable;
          greatest = length;
        }
      }
    }
  }
  return found;
}

bool is_long(const Signature& signature, const Values& input) {
  return unusual_length(signature, input, signature.data_inputs()).has_value();
}

class RealChecker {
public:
  RealChecker(Examination& examination, std::span<const RealSource> sources, Callable* alone)
      : examination_(examination), sources_(sources), alone_(alone),
        relations_(examination.result.relations), function_(examination.function()) {
    function_.signature.keeps_to_samples = true;
    for (std::size_t index = 0; index < relations_.size(); ++index) {
      if (is_watched(index)) {
        open_.push_back({index});
      }
    }
  }

  void run() {
    // Each size comes up once before any comes up again.
    for (const bool takes_news : {true, false}) {
      std::size_t last_size = 0;
      for (const RealSource& source : sources_) {
        const std::size_t size = count_numbers(source.input);
        const bool is_news = last_size == 0 || size < last_size * 7 / 8;
        last_size = is_news ? size : last_size;
        const bool is_unusual = is_news && is_long(function_.signature, source.input);
        if (is_news == takes_news && spent_ < (is_unusual ? steps_for_sizes : real_steps)) {
          judge_at(source);
        }
      }
    }
    for (const Watched& watched : open_) {
      conclude(watched);
    }
  }

private:
  struct Watched {
    std::size_t index = 0;
    std::size_t pairs = 0;
    engine::Variation variation;
    bool is_broken = false;
  };

  [[nodiscard]] bool is_watched(std::size_t index) const {
    const RelationResult& relation = relations_[index];
    const Law& law = examination_.relation(index);
    if (law.needs_witnesses() || (alone_ != nullptr && !law.peers.empty())) {
      return false;
    }
    const std::optional<Pair>& broken_by = examination_.broken_by[index];
    return relation.required || relation.finding.kind == Finding::suspect ||
           (relation.check.verdict != Verdict::violated && !relation.is_idle &&
            relation.implied_by.empty()) ||
           (broken_by && relation.check.counterexample &&
            is_long(function_.signature, broken_by->source));
  }

  void judge_at(const RealSource& source) {
    Signature& signature = function_.signature;
    const Subject subject{&function_,
                          alone_ == nullptr ? examination_.harness.callable : source.in_state};
    if (subject.callable == nullptr || !engine::is_valid_input(signature, source.input) ||
        lies_at_a_floating_limit(signature, source.input)) {
      return;
    }
    const FirstCall first(source.input, subject);
    spent_ += first.cost;
    if (!first.outcome.returned()) {
      return;
    }
    signature.samples = {source.input, coarsened(signature, source.input)};
    Bench::Limits limits = examination_.limits(UINT64_MAX, real_seconds);
    limits.steps_for_a_call = std::max(first.step_limit(), limits.steps_for_a_call);
    Bench bench(subject, examination_.peers, limits,
                combine(examination_.seed, ++examination_.result.real_calls));
    const std::size_t pairs = std::clamp(
        std::min(real_pairs / sources_.size(), real_steps / first.cost / (open_.size() + 1)),
        fewest_pairs_of_a_call, most_pairs_of_a_call);
    std::size_t size = 0;
    for (const VariableId id : signature.data_inputs()) {
      size += source.input[id].elements.size();
    }
    examination_.result.largest_call = std::max(examination_.result.largest_call, size);
    for (Watched& watched : open_) {
      if (watched.is_broken) {
        continue;
      }
      bench.renew_budget(limits);
      engine::Check found = judge(watched, bench, pairs);
      spent_ += bench.budget().spent();
      if (found.verdict == Verdict::violated &&
          !overflows_alone(watched, *found.broken_by, limits)) {
        watched.is_broken = true;
        limits.steps = std::min(calls_for_shrinking * (first.cost + 10'000), most_shrinking_steps);
        bench.renew_budget(limits);
        report(watched.index, std::move(found), bench, size);
        limits.steps = UINT64_MAX;
      }
    }
  }

  engine::Check judge(Watched& watched, Bench& bench, std::size_t pairs) const {
    const Law& law = examination_.relation(watched.index);
    engine::Trial trial = bench.trial(law);
    for (FunctionId peer = 1; peer <= law.peers.size(); ++peer) {
      trial.caller(peer).set_step_limit(bench.caller().step_limit());
    }
    engine::Inquiry inquiry(trial, bench.sources());
    for (std::size_t number = 0; number < pairs && !bench.budget().is_late() && inquiry.add(number);
         ++number) {
    }
    if (inquiry.so_far().pairs_judged > 0) {
      watched.pairs += inquiry.so_far().pairs_judged;
      watched.variation.see(bench.sources().pool().at(0).reply.outcome.values[law.target.of],
                            trial.epsilon());
    }
    return inquiry.so_far();
  }

  /// The program's own code does not tell of an integer that wraps.
  [[nodiscard]] bool overflows_alone(const Watched& watched, const Pair& pair,
                                     const Bench::Limits& limits) const {
    if (alone_ == nullptr) {
      return false;
    }
    Bench bench({&function_, alone_}, {}, limits, 0);
    static_cast<void>(bench.trial(examination_.relation(watched.index)).run(pair));
    return bench.caller().overflows() > 0;
  }

  /// Whether many more drawn inputs of usual lengths keep to it, in the same state. Otherwise it
  /// held by luck, or the state is what breaks it. They have merely missed the code that matters
  /// if its target moves the output in no more than this share of them, or if another input moves
  /// it only at the real call.
  [[nodiscard]] bool holds_when_drawn(const Law& law, Bench& real, double influence) const {
    Function usual = examination_.function();
    for (Variable& variable : usual.signature.variables) {
      if (Range& lengths = variable.domain.preferred;
          variable.role == Role::length && variable.domain.allowed.lowest < usual_length) {
        lengths.highest = std::min<Number>(lengths.highest, usual_length);
      }
    }
    std::erase_if(usual.signature.samples,
                  [&](const Values& sample) { return is_long(usual.signature, sample); });
    if (usual.signature.keeps_to_samples) {
      return false;
    }
    Bench bench({&usual, real.subject().callable}, examination_.peers,
                examination_.limits(control_effort.steps, real_seconds),
                combine(examination_.seed, hash_text("control")));
    const auto is_missed = [&](VariableId id) {
      const double share = share_of_influence(id, law.target.of, bench);
      return is_among(id, law.target.on)
                 ? share <= influence
                 : share == 0 && share_of_influence(id, law.target.of, real) > 0;
    };
    return std::ranges::none_of(usual.signature.data_inputs(), is_missed) &&
           bench.check(law, control_effort).verdict == Verdict::held;
  }

  void report(std::size_t index, engine::Check found, Bench& bench, std::size_t size) {
    RelationResult& relation = relations_[index];
    const Evidence evidence{Evidence::Kind::real_call, static_cast<Number>(size)};
    if (relation.finding.kind == Finding::suspect) {
      relation.finding.evidence.emplace_back(evidence);
      return;
    }
    const bool was_settled = relation.check.verdict != Verdict::inconclusive;
    const Pair real_pair = *found.broken_by;
    found.pairs_judged = relation.check.pairs_judged;
    examination_.record(index, std::move(found));
    examination_.explain(index, bench);
    relation.test.reset();
    relation.finding = {.evidence = {evidence}};
    const Law& law = examination_.relation(index);
    const Values& shrunk = examination_.broken_by[index]->source;
    const std::optional<VariableId> length =
        unusual_length(function_.signature, shrunk, law.target.on);
    if (length) {
      relation.finding.condition =
          Condition{Condition::Kind::at_least, *length, engine::number_of(shrunk[*length])};
    }
    // Mere size is no reason to break it. Other values may be, unless it was meant to hold.
    const bool is_meant = length || is_expected(examination_.candidates[index].expectation);
    const bool is_telling =
        length || (relation.is_equality && (is_meant || relation.origin == Origin::catalogue) &&
                   !is_due_to_integers(law, real_pair, bench.subject(), examination_));
    if (!relation.required && was_settled && is_telling &&
        holds_when_drawn(law, bench, is_meant ? 0 : steady_influence)) {
      relation.finding.kind = Finding::suspect;
    }
    if (alone_ != nullptr) {
      relation.finding.evidence.emplace_back(Evidence{Evidence::Kind::program_state});
    }
  }

  void conclude(const Watched& watched) {
    RelationResult& relation = relations_[watched.index];
    if (relation.check.verdict == Verdict::inconclusive &&
        (relation.required
             ? watched.pairs > 0
             : watched.pairs >= pairs_for_a_real_verdict && watched.variation.varied())) {
      examination_.record(watched.index, {.verdict = Verdict::held});
    }
    relation.check.real_pairs = watched.pairs;
    relation.check.pairs_judged += watched.pairs;
  }

  Examination& examination_;
  std::span<const RealSource> sources_;
  Callable* alone_;
  std::vector<RelationResult>& relations_;
  /// Its samples are the call that is being judged.
  Function function_;
  std::vector<Watched> open_;
  std::uint64_t spent_ = 0;
};

} // namespace

void check_real_calls(Examination& examination, std::span<const RealSource> sources,
                      Callable* alone) {
  RealChecker(examination, sources, alone).run();
}

void keep_to_real_calls(Examination& examination) {
  const auto is_real = [](const OrWords<Evidence>& piece) {
    const Evidence* const evidence = std::get_if<Evidence>(&piece);
    return evidence != nullptr && evidence->kind == Evidence::Kind::real_call;
  };
  for (std::size_t index = 0; index < examination.result.relations.size(); ++index) {
    RelationResult& relation = examination.result.relations[index];
    if (std::ranges::any_of(relation.finding.evidence, is_real)) {
      continue;
    }
    relation.finding = {};
    if (const std::size_t pairs = relation.check.real_pairs;
        relation.required && relation.check.verdict == Verdict::violated) {
      examination.record(index, pairs > 0
                                    ? engine::Check{.verdict = Verdict::held, .pairs_judged = pairs}
                                    : engine::Check{.doubt = Doubt::unjudged});
    }
  }
  mark_implied(examination.result.relations, examination.catalogue);
  std::erase_if(examination.result.incidents, [](const Incident& incident) {
    return !std::holds_alternative<Curtailment>(incident.cause);
  });
}

} // namespace metarel::analysis
