#pragma once

#include "export/support/claim.h"
#include "export/support/inputs.h"
#include "export/support/invoke.h"

#include <cstring>
#include <list>

namespace mr {

// What a relation changes and compares.
struct Target {
  std::string statement;
  std::vector<std::string> on;
  std::string of;
  Range range = {};       // Where the values of `on` are drawn.
  bool may_round = false; // The changed inputs cannot be exact, as with 1 / x.

  // The numbered cases that passed when the test was written, apart from those `left_out`, on which
  // the function overflowed an integer, left its buffers or hung.
  std::size_t cases = 1000;
  std::vector<std::size_t> left_out = {};
  double least_judged = 0.5; // The share of cases that must lie in the domain.
};

// One set of inputs, and the calls that a relation makes with them.
class Trial {
public:
  struct Unjudged {}; // Thrown for inputs outside the domain of the function or the relation.
  struct Record {
    const Subject* subject;
    Values arguments;
    const Variable* output;
    Value result;
    std::string problem;
  };

  // A `jitter` above zero moves each input by a few units in the last place.
  Trial(const Subject& subject, const Target& target, const Values& inputs, Random random,
        unsigned jitter = 0, int rounding = FE_TONEAREST)
      : subject_(subject), target_(target), inputs_(inputs), random_(random),
        junk_(random.split("junk")), jitter_(jitter), rounding_(rounding) {}

  Value input(const char* name) const { return inputs_.at(name); }
  bool has_zero_target() const {
    return std::all_of(target_.on.begin(), target_.on.end(),
                       [&](const std::string& name) { return inputs_.at(name).magnitude() == 0; });
  }
  //@ if trial.second
  // Another value of the same size.
  Value second(const char* name) const { return draw(name, inputs_.at(name).rows()); }
  //@ end
  //@ if trial.new_item
  Value new_item(const char* name) const {
    Value item = draw(name, 1);
    item.is_scalar = item.size() == 1;
    Random random = random_.split("item");
    const std::vector<Number>& others = inputs_.at(name).elements;
    if (subject_[name].order > 0 && !others.empty()) {
      item.elements[0] = others.back() + random.between(0, 4);
    } else if (random.one_in(6) && !others.empty()) {
      item.elements[0] = random.pick(others);
    }
    return item;
  }
  //@ end
  //@ if trial.shift trial.positive_shift
  Value shift() {
    return constant("shift", draw_shift() * (random_.split("sign").one_in(2) ? 1 : -1));
  }
  Value positive_shift() { return constant("shift", draw_shift()); }
  //@ end
  //@ if trial.scale
  Value scale() {
    Random random = random_.split("scale");
    return constant("scale", is_whole() ? random.pick<Number>({2, 2, 3, 3, 4, 5, 7})
                             : is_narrow()
                                 ? random.pick<Number>({1.125, 1.125, 1.25, 1.5, 2, 3})
                                 : random.pick<Number>({1.125, 1.25, 1.5, 2, 2.5, 3, 4, 7, 10}));
  }
  //@ end
  //@ if trial.shuffle trial.permute_
  // Within a trial, all arrays of one length get the same shuffle.
  Value shuffle(const Value& value) const {
    Random random = random_.split("shuffle").split(value.rows());
    std::vector<std::size_t> rows(value.rows());
    for (std::size_t row = 0; row < rows.size(); ++row) {
      rows[row] = row;
      std::swap(rows[row], rows[random.below(row + 1)]);
    }
    return rows_of(value, rows);
  }
  //@ end
  //@ if trial.permute_rows
  Value permute_rows(const Value& value) const { return shuffle(value); }
  //@ end
  //@ if trial.permute_columns
  Value permute_columns(const Value& value) const { return transpose(shuffle(transpose(value))); }
  //@ end
  //@ if trial.remove_any_one
  Value remove_any_one(const Value& value) const {
    require(Value(Number(value.rows())) >= 2);
    const std::size_t removed = random_.split("remove").split(value.rows()).below(value.rows());
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row + 1 < value.rows(); ++row) {
      rows.push_back(row < removed ? row : row + 1);
    }
    return rows_of(value, rows);
  }
  //@ end

  static void require(const Claim& condition) {
    if (condition.gap > 0 || (condition.gap == 0 && condition.is_strict)) {
      throw Unjudged();
    }
  }
  // The output for the inputs as drawn, apart from `changes`. Unless it is finite, the trial ends.
  Value source(const Values& changes = {}) { return source(subject_, target_.of, changes); }
  Value source(const Subject& callee, const std::string& output, const Values& changes) {
    const Value result = follow_up(callee, output, changes);
    require(Value(result.magnitude()) < std::numeric_limits<Number>::max());
    return result;
  }
  Value follow_up(const Values& changes) { return follow_up(subject_, target_.of, changes); }
  Value follow_up(const Subject& callee, const std::string& output, const Values& changes) {
    Values arguments = prepare(callee, changes);
    Outcome outcome = observe(callee, arguments, callee[output], junk_, rounding_);
    records.push_back(
        {&callee, arguments, &callee[output], outcome.values[output], outcome.problem});
    out_of_range |= outcome.out_of_range;
    misbehaved |= outcome.misbehaved;
    if (!outcome.problem.empty()) {
      throw Unjudged();
    }
    return records.back().result;
  }

  //@ if trial.keep
  // Another function, kept for as long as the records refer to it.
  const Subject& keep(Subject other) { return *others_.insert(others_.end(), std::move(other)); }
  //@ end

  std::vector<Record> records;
  Values constants;
  bool out_of_range = false, misbehaved = false;

private:
  Values prepare(const Subject& callee, const Values& changes) const {
    Values values = inputs_;
    //@ if trial.keep
    // Another function takes the lengths and modes that it shares by name with the subject.
    for (const Variable& variable : callee.variables) {
      const bool is_shared =
          // NOLINTNEXTLINE(readability-container-contains): this has to be C++14.
          values.count(variable.name) > 0 && subject_[variable.name].role == variable.role;
      if (&callee != &subject_ && (!is_shared || variable.choices.size() == 1)) {
        const bool from_zero = variable.role == Role::position || variable.role == Role::mode;
        values[variable.name] = !variable.choices.empty() ? variable.choices[0] : from_zero ? 0 : 1;
      }
    }
    //@ end
    for (const auto& change : changes) {
      const Variable& variable = callee[change.first];
      Value& value = values[variable.name] = change.second;
      value.is_scalar = variable.rank == 0 && value.size() == 1;
      for (Number& number : value.elements) {
        const Number exact = std::exchange(number, variable.type.round(number));
        if (number != exact && (!target_.may_round || variable.type.epsilon == 0)) {
          throw Unjudged();
        }
      }
      follow_lengths(variable, values);
    }
    //@ if .strided_by
    Random random = random_.split("strides");
    widen_strides(callee, values, random);
    //@ end
    if (!is_in_domain(callee, values)) {
      throw Unjudged();
    }
    for (const Variable& variable : callee.variables) {
      if (jitter_ > 0 && variable.is_read && variable.choices.empty()) {
        for (Number& number : values.at(variable.name).elements) {
          number = nudged(variable, number);
        }
      }
    }
    return values;
  }
  static std::uint64_t bits_of(Number number) {
    const auto narrow = static_cast<double>(number);
    std::uint64_t bits = 0;
    std::memcpy(&bits, &narrow, sizeof bits);
    return bits;
  }
  // Equal magnitudes move alike, so ties and zeros remain.
  Number nudged(const Variable& variable, Number number) const {
    Random random = random_.split(jitter_).split(bits_of(std::fabs(number)));
    const Number factor = 1 + random.between(-4, 4) * variable.type.epsilon;
    const Number moved = variable.type.round(number * factor);
    const bool stays = variable.preferred.contains(moved) || !variable.preferred.contains(number);
    return stays && variable.allowed.contains(moved) ? moved : number;
  }
  //@ if trial.second trial.new_item
  Value draw(const char* name, std::size_t rows) const {
    Random random = random_.split(name).split(rows);
    const bool is_target = std::count(target_.on.begin(), target_.on.end(), name) > 0;
    return draw_value(subject_, subject_[name], rows, inputs_.at(name).columns,
                      is_target ? target_.range : Range(), Mix(random), random);
  }
  //@ end
  //@ if trial.shift trial.positive_shift trial.scale
  Value constant(const char* name, Number number) { return constants[name] = number; }
  bool is_whole() const {
    return std::any_of(target_.on.begin(), target_.on.end(),
                       [&](const std::string& name) { return subject_[name].type.epsilon == 0; });
  }
  // Whether a large change would leave the domain.
  bool is_narrow() const {
    return std::any_of(target_.on.begin(), target_.on.end(), [&](const std::string& name) {
      return subject_[name].allowed.highest - subject_[name].allowed.lowest < 30;
    });
  }
  //@ end
  //@ if trial.shift trial.positive_shift
  Number draw_shift() const {
    Random random = random_.split("shift");
    const Type type = is_whole() ? type_of<int>() : type_of<float>();
    Numbers numbers(subject_, type, Range(), random);
    const Mix mix = is_narrow() ? Mix(random.pick<double>({0.0625, 1})) : Mix(random);
    const Number shift = random.one_in(10) ? numbers.landmark() : numbers.ordinary(mix);
    return shift == 0 ? 1 : std::fabs(shift);
  }
  //@ end

  const Subject& subject_;
  const Target& target_;
  const Values& inputs_;
  Random random_, junk_;
  unsigned jitter_;
  int rounding_;
  std::list<Subject> others_; //@ if trial.keep
};

} // namespace mr
