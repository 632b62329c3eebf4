#include "analysis/findings/clues.h"

#include "analysis/findings/expectation.h"
#include "core/text.h"
#include "embedded/weights.h"
#include "laws/notation/table.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>

namespace metarel::analysis {
namespace {

bool is_small_value(const Variable& variable) {
  return variable.shape != Shape::scalar && variable.rows.is_fixed() && variable.columns.is_fixed();
}

bool is_transform(const Variable& variable) {
  const int size = variable.rows.constant * variable.columns.constant;
  return is_small_value(variable) && (variable.shape == Shape::matrix || size == 9 || size == 16);
}

bool is_off_by_one(const Mutant& repair) {
  return repair.mutation == MutationOperator::loop_start_moved ||
         repair.mutation == MutationOperator::loop_bound_moved ||
         repair.mutation == MutationOperator::index_moved;
}

bool is_lopsided(const Lead& lead, const Law& law) {
  return lead.jumps && changes_use(law, Operator::negate);
}

class ClueFinder {
public:
  ClueFinder(const Lead& lead, const Examination& examination)
      : lead_(lead), examination_(examination), function_(examination.function()),
        signature_(function_.signature), law_(examination.relation(lead.index)),
        output_(signature_.variables[law_.target.of]) {}

  std::vector<Clue> run() {
    if (lead_.source == Lead::Source::catalogue) {
      add("relation", true);
      of_intent();
      of_target();
      of_region();
    } else if (lead_.source == Lead::Source::law) {
      add("law", true);
      of_law();
    } else {
      add("lost_limit", true);
    }
    of_function();
    add("leaves_named_range", lead_.leaves_named_range);
    return std::move(clues_);
  }

private:
  template <class Amount> void add(std::string name, Amount amount) {
    if (const auto value = static_cast<double>(amount); value != 0) {
      clues_.push_back({std::move(name), value});
    }
  }

  /// The log of one more than the number of the catalogue's equalities that pass the test.
  [[nodiscard]] double how_many(Verdict verdict, bool (*test)(const Expectation&)) const {
    return std::log1p(
        std::ranges::count_if(examination_.with_verdict(verdict), [&](std::size_t index) {
          return examination_.relation(index).claim.comparator == Comparator::equal &&
                 test(examination_.candidates[index].expectation);
        }));
  }

  template <class Test> [[nodiscard]] bool any_target(Test test) const {
    return std::ranges::any_of(law_.target.on,
                               [&](VariableId id) { return test(signature_.variables[id]); });
  }

  [[nodiscard]] bool has_packed_target() const {
    return any_target(
        [](const Variable& one) { return one.encoding.kind == Encoding::Kind::wide; });
  }

  [[nodiscard]] bool has_small_gaps() const {
    constexpr Number telling_gap = 0.05;
    return !lead_.observations.empty() &&
           std::ranges::none_of(lead_.observations, [](const Observation& seen) {
             return seen.broke && (seen.gap == 0 || seen.gap >= telling_gap);
           });
  }

  void of_intent() {
    add("name", std::max(log_odds(lead_.expectation.text), 0.0));
    add("code", log_odds(opinion_on_code(lead_.expectation)));
    add("name_belied", how_many(Verdict::held, belies_name));
    add("promises_broken", how_many(Verdict::violated, is_promised));
    add("inequality", law_.claim.comparator != Comparator::equal);
    add("repair", lead_.mending != Mending::none);
    // A repair that is only hoped for may be of this kind.
    add("off_by_one",
        lead_.mending == Mending::whole && (!lead_.repair || is_off_by_one(*lead_.repair)));
  }

  void of_target() {
    const auto precedes_reset = [](const Variable& one) {
      return one.name.starts_with(Adapter::before_reset);
    };
    add("small_value", any_target(is_small_value));
    add("transform", any_target(is_transform) || is_transform(output_));
    add("packed_bits", has_packed_target());
    add("integer_output", !is_floating(output_.type));
    add("reset", std::ranges::any_of(signature_.variables, precedes_reset));
    add("other_outputs", std::log(signature_.data_outputs().size()));
  }

  void of_region() {
    using enum RegionKind;
    const auto is = [&](RegionKind kind) { return lead_.region && lead_.region->kind == kind; };
    const bool is_sharp = lead_.region && lead_.region->sharpness > 0.9;
    add("layout", is(layout));
    add("length_remainder", is(length_block) || is(length_parity));
    add("extreme_end", is(extreme_end));
    add("one_sign", is(one_sign));
    add("one_sided_jump", is_lopsided(lead_, law_) && is_sharp && is_floating(output_.type));
    add("joined_pieces", is(large_values) && !lead_.jumps);
    add("always", lead_.broken_share > 0.9);
    add("guard", lead_.is_guarded);
    add("unwritten", lead_.leaves_output_unwritten);
  }

  void of_law() {
    add("named_likely", lead_.bond >= laws::Bond::likely);
    add("named_surely", lead_.bond == laws::Bond::sure);
    add("bound", lead_.is_bound);
    add("ignored_input", law_.needs_witnesses());
    const std::string family = law_.family();
    const bool compares_twins = family == "agreement" && !law_.peers.empty();
    add("twins", compares_twins);
    add("round_trip", family == "round_trip");
    add("stream", family == "stream");
    add("formula", !compares_twins && !is_in_list(family, "round_trip stream sensitivity"));
    add("sibling", lead_.has_sibling);
    add("mostly_holds", lead_.mostly_holds);
    add("law_repair", !lead_.is_bound && lead_.mending != Mending::none);
    add("approximate", laws::is_approximation(function_, examination_.templates->lexicon));
    add("law_on_integers", !is_floating(output_.type) || has_packed_target());
    add("small_gaps", has_small_gaps());
  }

  void of_function() {
    const auto is_product = [&](VariableId id) {
      const Variable& other = signature_.variables[id];
      return id != law_.target.of && !other.is_read();
    };
    add("side_effect", output_.is_read() && output_.shape != Shape::scalar &&
                           std::ranges::any_of(signature_.data_outputs(), is_product));
    add("private", function_.is_private);
    add("misbehaves", !examination_.result.incidents.empty());
  }

  const Lead& lead_;
  const Examination& examination_;
  const Function& function_;
  const Signature& signature_;
  const Law& law_;
  const Variable& output_;
  std::vector<Clue> clues_;
};

std::map<std::string, double, std::less<>> read_weights() {
  std::map<std::string, double, std::less<>> weights;
  for (const laws::Row& row : laws::rows_of(embedded::weights())) {
    weights.emplace(row.at(0), std::stod(std::string(row.at(2))));
  }
  return weights;
}

} // namespace

std::vector<Clue> clues_of(const Lead& lead, const Examination& examination) {
  return ClueFinder(lead, examination).run();
}

double confidence_of(std::span<const Clue> clues) {
  static const auto weights = read_weights();
  double sum = 0;
  for (const Clue& clue : clues) {
    sum += weights.at(clue.name) * clue.value;
  }
  return 1 / (1 + std::exp(-sum));
}

std::vector<OrWords<Evidence>> evidence_of(const Lead& lead, const Examination& examination) {
  using enum Evidence::Kind;
  constexpr double worth_mentioning = 0.5;
  std::vector<OrWords<Evidence>> all = lead.evidence;
  if (const auto text = lead.expectation.text; text >= worth_mentioning) {
    all.emplace_back(
        Evidence{examination.function().comment.empty() ? name : name_and_comment, *text});
  }
  if (const auto opinion = opinion_on_code(lead.expectation); opinion >= worth_mentioning) {
    all.emplace_back(Evidence{code, *opinion});
  }
  if (lead.source == Lead::Source::catalogue && lead.region) {
    const bool is_one_sided = is_lopsided(lead, examination.relation(lead.index));
    all.emplace_back(
        Evidence{.kind = is_one_sided ? one_sided_jump : region, .region = lead.region->condition});
  }
  if (lead.leaves_output_unwritten) {
    all.emplace_back(Evidence{unwritten_output});
  }
  if (lead.mending == Mending::whole) {
    all.emplace_back(Evidence{lead.mended_together > 1 ? shared_repair : repair,
                              static_cast<Number>(lead.mended_together)});
  }
  return all;
}

} // namespace metarel::analysis
