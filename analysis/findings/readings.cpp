#include "analysis/findings/readings.h"

#include "analysis/bench/screening.h"
#include "analysis/findings/influence.h"
#include "analysis/findings/padding.h"
#include "core/ranges.h"
#include "core/text.h"
#include "engine/draw/arguments.h"
#include "engine/evaluate/gap.h"
#include "laws/proposals/settings.h"
#include "laws/proposals/sorts.h"

#include <algorithm>
#include <cmath>

namespace metarel::analysis {
namespace {

using Readings = std::vector<Reading>;

constexpr std::uint64_t steps_for_a_reading = 2'000'000;
/// Generous, as the exit code is at stake.
constexpr double seconds_for_a_reading = 5;

/// What a relation does under a reading.
enum class Standing : std::uint8_t { breaks, out_of_reach, holds };

Function narrowed(Function function, const Readings& readings) {
  for (const Reading& reading : readings) {
    for (const VariableId id : reading.variables) {
      Domain& domain = function.signature.variables[id].domain;
      domain.allowed = overlap(domain.allowed, reading.domain.allowed);
      domain.choices = reading.domain.choices.empty() ? domain.choices : reading.domain.choices;
      domain.order = std::max(domain.order, reading.domain.order);
      domain.form = domain.form == Form::any ? reading.domain.form : domain.form;
    }
  }
  return function;
}

class Doubter {
public:
  Doubter(Lead& lead, Examination& examination)
      : lead_(lead), examination_(examination), function_(examination.function()),
        signature_(function_.signature), law_(examination.relation(lead.index)) {}

  bool run() {
    if (is_state() || is_estimate() || is_packed()) {
      return true;
    }
    // An input does not come to matter where fewer inputs are tried.
    if (law_.needs_witnesses()) {
      return false;
    }
    if (is_outside_preconditions()) {
      return true;
    }
    if (lead_.source == Lead::Source::lost_limit) {
      return false;
    }
    if (is_derived() || is_padded() || holds_with_zeroed_output() || holds_with_true_flags()) {
      return true;
    }
    // Laws have been tried within the ranges and forms that suit them.
    const bool is_relation = lead_.source == Lead::Source::catalogue;
    if (is_relation && (holds_as_named() || holds_with_structure())) {
      return true;
    }
    // Many a bug shows only for negative numbers, so this one is only offered.
    holds_where({.allowed = {.lowest = 0}},
                [](const Variable& one) { return one.role == Role::data && is_signed(one.type); });
    return false;
  }

private:
  bool note(const Readings& readings) {
    std::ranges::copy(
        readings, std::back_inserter(examination_.result.relations[lead_.index].finding.readings));
    return true;
  }

  [[nodiscard]] Bench bench_for(const Subject& subject) const {
    return {subject, examination_.peers,
            examination_.limits(steps_for_a_reading, seconds_for_a_reading), examination_.seed + 2};
  }
  [[nodiscard]] Bench own_bench() const {
    return bench_for({&function_, examination_.harness.callable});
  }

  [[nodiscard]] Standing standing_on(const Subject& subject) const {
    Bench bench = bench_for(subject);
    // A break that is rare must not vanish by luck.
    const auto pairs =
        static_cast<std::size_t>(std::clamp(12 / (lead_.broken_share + 0.001), 32.0, 720.0));
    const Tally tally = count_breaks(law_, bench, pairs);
    if (tally.broke > 0 || bench.caller().longest_call() == 0) {
      return Standing::breaks;
    }
    const bool is_borne_out =
        tally.missed == 0 && tally.passed > tally.empty && tally.passed * 2 >= pairs;
    return is_borne_out        ? Standing::holds
           : tally.passed == 0 ? Standing::out_of_reach
                               : Standing::breaks;
  }

  [[nodiscard]] Standing standing_under(const Readings& readings) const {
    const Function function = narrowed(function_, readings);
    if (function.signature == signature_) {
      return Standing::breaks;
    }
    if (lead_.source == Lead::Source::lost_limit) {
      return engine::is_valid_input(function.signature, examination_.broken_by[lead_.index]->source)
                 ? Standing::breaks
                 : Standing::out_of_reach;
    }
    return standing_on({&function, examination_.harness.callable});
  }

  /// Tries the domain on all the inputs that pass the test, and have no values or form yet.
  template <class Test> bool holds_where(const Domain& domain, Test test) {
    Reading reading{.domain = domain};
    std::ranges::copy_if(signature_.data_inputs(), std::back_inserter(reading.variables),
                         [&](VariableId id) {
                           const Variable& input = signature_.variables[id];
                           return input.domain.form == Form::any && test(input);
                         });
    return standing_under({reading}) == Standing::holds && note({reading});
  }

  bool is_outside_preconditions() {
    Readings stated = function_.preconditions;
    std::erase_if(stated, [](const Reading& one) { return one.kind != Reading::Kind::narrowed; });
    return standing_under(stated) != Standing::breaks && note(stated);
  }

  /// No caller would change one of the two alone. But a mean or a sum outlasts a new order.
  bool is_derived() {
    const bool only_reorders =
        changes_use(law_, Operator::shuffle) || changes_use(law_, Operator::reverse);
    return std::ranges::any_of(function_.preconditions, [&](const Reading& reading) {
      return reading.kind == Reading::Kind::derived && !only_reorders &&
             (is_among(reading.source, law_.target.on) ||
              is_among(reading.variables.front(), law_.target.on)) &&
             note({reading});
    });
  }

  bool is_state() {
    const auto is_result = [&](VariableId id) {
      return !signature_.variables[id].is_read() && !signature_.variables[id].starts_at_zero;
    };
    return signature_.variables[law_.target.of].starts_at_zero &&
           std::ranges::any_of(signature_.data_outputs(), is_result) &&
           note({{.kind = Reading::Kind::state, .variables = {law_.target.of}}});
  }

  bool is_estimate() {
    constexpr std::size_t sources_to_compare = 16;
    constexpr Number largest_share = 1e-5;
    const VariableId own = law_.target.of;
    const std::string& name = signature_.variables[own].name;
    const std::vector<VariableId> outputs = signature_.data_outputs();
    if (outputs.size() < 2 || signature_.variables[own].is_read() ||
        !is_floating(signature_.variables[own].type)) {
      return false;
    }
    Bench bench = own_bench();
    std::size_t tiny = 0;
    for (std::size_t index = 0; index < sources_to_compare; ++index) {
      const auto& source = bench.sources().pool({.is_generic = true}).at(index);
      const auto size = [&](VariableId id) {
        return engine::magnitude_of(source.reply.outcome.values[id]);
      };
      const auto dwarfs = [&](VariableId other) { return size(own) < size(other) * largest_share; };
      tiny += source.is_valid && source.reply.response(own) == engine::Response::answered &&
                      size(own) > 0 && std::ranges::any_of(outputs, dwarfs)
                  ? 1U
                  : 0U;
    }
    const bool is_named =
        has_word(name.substr(name.rfind('.') + 1), "err error abserr relerr errest uncertainty");
    return (is_named || tiny * 4 >= sources_to_compare * 3) &&
           note({{Reading::Kind::estimate,
                  is_named ? Reading::Ground::name : Reading::Ground::running,
                  {own}}});
  }

  /// Of n integers, only those that hold n bits have any influence.
  bool is_packed() {
    return std::ranges::any_of(law_.target.on, [&](VariableId id) {
      const Variable& array = signature_.variables[id];
      if (is_floating(array.type) || is_signed(array.type) || array.rows.terms.size() != 1) {
        return false;
      }
      const VariableId length = array.rows.terms.front().variable;
      const std::size_t bits = 8 * size_of(array.type);
      const auto past_the_bits = [&](const Values& input) {
        return (static_cast<std::size_t>(engine::number_of(input[length])) + bits - 1) / bits;
      };
      Bench bench = own_bench();
      return has_influence(id, bench, past_the_bits) == false &&
             note({{.kind = Reading::Kind::packed, .variables = {id}, .source = length}});
    });
  }

  bool is_padded() {
    Unpadded three(function_, *examination_.harness.callable);
    return !three.vectors().empty() && law_.peers.empty() &&
           standing_on({&three.function(), &three}) == Standing::holds &&
           !three.computes_fourth_lane() &&
           note({{.kind = Reading::Kind::padded, .variables = three.vectors()}});
  }

  /// As for a histogram, which adds to what it finds, or for a filter's memory.
  bool holds_with_zeroed_output() {
    return holds_where({.choices = {0}}, [&](const Variable& one) {
      return one.is_written() && signature_.data_inputs().size() > 1 &&
             (law_.target.on.size() > 1 || &one != &signature_.variables[law_.target.on.front()]);
    });
  }

  /// A mode gets one value beyond those that the code tests for.
  bool holds_with_true_flags() {
    Reading reading{.domain = {.choices = {0, 1}}};
    for (VariableId id = 0; id < signature_.variables.size(); ++id) {
      const Variable& variable = signature_.variables[id];
      if (variable.role == Role::mode && variable.domain.choices == std::vector<Number>{0, 1, 2}) {
        reading.variables.push_back(id);
      }
    }
    return standing_under({reading}) == Standing::holds && note({reading});
  }

  bool holds_as_named() {
    Readings named;
    if (examination_.templates == nullptr) {
      return false;
    }
    const laws::Settings settings(*examination_.templates, function_);
    for (const Premise& premise : settings.named().premises) {
      named.push_back({.ground = Reading::Ground::name,
                       .variables = {premise.variable},
                       .domain = {.allowed = premise.range, .form = premise.form}});
    }
    const Standing standing = standing_under(named);
    lead_.leaves_named_range = standing == Standing::out_of_reach;
    return standing == Standing::holds && note(named);
  }

  bool holds_with_structure() {
    using laws::Sort;
    const auto is_like = [](Sort sort) {
      return
          [sort](const Variable& one) { return laws::is_of(sort, one) && is_floating(one.type); };
    };
    const auto is_list = [](const Variable& one) { return laws::is_of(Sort::list, one); };
    const auto is_direction = [&](const Variable& one) {
      return is_like(Sort::vec3)(one) || is_like(Sort::vec4)(one);
    };
    const auto is_rotation = [&](const Variable& one) {
      return is_like(Sort::square)(one) && laws::is_of(Sort::rotation, one);
    };
    return holds_where({.order = Order::ascending}, is_list) ||
           holds_where({.form = Form::unit}, is_direction) ||
           holds_where({.form = Form::rotation}, is_rotation) ||
           holds_where({.form = Form::positive_definite}, is_like(Sort::square));
  }

  Lead& lead_;
  Examination& examination_;
  const Function& function_;
  const Signature& signature_;
  const Law& law_;
};

} // namespace

bool is_excused(Lead& lead, Examination& examination) { return Doubter(lead, examination).run(); }

} // namespace metarel::analysis
