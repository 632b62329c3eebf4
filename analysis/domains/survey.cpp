#include "analysis/domains/survey.h"

#include "analysis/bench/subject.h"
#include "analysis/domains/conditions.h"
#include "analysis/domains/forms.h"
#include "analysis/domains/outputs.h"
#include "analysis/domains/sizes.h"
#include "analysis/domains/values.h"
#include "core/lists.h"
#include "core/recording.h"

#include <algorithm>
#include <bit>

namespace metarel::analysis {
namespace {

constexpr std::uint64_t usual_step_limit = 150'000;
constexpr std::uint64_t raised_step_limit = 3'000'000;
constexpr std::size_t probe_count = 56;
constexpr std::size_t plain_probes = 8;
constexpr std::size_t repeated_probes = 24;

std::optional<Failure> typical_failure(const Probes& probes) {
  const auto typical = std::ranges::max_element(
      probes, {}, [&](const Probe& probe) { return count_of(probes, probe.ending()); });
  return probes.empty() ? std::nullopt : std::optional(Failure::of(typical->reply.outcome));
}

class Surveyor {
public:
  Surveyor(Function& function, Callable& callable, engine::Budget& budget, Hash seed)
      : function_(function), subject_{&function, &callable},
        caller_(subject_.caller(budget, usual_step_limit)),
        prober_(function, caller_, seed, budget.left() / 2) {}

  Survey run() {
    allow_for_slowness();
    resample();
    make_room();
    if (count_of(probes_, Fate::good) * 4 < probes_.size()) {
      search_for_good_inputs(prober_, probes_);
    }
    if (learn_statuses(prober_, probes_)) {
      for (Probe& probe : probes_) {
        probe = probe.reply.outcome.returned() ? prober_.repeat(probe) : probe;
      }
    }
    // A range is a likelier reason than a form, as positive numbers are for a logarithm.
    if (Probes tame; lacks_large_good_inputs() && !search_for_good_inputs(prober_, tame) &&
                     learn_forms(prober_)) {
      resample();
    }
    const Probes first_probes = probes_;
    if (std::ranges::none_of(probes_, [](const Probe& probe) {
          return !probe.is_bad() ||
                 (probe.fate == Fate::undefined && probe.reply.outcome.integer_overflow);
        })) {
      survey_.impasse = {typical_failure(probes_)};
      note_incident(probes_, Ending::out_of_bounds);
      return std::move(survey_);
    }
    const Signature declared = function_.signature;
    learn_domain();
    if (takes_one_item_only(declared)) {
      Probes bad = first_probes;
      std::erase_if(bad, [](const Probe& probe) { return !probe.is_bad(); });
      survey_.impasse = {.typical = typical_failure(bad), .takes_single_items = true};
      note_incident(first_probes, Ending::out_of_bounds);
      function_.signature = declared;
      return std::move(survey_);
    }
    const bool is_repeatable = !varies();
    survey_.varies = !is_repeatable && !function_.signature.is_random();
    if (function_.signature.is_random()) {
      function_.signature.chance.samples = follows_luck() ? affordable_samples() : 0;
    }
    if (is_repeatable) {
      if (learn_zeroed_outputs(prober_, probes_)) {
        resample();
      }
      learn_written_parts(prober_, probes_);
    }
    std::ranges::move(conditions_of(function_), std::back_inserter(survey_.domain));
    exclude_placeholder_lengths(prober_);
    survey_.may_abort =
        count_of(probes_, Ending::returned) + count_of(probes_, Ending::threw) < probes_.size();
    survey_.step_limit = caller_.step_limit();
    for (const Ending ending : {Ending::out_of_bounds, Ending::unresolved, Ending::denied}) {
      note_incident(first_probes, ending);
    }
    note_incident(probes_, Ending::crashed);
    note_incident(probes_, Ending::timed_out);
    return std::move(survey_);
  }

private:
  /// Keeps the earlier probes if the budget allows too few new ones.
  void resample() {
    Probes fresh = prober_.sample(function_, probe_count, plain_probes);
    if (fresh.size() >= plain_probes || probes_.empty()) {
      probes_ = std::move(fresh);
    }
  }

  /// A single item has most forms, and so shows nothing.
  [[nodiscard]] bool lacks_large_good_inputs() const {
    const auto is_large = [](const Probe& probe) {
      return std::ranges::any_of(probe.input,
                                 [](const Value& one) { return one.elements.size() > 1; });
    };
    const auto is_good = [&](const Probe& probe) { return is_large(probe) && !probe.is_bad(); };
    return std::ranges::count_if(probes_, is_good) * 3 < std::ranges::count_if(probes_, is_large);
  }

  void allow_for_slowness() {
    probes_ = prober_.sample(function_, 3, 3);
    if (probes_.empty() || count_of(probes_, Ending::timed_out) < probes_.size()) {
      return;
    }
    caller_.set_step_limit(raised_step_limit);
    if (prober_.is_spent() || prober_.repeat(probes_.front()).ending() == Ending::timed_out) {
      caller_.set_step_limit(usual_step_limit);
    }
  }

  void make_room() {
    if (count_of(probes_, Ending::out_of_bounds) * 4 <= probes_.size()) {
      return;
    }
    const Signature before = function_.signature;
    const std::vector<VariableId> grown = grow_outputs(prober_);
    for (const VariableId id : grown) {
      const Variable& output = function_.signature.variables[id];
      Extent one_more = before.variables[id].rows;
      ++one_more.constant;
      if (output.rows == one_more) {
        // Right for a table of prefix sums, but also the commonest of overruns.
        note_incident(probes_, Ending::out_of_bounds);
      }
      if (!output.partly_written) {
        survey_.domain.push_back(
            {.kind = Condition::Kind::has_room, .variable = id, .other = output.rows});
      }
    }
    if (!grown.empty()) {
      resample();
    }
  }

  /// A second round finds what the first one's faults hid.
  void learn_domain() {
    const auto has_bad = [&] { return std::ranges::any_of(probes_, &Probe::is_bad); };
    for (int round = 0; round < 2 && has_bad(); ++round) {
      const Signature before = function_.signature;
      learn_value_domain(prober_, probes_);
      if (function_.signature != before) {
        resample();
      }
      const Signature between = function_.signature;
      if (has_bad()) {
        learn_size_domain(prober_, probes_);
      }
      if (function_.signature != between) {
        resample();
      } else if (between == before) {
        return;
      }
    }
  }

  /// Nearly every relation holds for an array of one item, and that would say nothing.
  [[nodiscard]] bool takes_one_item_only(const Signature& declared) const {
    for (VariableId id = 0; id < declared.variables.size(); ++id) {
      const Variable& variable = function_.signature.variables[id];
      if (variable.role == Role::length && variable.domain.allowed.highest <= 1 &&
          declared.variables[id].domain.allowed.highest > 1) {
        return true;
      }
    }
    return false;
  }

  /// The repeats come after many other calls, so that state which those left behind shows too.
  bool varies() {
    return std::ranges::any_of(std::span(probes_).first(std::min(probes_.size(), repeated_probes)),
                               [&](const Probe& probe) {
                                 return probe.fate == Fate::good && !caller_.budget().is_spent() &&
                                        !are_identical(prober_.repeat(probe).reply, probe.reply,
                                                       function_.signature);
                               });
  }

  /// Whether some input's result changes with the luck as a rule. A random pivot has no effect on
  /// it, and a result that is wrong now and then is no distribution.
  bool follows_luck() {
    constexpr Hash lucks = 32;
    constexpr int telling_changes = 12;
    for (const Probe& probe : probes_) {
      Reply last = probe.reply;
      Reply next;
      int changes = 0;
      for (Hash luck = 1; luck <= lucks && probe.fate == Fate::good && !caller_.budget().is_spent();
           ++luck) {
        Values input = probe.input;
        caller_.call(input, probe.junk, next, Rounding::nearest, {combine(probe.junk, luck)});
        if (!are_identical(next, last, function_.signature) && ++changes == telling_changes) {
          return true;
        }
        std::swap(last, next);
      }
    }
    return false;
  }

  [[nodiscard]] std::size_t affordable_samples() const {
    constexpr std::uint64_t steps_for_a_side = 300'000;
    std::vector<std::uint64_t> steps =
        mapped(probes_, [](const Probe& probe) { return probe.reply.outcome.steps + 1; });
    std::ranges::sort(steps);
    return std::clamp<std::size_t>(std::bit_floor(steps_for_a_side / steps[steps.size() / 2]), 64,
                                   1024);
  }

  /// Too short an array, or two of unequal length, is a precondition and no fault.
  [[nodiscard]] bool has_fair_lengths(const Probe& probe) const {
    const Signature& signature = function_.signature;
    for (VariableId id = 0; id < signature.variables.size(); ++id) {
      const Variable& variable = signature.variables[id];
      if (is_input(variable) && variable.role == Role::length &&
          probe.number(id) < variable.domain.allowed.lowest) {
        return false;
      }
    }
    return engine::meets_orderings(signature, probe.input);
  }

  void note_incident(const Probes& probes, Ending ending) {
    const bool is_trespass = ending == Ending::out_of_bounds;
    const Probe* smallest = nullptr;
    for (const Probe& probe : probes) {
      if (probe.ending() == ending && has_fair_lengths(probe) &&
          (smallest == nullptr || count_numbers(probe.input) < count_numbers(smallest->input))) {
        smallest = &probe;
      }
    }
    if (smallest != nullptr &&
        !(is_trespass && std::ranges::any_of(survey_.incidents, &Incident::out_of_bounds))) {
      survey_.incidents.push_back(subject_.incident({smallest->input, smallest->reply.outcome}));
    }
  }

  Function& function_;
  Subject subject_;
  Caller caller_;
  Prober prober_;
  Probes probes_;
  Survey survey_;
};

} // namespace

Survey survey(Function& function, Callable& callable, engine::Budget& budget, Hash seed) {
  if (function.signature.is_random()) {
    Signature plain = function.signature;
    Survey found = Surveyor(function, callable, budget, seed).run();
    if (function.signature.is_random()) {
      return found;
    }
    plain.chance = {};
    function.signature = std::move(plain);
  }
  return Surveyor(function, callable, budget, seed).run();
}

} // namespace metarel::analysis
