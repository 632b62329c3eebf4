#include "engine/judge/verdict.h"

#include "engine/evaluate/gap.h"
#include "engine/judge/chance.h"
#include "engine/judge/witnesses.h"

#include <cmath>
#include <utility>

namespace metarel::engine {
namespace {

constexpr std::size_t fewest_pairs = 12;
/// Draws for each pair that is wanted, and those after which a barren search is given up.
constexpr std::size_t draws_for_a_pair = 4;
constexpr std::size_t barren_draws = 120;

} // namespace

void Variation::see(const Value& result, Number epsilon) {
  if (varied_) {
    return;
  }
  if (!first_) {
    first_ = result;
  }
  const Number blur = 64 * epsilon * magnitude_of(*first_);
  // A constant array is no more varied for being longer.
  const bool is_flat =
      !first_->elements.empty() &&
      gap_of(result, Comparator::equal, Value::scalar(first_->elements.front()), true) <= blur;
  varied_ = !is_flat && distance_between(result, *first_) > blur;
}

bool Inquiry::add(std::size_t number) {
  const std::size_t hazards = trial_->hazards();
  stream_.go_to(number);
  const Judgement judgement = stream_.next();
  ++check_.pairs_drawn;
  // Another law may have been the first to call the source.
  if (trial_->hazards() > hazards || stream_.source().reply.is_hazard()) {
    check_.hazards.push_back(number);
  }
  const auto width = [](const Contrast& one) {
    return std::make_pair(one.samples > 0, one.distance + std::fabs(one.shift));
  };
  if (trial_->is_random() &&
      (judgement == Judgement::broke ||
       (judgement == Judgement::passed &&
        (!check_.contrast || width(trial_->contrast) > width(*check_.contrast))))) {
    check_.contrast = trial_->contrast;
  }
  switch (judgement) {
  case Judgement::broke:
    ++check_.pairs_judged;
    check_.verdict = Verdict::violated;
    check_.broken_by = stream_.pair();
    is_settled_ = true;
    break;
  case Judgement::varied:
    check_.verdict = Verdict::inconclusive;
    check_.doubt = Doubt::results_vary;
    is_settled_ = true;
    break;
  case Judgement::passed:
    check_.pairs_judged += trial_->is_trivial() ? 0U : 1U;
    see_results();
    break;
  case Judgement::rounded:
    ++check_.pairs_judged;
    if (!variation_.varied() && trial_->run(stream_.pair()) == Progress::compared) {
      see_results();
    }
    break;
  case Judgement::invalid:
    ++invalid_;
    break;
  case Judgement::rejected:
    if (!check_.breakdown && trial_->broke_down()) {
      const std::size_t last = trial_->steps_taken() - 1;
      check_.breakdown = FailedCall{trial_->arguments(last), trial_->reply(last).outcome};
      check_.broken_down = trial_->law().steps[last].function;
    }
    break;
  case Judgement::unjudged:
    break;
  }
  return !is_settled_;
}

void Inquiry::see_results() {
  const std::vector<Step>& steps = trial_->law().steps;
  const VariableId output = trial_->output_of(0);
  // Another function or another output tells nothing about this one.
  for (std::size_t step = 0; step < steps.size(); ++step) {
    if (steps[step].function == steps.front().function && trial_->output_of(step) == output) {
      variation_.see(trial_->result(step), trial_->epsilon());
    }
  }
  check_.rewrote_input = check_.rewrote_input ||
                         (steps.front().arguments.empty() &&
                          trial_->caller().signature().variables[output].is_read() &&
                          trial_->result(0).elements != stream_.pair().source[output].elements);
}

/// Whether a user's law, or a template, says something although its results were all the same: it
/// states their value, as `f(a, a) == 0` does, or the function has others elsewhere.
bool Inquiry::is_flat_on_purpose() {
  constexpr std::size_t sources_to_compare = 64;
  const Law& law = trial_->law();
  if (!law.is_users && !law.is_proposed) {
    return false;
  }
  if (!uses(law.claim.left, Term::Kind::result) || !uses(law.claim.right, Term::Kind::result)) {
    return true;
  }
  Variation elsewhere;
  for (std::size_t index = 0; index < sources_to_compare && !elsewhere.varied(); ++index) {
    const SourcePool::Source& source = sources_->pool().at(index);
    if (source.is_valid && source.reply.response(law.target.of) == Response::answered) {
      elsewhere.see(source.reply.outcome.values[law.target.of], trial_->epsilon());
    }
  }
  return elsewhere.varied();
}

const Check& Inquiry::conclude() {
  if (!is_settled_) {
    const Doubt shortage =
        invalid_ * 2 > check_.pairs_drawn ? Doubt::changes_leave_domain : Doubt::unjudged;
    check_.doubt = check_.pairs_judged < fewest_pairs              ? shortage
                   : !variation_.varied() && !is_flat_on_purpose() ? Doubt::never_varied
                                                                   : Doubt::none;
    check_.verdict = check_.doubt == Doubt::none ? Verdict::held : Verdict::inconclusive;
  }
  return check_;
}

Check check_law(Trial& trial, Sources& sources, const Effort& effort) {
  if (trial.law().needs_witnesses()) {
    return seek_witnesses(trial, sources, effort.pairs);
  }
  const Budget& budget = trial.caller().budget();
  const std::uint64_t last_step = budget.spent() + effort.steps;
  const auto is_slow = [&] { return budget.is_spent() || budget.spent() > last_step; };
  Inquiry inquiry(trial, sources);
  const Check& seen = inquiry.so_far();
  const std::size_t pairs =
      trial.is_random() ? std::min(effort.pairs, most_random_pairs) : effort.pairs;
  while (seen.pairs_judged < pairs && seen.pairs_drawn < pairs * draws_for_a_pair &&
         (seen.pairs_drawn < barren_draws || seen.pairs_judged > 1) &&
         seen.hazards.size() < effort.hazards && !is_slow() && inquiry.add(seen.pairs_drawn)) {
  }
  Check check = inquiry.conclude();
  if ((check.doubt == Doubt::changes_leave_domain || check.doubt == Doubt::unjudged) && is_slow()) {
    check.doubt = Doubt::too_slow;
  }
  return check;
}

} // namespace metarel::engine
