#include "engine/judge/pair_stream.h"

#include "engine/draw/arguments.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace metarel::engine {
namespace {

constexpr int attempts_for_a_source = 4;
constexpr std::size_t most_replays = 32;

// Scales of few binary digits, so that products are exact. Later attempts take the first ones.
constexpr std::array<Number, 14> fine_scales = {
    {1.125, 1.25, 2, 1.5, 1.75, 2.5, 3, 3, 4, 5, 7, 10, 12, 40}};
constexpr std::array<Number, 8> whole_scales = {{2, 2, 3, 3, 4, 5, 7, 10}};

NumberType coarsest_type(const Law& law, const Signature& signature) {
  NumberType coarsest = NumberType::float64;
  for (const VariableId id : law.target.on) {
    const NumberType type = signature.variables[id].type;
    coarsest = is_floating(type) ? std::min(coarsest, type) : NumberType::int32;
  }
  return coarsest;
}

/// A shift that is lost in the low bits would test nothing.
Encoding shift_encoding(const Law& law, const Signature& signature) {
  Encoding first =
      law.target.on.empty() ? Encoding{} : signature.variables[law.target.on.front()].encoding;
  first.bits = std::min(first.bits, 29);
  return first;
}

Hash seed_for(Hash seed, const Law& law) {
  for (const VariableId id : law.target.on) {
    seed = combine(seed, id);
  }
  return combine(seed, hash_text(law.id));
}

} // namespace

SourcePool::SourcePool(Caller& caller, Hash seed, std::vector<Premise> premises, bool is_generic)
    : caller_(&caller), seed_(seed), premises_(std::move(premises)), is_generic_(is_generic),
      maker_(caller.signature(), caller.constants(), premises_) {}

bool SourcePool::serves(const std::vector<Premise>& premises, bool is_generic) const {
  return is_generic == is_generic_ &&
         std::equal(premises.begin(), premises.end(), premises_.begin(), premises_.end(),
                    [](const Premise& one, const Premise& other) {
                      return one.variable == other.variable && one.form == other.form &&
                             one.range.lowest == other.range.lowest &&
                             one.range.highest == other.range.highest;
                    });
}

Variety SourcePool::variety_at(std::size_t index) const {
  // A bias shows best in short arrays, and few pairs can be afforded.
  const Variety later = caller_->signature().is_random() ? Variety::generic : Variety::full;
  return is_generic_ ? Variety::generic : index < plain_pairs ? Variety::plain : later;
}

bool SourcePool::take_sample(Random& random, std::size_t index, Values& input) const {
  constexpr std::size_t spacing = 4;
  const Signature& signature = caller_->signature();
  const std::vector<Values>& samples = signature.samples;
  if (signature.keeps_to_samples) {
    input = samples[index % samples.size()];
    return !is_generic_ && is_valid_input(signature, input) &&
           meets_premises(signature, premises_, input);
  }
  const std::size_t turn = (index - plain_pairs) / spacing;
  if (variety_at(index) != Variety::full || index % spacing != 0 ||
      turn >= spacing * samples.size()) {
    return false;
  }
  input = samples[turn % samples.size()];
  const std::vector<VariableId> data = signature.data_inputs();
  if (turn >= samples.size() && !data.empty()) {
    const VariableId id = random.pick(data);
    maker_.refill(random, Variety::full, id, input[id]);
  }
  return is_valid_input(signature, input) && meets_premises(signature, premises_, input);
}

const SourcePool::Source& SourcePool::at(std::size_t index) {
  sources_.resize(std::max(sources_.size(), index + 1));
  Source& source = sources_[index];
  if (!source.is_drawn) {
    Random random(combine(seed_, index));
    source.is_drawn = true;
    source.is_valid = take_sample(random, index, source.input) ||
                      (!caller_->signature().keeps_to_samples &&
                       maker_.draw(random, variety_at(index), source.input));
    if (source.is_valid) {
      source.junk = random.bits();
      caller_->call(source.input, source.junk, source.reply);
    }
  }
  return source;
}

void SourcePool::fill(std::size_t count) {
  for (std::size_t index = 0; index < count; ++index) {
    static_cast<void>(at(index));
  }
}

SourcePool& Sources::pool(const Law& law) {
  std::vector<Premise> premises = law.premises;
  for (std::size_t at = 0; law.target_range.is_bounded() && at < law.target.on.size(); ++at) {
    premises.push_back({law.target.on[at], law.target_range});
  }
  for (SourcePool& known : pools_) {
    if (known.serves(premises, law.is_generic)) {
      return known;
    }
  }
  return *pools_.emplace(pools_.end(), *caller_, seed_, std::move(premises), law.is_generic);
}

PairStream::PairStream(Trial& trial, Sources& sources)
    : trial_(&trial), pool_(&sources.pool(trial.law())),
      seed_(seed_for(sources.seed(), trial.law())),
      shifts_(coarsest_type(trial.law(), trial.caller().signature()), {},
              trial.caller().constants(), shift_encoding(trial.law(), trial.caller().signature())),
      uses_concat_(changes_use(trial.law(), Operator::concat)) {
  pair_.drawn.resize(trial.law().draws.size());
}

template <class Result, class Run>
std::optional<Result> PairStream::advance(Result invalid, Run run) {
  const std::size_t index = drawn_++;
  const SourcePool::Source& source = pool_->at(index);
  if (!source.is_valid || !trial_->takes(source.reply, trial_->law().target.of)) {
    return {};
  }
  pair_.source = source.input;
  Random random(combine(seed_, index));
  const int attempts = pair_.drawn.empty() ? 1 : attempts_for_a_source;
  Result result = invalid;
  for (int attempt = 0; result == invalid && attempt < attempts; ++attempt) {
    draw_variables(random, pool_->variety_at(index), attempt);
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
    if (went_wrong && !trial_->is_random() && replayed_++ < most_replays &&
        !trial_->replays(pair_)) {
      return Judgement::varied;
    }
    return judge(*trial_, pair_, progress);
  };
  const std::optional<Judgement> judgement = advance(Judgement::invalid, run_and_judge);
  return judgement ? *judgement : Judgement::unjudged;
}

std::optional<Progress> PairStream::next_unjudged() {
  return advance(Progress::invalid, [&](const Reply& known) { return trial_->run(pair_, &known); });
}

void PairStream::draw_variables(Random& random, Variety variety, int attempt) {
  pair_.arrangement = random.bits();
  // What is joined on may be shorter than the source. All of its arrays lose the same.
  const std::size_t shortfall = uses_concat_ && random.one_in(2) ? random.below(8) : 0;
  for (std::size_t index = 0; index < pair_.drawn.size(); ++index) {
    const Draw& draw = trial_->law().draws[index];
    Value& value = pair_.drawn[index];
    if (draw.function != 0) {
      value = draw_for_peer(Random(pair_.arrangement), variety, draw);
      continue;
    }
    const Value& like = pair_.source[draw.like];
    switch (draw.kind) {
    case Draw::Kind::shift: {
      const Number shift = draw_shift(random, variety, attempt);
      set_number(value, shift == 0 ? 1 : draw.is_positive ? std::fabs(shift) : shift);
      break;
    }
    case Draw::Kind::scale:
      set_number(value, draw_scale(random, variety, attempt));
      break;
    case Draw::Kind::other:
      value.columns = like.columns;
      value.elements.resize(like.elements.size() - (shortfall % like.rows() * like.columns));
      pool_->maker().refill(random, variety, draw.like, value);
      break;
    case Draw::Kind::place:
      set_number(value, place_);
      break;
    case Draw::Kind::item:
      draw_item(random, variety, draw.like, value);
    }
  }
}

/// A whole input is drawn, so that the variables that get the same `random` suit each other.
Value PairStream::draw_for_peer(Random random, Variety variety, const Draw& draw) const {
  const Caller& peer = trial_->caller(draw.function);
  Values input;
  return InputMaker(peer.signature(), peer.constants()).draw(random, variety, input)
             ? input[draw.like]
             : Value{};
}

Number PairStream::draw_shift(Random& random, Variety variety, int attempt) const {
  NumberStyle style = style_for(random, variety);
  if (attempt > 0) {
    // The domain may be narrow.
    style = {attempt == 1 ? 1 : 0.0625};
  }
  const bool at_landmark = variety == Variety::full && attempt == 0 && random.one_in(10);
  return at_landmark ? shifts_.landmark(random) : shifts_.draw(random, style);
}

Number PairStream::draw_scale(Random& random, Variety variety, int attempt) const {
  if (variety != Variety::full && attempt == 0) {
    return whole_scales[random.below(4)];
  }
  return shifts_.step() == 1 ? whole_scales[random.below(attempt == 0 ? whole_scales.size() : 3)]
                             : fine_scales[random.below(attempt == 0 ? fine_scales.size() : 3)];
}

void PairStream::draw_item(Random& random, Variety variety, VariableId like, Value& item) const {
  const Value& array = pair_.source[like];
  item.columns = array.columns;
  item.elements.resize(array.columns);
  pool_->maker().refill(random, variety, like, item);
  if (trial_->caller().signature().variables[like].domain.order != Order::any &&
      !random.one_in(4)) {
    item.elements.front() = array.elements.back() + static_cast<Number>(random.between(1, 4));
  } else if (random.one_in(6) && variety != Variety::generic) {
    item.elements.front() = random.pick(array.elements);
  }
}

} // namespace metarel::engine
