#include "relations/checking/pair_stream.h"

#include "relations/inputs/arguments.h"
#include "relations/syntax.h"

#include <algorithm>
#include <array>

namespace metarel::relations {
namespace {

constexpr std::size_t plain_sources = 8;
constexpr int attempts_for_a_source = 4;
constexpr std::size_t most_replays = 32;

// Scales of few binary digits, so that products are exact. Later attempts take the first ones.
constexpr std::array<Number, 14> fine_scales = {1.125, 1.25, 2, 1.5, 1.75, 2.5, 3,
                                                3,     4,    5, 7,   10,   12,  40};
constexpr std::array<Number, 8> whole_scales = {2, 2, 3, 3, 4, 5, 7, 10};

NumberType coarsest_type(const BoundRelation& relation, const Signature& signature) {
  NumberType coarsest = NumberType::float64;
  for (const VariableId id : relation.target.on) {
    const NumberType type = signature.variables[id].type;
    coarsest = is_floating(type) ? std::min(coarsest, type) : NumberType::int32;
  }
  return coarsest;
}

std::vector<VariableId> variables_drawn_as(Kind kind, const BoundRelation& relation) {
  std::vector<VariableId> variables;
  const auto collect = [&](const Expression& node) {
    if (node.kind == kind && std::ranges::count(variables, node.index) == 0) {
      variables.push_back(node.index);
    }
  };
  for (const PlannedCall& call : relation.calls) {
    for (const PlannedCall::Change& change : call.changes) {
      for_each_node(change.value, collect);
    }
  }
  std::vector<Comparison> comparisons = relation.given;
  comparisons.push_back(relation.claim);
  for (const Comparison& comparison : comparisons) {
    for_each_node(comparison.left, collect);
    for_each_node(comparison.right, collect);
  }
  return variables;
}

Hash seed_for(Hash seed, const BoundRelation& relation) {
  for (const VariableId id : relation.target.on) {
    seed = combine(seed, id);
  }
  return combine(seed, hash_text(relation.id));
}

} // namespace

SourcePool::SourcePool(Caller& caller, Hash seed, std::vector<VariableId> narrowed, Range range)
    : caller_(&caller), seed_(seed), narrowed_(std::move(narrowed)), range_(range),
      maker_(caller.function(), narrowed_, range) {}

Variety SourcePool::variety_at(std::size_t index) {
  return index < plain_sources ? Variety::plain : Variety::full;
}

const SourcePool::Source& SourcePool::at(std::size_t index) {
  while (sources_.size() <= index) {
    Random random(combine(seed_, sources_.size()));
    const Variety variety = variety_at(sources_.size());
    Source& source = sources_.emplace_back();
    source.is_valid = maker_.draw(random, variety, source.input);
    if (source.is_valid) {
      source.junk = random.bits();
      caller_->call(source.input, source.junk, source.reply);
    }
  }
  return sources_[index];
}

SourcePool& Sources::pool(const std::vector<VariableId>& narrowed, const Range& range) {
  const std::vector<VariableId> key = range == Range{} ? std::vector<VariableId>{} : narrowed;
  const auto known =
      std::ranges::find_if(pools_, [&](const SourcePool& pool) { return pool.serves(key, range); });
  return known != pools_.end() ? *known : pools_.emplace_back(*caller_, seed_, key, range);
}

PairStream::PairStream(Trial& trial, Sources& sources)
    : trial_(&trial),
      pool_(&sources.pool(trial.relation().target.on, trial.relation().target_range)),
      seed_(seed_for(sources.seed(), trial.relation())),
      shifts_(coarsest_type(trial.relation(), trial.caller().signature()), {},
              trial.caller().function().constants),
      is_whole_(shifts_.step() == 1), uses_shift_(uses(trial.relation(), Kind::shift)),
      uses_scale_(uses(trial.relation(), Kind::scale)),
      uses_concat_(changes_use(trial.relation(), Kind::concat)),
      seconds_(variables_drawn_as(Kind::second, trial.relation())),
      elements_(variables_drawn_as(Kind::element, trial.relation())) {}

void PairStream::skip_plain_pairs() { drawn_ = std::max(drawn_, plain_sources); }

template <class Result, class Run>
std::optional<Result> PairStream::advance(Result invalid, Run run) {
  const std::size_t index = drawn_++;
  const SourcePool::Source& source = pool_->at(index);
  if (!source.is_valid ||
      source.reply.response(trial_->relation().target.of) != Response::answered) {
    return std::nullopt;
  }
  pair_.source = source.input;
  Random random(combine(seed_, index));
  const bool can_vary = uses_shift_ || uses_scale_ || !seconds_.empty() || !elements_.empty();
  Result result = invalid;
  for (int attempt = 0; result == invalid && attempt < (can_vary ? attempts_for_a_source : 1);
       ++attempt) {
    draw_change(random, SourcePool::variety_at(index), attempt);
    result = run(source.reply);
  }
  return result;
}

Judgement PairStream::next() {
  const auto run_and_judge = [&](const Reply& known) {
    const Progress progress = trial_->run(pair_, &known);
    const bool went_wrong = progress == Progress::compared ? !trial_->is_within_tolerance()
                                                           : progress != Progress::invalid;
    // A fault that comes and goes would otherwise be measured as rounding noise.
    if (went_wrong && replayed_++ < most_replays && !trial_->replays(pair_)) {
      return Judgement::varied;
    }
    return judge(*trial_, pair_, progress);
  };
  return advance(Judgement::invalid, run_and_judge).value_or(Judgement::unjudged);
}

std::optional<Progress> PairStream::next_unjudged() {
  return advance(Progress::invalid, [&](const Reply& known) { return trial_->run(pair_, &known); });
}

void PairStream::draw_change(Random& random, Variety variety, int attempt) {
  pair_.arrangement = random.bits();
  if (uses_shift_) {
    draw_shift(random, variety, attempt);
  }
  if (uses_scale_) {
    const std::span<const Number> all =
        is_whole_ ? std::span<const Number>(whole_scales) : fine_scales;
    pair_.scale = variety == Variety::plain && attempt == 0
                      ? random.pick(std::span(whole_scales).first(4))
                      : random.pick(attempt == 0 ? all : all.first(3));
  }
  draw_companions(random, variety);
}

void PairStream::draw_shift(Random& random, Variety variety, int attempt) {
  NumberStyle style =
      variety == Variety::plain ? NumberStyle::plain(random) : NumberStyle::draw(random);
  if (attempt > 0) {
    // The domain may be narrow.
    style = {.magnitude = attempt == 1 ? 1 : 0x1p-4};
  }
  const bool at_landmark = variety == Variety::full && attempt == 0 && random.one_in(10);
  const Number shift = at_landmark ? shifts_.landmark(random) : shifts_.draw(random, style);
  pair_.shift = shift == 0 ? 1 : trial_->relation().positive_shift && shift < 0 ? -shift : shift;
}

void PairStream::draw_companions(Random& random, Variety variety) {
  const InputMaker& maker = pool_->maker();
  const Signature& signature = trial_->caller().signature();
  // What is joined on may be shorter than the source. All of its arrays lose the same.
  const std::size_t shortfall = uses_concat_ && random.one_in(2) ? random.below(8) : 0;
  for (const VariableId id : seconds_) {
    pair_.second.resize(pair_.source.size());
    Value& second = pair_.second[id];
    const Value& source = pair_.source[id];
    second.columns = source.columns;
    second.elements.resize(source.elements.size() - (shortfall % source.rows() * source.columns));
    maker.refill(random, variety, id, second);
  }
  for (const VariableId id : elements_) {
    pair_.element.resize(pair_.source.size());
    Value& element = pair_.element[id];
    const Value& source = pair_.source[id];
    element.columns = source.columns;
    element.elements.resize(source.columns);
    maker.refill(random, variety, id, element);
    if (signature.variables[id].domain.order != Order::any && !random.one_in(4)) {
      element.elements.front() = source.elements.back() + static_cast<Number>(random.between(1, 4));
    } else if (random.one_in(6)) {
      element.elements.front() = random.pick(source.elements);
    }
  }
}

} // namespace metarel::relations
