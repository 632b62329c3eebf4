#include "analysis/proposals/try_laws.h"

#include "analysis/findings/limits.h"
#include "analysis/findings/weighing.h"
#include "analysis/proposals/attempt.h"
#include "analysis/proposals/broken_laws.h"
#include "core/ranges.h"
#include "core/text.h"
#include "laws/proposals/settings.h"

#include <algorithm>
#include <map>

namespace metarel::analysis {
namespace {

using laws::Note;
using laws::Variant;

constexpr std::uint64_t steps_for_all_laws = 60'000'000;
constexpr double seconds_for_all_laws = 3;
constexpr double even_odds = 0.5;

/// What the readings of one proposal have shown.
struct Outcomes {
  /// The targets on which it holds.
  std::vector<std::vector<VariableId>> settled;
  std::vector<Judged> held;
  /// The reading that came closest, unless one holds that the function may well be meant for.
  std::optional<Judged> failed;
  const Variant* failed_as = nullptr;
  bool is_excused = false;

  [[nodiscard]] bool is_in_doubt() const { return failed && failed->is_clear && !is_excused; }
};

class LawTrier {
public:
  explicit LawTrier(Examination& examination)
      : examination_(examination), settings_(*examination.templates, examination.function()),
        promises_little_(
            laws::is_approximation(examination.function(), examination.templates->lexicon) ||
            laws::is_internal(examination.function(), examination.templates->lexicon)),
        bench_(examination.bench(examination.limits(steps_for_all_laws, seconds_for_all_laws),
                                 combine(examination.seed, hash_text("laws")))) {}

  /// Broken laws point into the proposals, so they stay until the end.
  void run(std::vector<laws::Proposal> proposals) {
    // The budget goes first to what may be a finding, and then to what is likely to hold.
    std::ranges::stable_sort(proposals, {}, [&](const laws::Proposal& proposal) {
      const laws::Variant& first = proposal.front();
      const bool may_be_covered = !first.from->unless.empty();
      if (!may_be_covered &&
          std::ranges::any_of(proposal, [&](const Variant& one) { return is_expected(one); })) {
        return -2.0;
      }
      const double probability = probability_of(first.law).value_or(even_odds);
      return -(may_be_covered ? std::min(probability, even_odds) : probability);
    });
    for (const laws::Proposal& proposal : proposals) {
      if (!bench_.budget().is_spent()) {
        try_proposal(proposal);
      }
    }
    for (std::size_t index = 0; index < examination_.candidates.size(); ++index) {
      if (const std::optional<double> probability = probability_of(examination_.relation(index))) {
        examination_.result.relations[index].prediction = {probability, probability >= even_odds};
      }
    }
    examination_.result.may_abort = examination_.result.may_abort || bench_.caller().may_abort();
    if (!is_random()) {
      weigh_broken_laws(broken_, examination_, bench_);
    }
  }

  void label(const laws::Proposal& proposal) {
    Outcomes outcomes;
    for (const Variant& variant : proposal) {
      if (outcomes.settled.empty() && !bench_.budget().is_spent()) {
        try_variant(variant, true, false, outcomes);
      }
    }
    const bool is_violated = outcomes.failed && outcomes.failed->check.verdict == Verdict::violated;
    if (!outcomes.settled.empty() || is_violated) {
      const Law& law = proposal.front().law;
      const Verdict verdict = outcomes.settled.empty() ? Verdict::violated : Verdict::held;
      const std::size_t index = examination_.add(law, Origin::proposed, {.verdict = verdict});
      examination_.result.relations[index].test = {law};
    }
  }

private:
  /// Such code gets the laws that hold for every seed, and no suspect from the others.
  [[nodiscard]] bool is_random() const { return examination_.function().signature.is_random(); }

  [[nodiscard]] std::optional<double> probability_of(const Law& law) const {
    const auto& ask = examination_.harness.probability_of;
    return ask ? ask(law) : std::nullopt;
  }

  [[nodiscard]] Demand demand_for(const Law& law) const {
    return (law.peers.empty() && examination_.result.is_only_kin()) ||
                   (is_random() && (law.needs_witnesses() || law.claim.left.is(Operator::finite)))
               ? Demand::ignored
               : examination_.harness.demand(law);
  }

  [[nodiscard]] bool is_expected(const Variant& variant) const {
    return (variant.is_expected && !is_random()) || demand_for(variant.law) == Demand::required;
  }

  [[nodiscard]] bool holds(const std::string& glob, const Target& target) const {
    for (std::size_t index = 0; index < examination_.candidates.size(); ++index) {
      const Law& law = examination_.relation(index);
      if (law.target.of == target.of && law.target.on == target.on &&
          examination_.result.relations[index].check.verdict == Verdict::held &&
          matches_glob(glob, law.id)) {
        return true;
      }
    }
    return false;
  }

  /// Nearly every law holds for an output that never changes, or for an input that it ignores.
  bool is_idle(const Law& law) {
    const VariableId output = law.target.of;
    const auto [known, is_new] = varies_.try_emplace(output);
    engine::Variation variation;
    for (std::size_t index = 0; is_new && index < 24 && !variation.varied(); ++index) {
      const auto& source = bench_.sources().pool({.is_generic = index % 2 == 0}).at(index / 2);
      if (source.is_valid && source.reply.response(output) == engine::Response::answered) {
        variation.see(source.reply.outcome.values[output], 0);
      }
      known->second = variation.varied();
    }
    return !law.needs_witnesses() &&
           (!known->second || examination_.is_idle(law.target) ||
            (holds("additive.same", law.target) && holds("multiplicative.same", law.target)));
  }

  void try_proposal(const laws::Proposal& proposal) {
    if (proposal.front().law.claim.left.is(Operator::finite) && loses_limit(proposal.front().law)) {
      return;
    }
    Outcomes outcomes;
    for (const Variant& variant : proposal) {
      const Law& law = variant.law;
      const Demand demand = demand_for(law);
      const bool expected = is_expected(variant) && !outcomes.is_excused;
      const bool is_covered =
          demand != Demand::required &&
          std::ranges::any_of(variant.from->unless,
                              [&](const std::string& glob) { return holds(glob, law.target); });
      const bool is_settled = is_among(law.target.on, outcomes.settled) &&
                              (law.needs_witnesses() || !outcomes.is_in_doubt());
      if (demand == Demand::ignored || is_settled || (!expected && (is_covered || is_idle(law)))) {
        continue;
      }
      const std::size_t known = outcomes.held.size();
      try_variant(variant, expected, demand == Demand::required, outcomes);
      if (is_covered || (variant.from->has(Note::silent) && demand != Demand::required)) {
        outcomes.held.resize(known);
      }
    }
    // That two kin were compared is worth knowing, whatever came of it.
    const bool lists_failure = outcomes.is_in_doubt() ||
                               (outcomes.failed && outcomes.held.empty() && !outcomes.is_excused &&
                                (!outcomes.failed->law.peers.empty() ||
                                 demand_for(outcomes.failed->law) == Demand::required));
    if (lists_failure) {
      add_failure(std::move(*outcomes.failed), *outcomes.failed_as);
    }
    for (Judged& one : outcomes.held) {
      if (!lists_failure || demand_for(one.law) != Demand::required) {
        examination_.add(std::move(one.law), Origin::proposed, std::move(one.check));
      }
    }
  }

  void try_variant(const Variant& variant, bool expected, bool is_required, Outcomes& outcomes) {
    const std::vector<VariableId>& on = variant.law.target.on;
    for (const laws::Setting& setting : settings_.for_law(*variant.from, variant.law)) {
      if (is_required && !setting.is_innocent) {
        continue;
      }
      Attempt result = attempt(setting.applied_to(variant.law), *variant.from,
                               expected && setting.is_innocent, bench_);
      const bool stands = result.held && !(result.failed && result.failed->is_clear);
      if (result.failed &&
          (!outcomes.failed || is_closer(*result.failed, variant, setting, outcomes))) {
        outcomes.failed = std::move(result.failed);
        outcomes.failed_as = &variant;
      }
      if (result.held) {
        std::erase_if(outcomes.held, [&](const Judged& one) { return one.law.target.on == on; });
        outcomes.held.push_back(std::move(*result.held));
      }
      if (stands || (result.held && variant.law.needs_witnesses())) {
        outcomes.is_excused = outcomes.is_excused || (stands && setting.is_innocent);
        outcomes.settled.push_back(on);
        return;
      }
    }
  }

  /// What the names of the inputs say is the fairer setting. Any other, and above all another
  /// reading, has to do better.
  static bool is_closer(const Judged& failure, const Variant& variant, const laws::Setting& setting,
                        const Outcomes& outcomes) {
    if (&variant != outcomes.failed_as && outcomes.failed->is_clear && !failure.is_clear) {
      return false;
    }
    const double lead = &variant != outcomes.failed_as ? 0.5 : setting.is_named ? -1 : 0.1;
    return failure.check.broken_by &&
           (!outcomes.failed->check.broken_by || failure.share > outcomes.failed->share + lead);
  }

  void add_failure(Judged failure, const Variant& variant) {
    const bool is_violated = failure.check.verdict == Verdict::violated;
    const std::vector<int> places = failure.check.unwitnessed;
    const VariableId input = failure.law.target.on.front();
    const std::size_t index =
        examination_.add(std::move(failure.law), Origin::proposed, std::move(failure.check));
    if (!places.empty() && failure.share > 0) {
      examination_.result.relations[index].finding.condition =
          Condition{Condition::Kind::element, input, static_cast<Number>(places.front())};
    }
    if (is_violated) {
      broken_.push_back({index, &variant, failure.share, failure.is_clear});
    }
  }

  bool loses_limit(const Law& law) {
    std::optional<LostLimit> lost = demand_for(law) == Demand::ignored || promises_little_
                                        ? std::nullopt
                                        : find_lost_limit(law.target.of, bench_);
    if (lost) {
      const std::size_t index = examination_.add(law, Origin::proposed,
                                                 {.verdict = Verdict::violated, .pairs_judged = 1});
      examination_.exhibit(index, bench_, {std::move(lost->input)});
      weigh_leads({{.index = index,
                    .source = Lead::Source::lost_limit,
                    .evidence = {Evidence{Evidence::Kind::limit, lost->limit}}}},
                  examination_, bench_);
    }
    return lost.has_value();
  }

  Examination& examination_;
  laws::Settings settings_;
  /// What it does at extreme inputs is no suspect.
  bool promises_little_;
  Bench bench_;
  std::map<VariableId, bool> varies_;
  std::vector<BrokenLaw> broken_;
};

} // namespace

void try_laws(Examination& examination, std::span<const laws::BranchPoint> branch_points) {
  LawTrier(examination)
      .run(laws::propose(*examination.templates, examination.function(), examination.kin,
                         branch_points));
}

void label_laws(Examination& examination) {
  LawTrier trier(examination);
  for (const laws::Proposal& proposal :
       laws::propose_predictable(*examination.templates, examination.function(), examination.kin)) {
    trier.label(proposal);
  }
}

} // namespace metarel::analysis
