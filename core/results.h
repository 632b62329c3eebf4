#pragma once

#include "core/error.h"
#include "core/function.h"
#include "core/held.h"
#include "core/law.h"
#include "core/mutant.h"
#include "core/number.h"
#include "core/program_graph.h"
#include "core/reasons.h"
#include "core/signature.h"
#include "core/value.h"
#include "core/verdict.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace metarel {

struct NamedValue {
  std::string name;
  Shape shape = Shape::scalar;
  NumberType type = NumberType::float64;
  Value value;
  /// For an argument with a stride, padding or columns first: the whole buffer that the call got.
  std::vector<Number> memory;
  /// The places, in ascending order, that hold only what the buffer held before the call.
  std::vector<std::size_t> unwritten;

  bool operator==(const NamedValue&) const = default;
};

struct RecordedCall {
  std::string function;
  /// Every input that the source names: data, lengths, strides and modes.
  std::vector<NamedValue> arguments;
  /// Every data output. Empty for a call that did not return.
  std::vector<NamedValue> results;
  /// Where it needs objects: statements that make them and the call.
  std::string code;
  /// It was made on the earlier revision.
  bool is_earlier = false;

  bool operator==(const RecordedCall&) const = default;
};

/// A pair that broke a relation, exact enough to replay.
struct Counterexample {
  /// In the order of `Law::steps`.
  std::vector<RecordedCall> calls;
  /// The shift `c` and the scale `k`, where the relation has them.
  std::vector<NamedValue> constants;
  /// The two sides of the claim. Both are empty if a call that they need gave nothing.
  NamedValue left;
  NamedValue right;

  bool operator==(const Counterexample&) const = default;
};

/// The parts of Segura's template: assuming that ..., if ... then ...
struct Description {
  std::string assuming;
  std::string inputs;
  std::string outputs;

  bool operator==(const Description&) const = default;
};

/// What the model weighed for one prediction.
struct Explanation {
  struct Influence {
    unsigned line = 0;
    /// A source line's statement, or a value fact in words.
    std::string text;
    /// Above zero speaks for the relation.
    double weight = 0;
    bool operator==(const Influence&) const = default;
  };
  struct Neighbour {
    std::string function;
    double similarity = 0;
    std::optional<bool> holds;
    bool operator==(const Neighbour&) const = default;
  };

  std::vector<Influence> lines;
  std::vector<Influence> facts;
  std::vector<Neighbour> neighbours;

  bool operator==(const Explanation&) const = default;
};

enum class Origin : std::uint8_t { catalogue, user, discovered, composed, proposed, evolved };

/// What an exported test needs in order to judge the very pairs that the check did.
struct TestPlan {
  Law law;
  Hash seed = 0;
  /// How many pairs were drawn, and how many of them were judged. Both are zero unless it held.
  std::size_t cases = 0;
  std::size_t judged = 0;
  /// The pairs that a test must skip, as the function's behaviour is undefined there.
  std::vector<std::size_t> left_out;
  /// The function works in place, and was seen to change its input.
  bool rewrites_input = false;
  /// The pair of the counterexample.
  std::optional<Pair> broken_by;
  /// For each of the law's peers, with the domains that it had in the check.
  std::vector<Signature> peers;

  bool operator==(const TestPlan&) const = default;
};

/// What the model says of a relation, without running anything.
struct Prediction {
  std::optional<double> probability;
  bool holds = false;
  std::optional<Explanation> explanation;

  bool operator==(const Prediction&) const = default;
};

/// What running a relation showed.
struct CheckResult {
  Verdict verdict = Verdict::not_run;
  /// Why it is inconclusive, or why it was not run although it is required.
  std::optional<Reason> reason;
  std::size_t pairs_judged = 0;
  /// Of those, the ones whose source a real call had.
  std::size_t real_pairs = 0;
  std::optional<Counterexample> counterexample;
  /// For random code: that of the pair which broke it, or else the widest.
  std::optional<Contrast> effect;

  bool operator==(const CheckResult&) const = default;
};

/// One named piece of evidence, as it is weighed.
struct Clue {
  std::string name;
  double value = 0;

  bool operator==(const Clue&) const = default;
};

/// What is made of a relation that breaks.
struct Finding {
  enum class Kind : std::uint8_t { none, suspect, fragile, regression };
  using enum Kind;

  Kind kind = none;
  /// When it breaks. None if that is unknown or always.
  std::optional<OrWords<Condition>> condition;
  std::vector<OrWords<Evidence>> evidence;
  /// The lines that only failing pairs reach.
  std::vector<Location> failing_lines;
  /// A change of one token that makes it hold.
  std::optional<Mutant> repair;
  /// The user has accepted it, so it does not fail the run.
  bool accepted = false;
  /// For a suspect: the chance that it is a bug, and the clues that this follows from.
  std::optional<double> confidence;
  std::vector<Clue> clues;
  /// Under these it holds, or does not apply. Without them it would be a suspect, or it still is.
  std::vector<OrWords<Reading>> readings;
  /// It is fragile only at magnitudes that hardly any data has.
  bool is_remote = false;

  [[nodiscard]] bool is_alarming() const { return kind == suspect || kind == regression; }
  bool operator==(const Finding&) const = default;
};

/// How a relation fared against mutants.
struct Score {
  /// Only from `mutate`, and only if it held.
  std::optional<std::size_t> killed;
  bool selected = false;

  bool operator==(const Score&) const = default;
};

/// One relation on one target, and what each stage made of it.
struct RelationResult {
  std::string id;
  std::vector<std::string> on;
  std::string of;
  /// The other functions that it calls.
  std::vector<std::string> with;
  Origin origin = Origin::catalogue;
  /// In the function's own names: `mean(x + c) == mean(x) + c`.
  std::string statement;
  Description description;
  bool is_equality = false;
  /// The user requires it, so the run fails unless it held.
  bool required = false;
  /// It is one of thousands, and its output does not depend on its target. It gets a verdict, and
  /// no score or test.
  bool is_idle = false;
  /// The id of a stronger relation that held (or, where nothing ran, that is predicted).
  std::string implied_by;

  Prediction prediction;
  CheckResult check;
  Finding finding;
  Score score;
  /// Kept only for `export`, and for the laws that `label` tries.
  std::optional<TestPlan> test;

  /// It is required, and a command that runs code could not judge it. Nothing accepts that.
  [[nodiscard]] bool is_unjudged_requirement() const {
    return required && (check.verdict == Verdict::inconclusive ||
                        (check.verdict == Verdict::not_run && check.reason));
  }
  bool operator==(const RelationResult&) const = default;
};

enum class MutantClass : std::uint8_t { killed, survived, crashed, unchanged };

struct MutantResult {
  Mutant mutant;
  MutantClass result = MutantClass::unchanged;
  /// Its row of the kill matrix: indices into `FunctionResult::relations`.
  std::vector<std::size_t> killed_by;

  bool operator==(const MutantResult&) const = default;
};

struct MutationResult {
  /// How many mutants each set of relations kills, out of those killed or survived. Only relations
  /// that held count. The selected set is scored on inputs that had no part in choosing it.
  struct Kills {
    std::size_t predicted = 0;
    std::size_t held = 0;
    std::size_t literature = 0;
    std::size_t selected = 0;
    /// With evolved relations, but for the kills of mutants that their own search saw.
    std::optional<std::size_t> unseen;
    bool operator==(const Kills&) const = default;
  };

  std::vector<MutantResult> mutants;
  Kills kills;
  /// Mutants left out by a comment in the source.
  std::size_t silenced = 0;

  [[nodiscard]] std::size_t count(MutantClass result) const {
    return static_cast<std::size_t>(std::ranges::count(mutants, result, &MutantResult::result));
  }
  bool operator==(const MutationResult&) const = default;
};

/// Something that a function did and should not have, apart from any relation.
struct Incident {
  OrWords<Failure, Curtailment> cause;
  bool out_of_bounds = false;
  RecordedCall call;

  bool operator==(const Incident&) const = default;
};

/// How a function differs from its past.
struct Change {
  enum class Kind : std::uint8_t {
    unknown, ///< Its past is a baseline.
    added,
    edited,
    callee, ///< Only what it calls or reads has changed.
    kin,    ///< Only a function that its laws call has. Its regressions are all that it lists.
    incomparable, ///< Its signature has changed too much for what held to be put to it.
  };

  Kind kind = Kind::unknown;
  /// The revision as the user named it. Empty for a baseline.
  std::string since;
  std::vector<Location> lines;
  /// Today's call and the earlier one, where their results differ beyond rounding.
  std::optional<Counterexample> difference;

  bool operator==(const Change&) const = default;
};

struct FunctionResult {
  /// After a run, its status and its signature's domains and extents are those found by running.
  Function function;
  std::vector<RelationResult> relations;
  /// Where it was checked. Empty for everywhere.
  std::vector<OrWords<Condition>> domain;
  /// If set, it stands for the function's `obstacle`.
  std::optional<Impasse> impasse;
  /// Some inputs within the domain still abort or crash, so a test has to guard its calls.
  bool may_abort = false;
  std::vector<Incident> incidents;
  /// The model has seen nothing like it, so its probabilities deserve little trust.
  bool unfamiliar = false;
  /// The model could not follow all of its code, so some probabilities lie nearer to the base
  /// rates.
  bool opaque = false;
  /// The clock, or a lack of memory, ended some of the work, so another run may differ. An incident
  /// says which.
  bool cut_short = false;
  /// It read files or the environment while it ran.
  bool reads_surroundings = false;
  std::optional<MutationResult> mutation;
  /// If it has a suspect: the symbols of the functions that it reaches.
  std::vector<std::string> callees;
  /// Kept only for the HTML page.
  std::optional<ProgramGraph> graph;
  std::optional<Change> change;
  /// Only for a baseline that is to list them.
  std::vector<HeldRelation> held;
  /// How many real calls it was checked at, and the most numbers that one of them was given.
  std::size_t real_calls = 0;
  std::size_t largest_call = 0;

  [[nodiscard]] bool is_only_kin() const { return change && change->kind == Change::Kind::kin; }
};

enum class Command : std::uint8_t { predict, check, mutate, monitor };

struct Shard {
  /// Counts from 1.
  unsigned index = 1;
  unsigned count = 1;

  bool operator==(const Shard&) const = default;
};

/// All that one command found.
struct RunResult {
  Command command = Command::predict;
  std::uint64_t seed = 0;
  Shard shard;
  /// A hash of the inputs, the settings and the model. The shards of one run share it.
  std::string fingerprint;
  std::optional<double> min_score;
  /// If not empty, it lists only what has changed since this revision.
  std::string since;
  std::vector<InputError> errors;
  /// Ordered by file, line and symbol.
  std::vector<FunctionResult> functions;
};

} // namespace metarel
