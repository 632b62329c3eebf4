#pragma once

#include "extractor/signature/block_order.h"
#include "extractor/signature/prototype.h"
#include "extractor/signature/trace.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/IR/Instructions.h>

namespace llvm {
class GEPOperator;
}

namespace metarel::extractor::signature {

/// The abstract interpreter behind `trace_of`. It works on unoptimised IR as it stands, and steps
/// into helpers, so that iterators, spans and lambdas need no rules of their own.
class Tracer {
public:
  Tracer(const llvm::Function& function, const Prototype& prototype);
  [[nodiscard]] Trace take() { return std::move(trace_); }

private:
  /// An index into `values_`.
  using ValueId = std::uint32_t;
  using Arguments = llvm::ArrayRef<ValueId>;
  /// Any floating-point value but an input. It is the first symbol too.
  static constexpr ValueId untracked = 1;

  struct Cell {
    Place place;
    ValueId value = untracked;
  };
  struct State {
    /// In order of place.
    std::vector<Cell> cells;
    GuardId guard = 0;
  };
  struct Edge {
    const llvm::BasicBlock* from = nullptr;
    State state;
  };
  struct Alternative {
    ValueId value = untracked;
    GuardId guard = 0;
  };
  /// A variable that a loop may change: a cell, or else a phi.
  struct Counter {
    SymbolId symbol = 0;
    Cell cell;
    const llvm::PHINode* phi = nullptr;
  };
  struct OpenLoop {
    SymbolId trip = 0;
    std::vector<Counter> counters;
  };
  struct Frame {
    const llvm::Function& function;
    const BlockOrder& order;
    Arguments arguments;
    llvm::DenseMap<const llvm::Value*, ValueId> values{0};
    std::vector<llvm::SmallVector<Edge, 2>> incoming;
    std::map<unsigned, OpenLoop> loops;
    /// Each `from` is a block that returns.
    llvm::SmallVector<Edge, 1> exits;
  };
  struct Target {
    RegionId region = 0;
    Polynomial offset;
    /// It is one of several.
    bool is_uncertain = false;
  };
  /// Local bytes that hold a copy of the caller's, whose inputs are named only when they are read.
  struct Copy {
    Place to;
    Place from;
    std::int64_t size = 0;
  };

  // tracer.cpp: control flow.
  /// Absent if the function never returns.
  std::optional<ValueId> run(const llvm::Function& function, Arguments arguments);
  void enter_block(unsigned index);
  void leave_block(unsigned index);
  void follow(unsigned from, const llvm::BasicBlock* to, const Polynomial& condition);
  void open_loop(const BlockOrder::Loop& loop);
  void close_loop(const OpenLoop& loop, const llvm::BasicBlock* latch, GuardId guard);
  State join(llvm::MutableArrayRef<Edge> edges);
  void keep_final_values(ValueId returned, const llvm::Function& function, RegionId result);

  // tracer_values.cpp: arithmetic and conditions.
  ValueId keep(Polynomial value);
  ValueId value_of(const llvm::Value* value);
  const Polynomial& operand(const llvm::User& user, unsigned index);
  Polynomial fresh(Symbol::Kind kind, std::vector<Polynomial> operands = {});
  [[nodiscard]] bool is_floating(ValueId value) const;
  void note_computed(const Polynomial& value);
  void note_comparison(const Polynomial& smaller, const Polynomial& larger);
  void note_meeting(const Polynomial& difference, bool is_measured);
  ValueId evaluate(const llvm::Instruction& instruction);
  Polynomial calculate(const llvm::BinaryOperator& operation);
  std::optional<Polynomial> formula_of(const llvm::Value* value);
  ValueId calculate_floating(const llvm::Instruction& instruction);
  Polynomial round_to_integer(const llvm::Value* value);
  Polynomial quotient(const Polynomial& dividend, const Polynomial& divisor);
  Polynomial compare(const llvm::CmpInst& comparison);
  Polynomial truth(Symbol::Kind kind, const Polynomial& difference);
  Polynomial address_of(const llvm::GEPOperator& element);

  // tracer_choices.cpp: values that depend on the path.
  GuardId assume(const Polynomial& condition, bool tests_loop = false);
  ValueId merge(llvm::ArrayRef<Alternative> alternatives);
  ValueId merge_truths(llvm::ArrayRef<Alternative> alternatives);
  ValueId select(const Polynomial& condition, ValueId when_true, ValueId when_false);
  ValueId extreme(bool is_maximum, ValueId first, ValueId second);

  // tracer_memory.cpp
  Polynomial allocate(Region::Kind kind, std::optional<Polynomial> bytes = {});
  [[nodiscard]] llvm::SmallVector<Target, 1> targets_of(const Polynomial& address,
                                                        int depth = 0) const;
  [[nodiscard]] std::optional<Place> place_of(const Target& target) const;
  [[nodiscard]] const Cell* find_cell(Place place) const;
  void set_cell(Place place, ValueId value);
  void forget(RegionId region);
  void record(Access::Kind kind, const Target& target, llvm::Type* type, ValueId value = untracked);
  void sweep(Access::Kind kind, const Polynomial& address, const Polynomial& bytes);
  ValueId load(const Polynomial& address, llvm::Type* type);
  ValueId load_from(const Target& target, llvm::Type* type);
  void store(const Polynomial& address, ValueId value, llvm::Type* type);
  void copy(const Polynomial& to, const Polynomial& from, const Polynomial& bytes);

  // tracer_calls.cpp
  std::optional<ValueId> call(const llvm::CallBase& site);
  [[nodiscard]] bool is_telling(Arguments arguments) const;
  std::optional<ValueId> recurse(const Frame& earlier, Arguments arguments);
  ValueId call_unseen(const llvm::CallBase& site, Arguments arguments, Access::Kind kind);
  ValueId result_of(const llvm::CallBase& site, Arguments arguments);

  // tracer_library.cpp: each is absent for a function that it does not know.
  std::optional<ValueId> call_c_library(const llvm::CallBase& site, Arguments arguments);
  std::optional<ValueId> call_cpp_library(const llvm::CallBase& site, Arguments arguments);
  std::optional<ValueId> call_algorithm(const llvm::CallBase& site, llvm::StringRef name,
                                        Arguments arguments);
  std::optional<ValueId> read_vector(llvm::StringRef method, double item, Arguments arguments);
  std::optional<ValueId> change_vector(const llvm::CallBase& site, llvm::StringRef method,
                                       double item, Arguments arguments);
  Polynomial size_from(const llvm::CallBase& site, double item, Arguments arguments);

  const llvm::DataLayout& layout_;
  llvm::Type* pointer_type_;
  llvm::Type* size_type_;
  Trace trace_;
  std::deque<Polynomial> values_;
  State state_;
  std::vector<Frame*> frames_;
  std::map<const llvm::Function*, BlockOrder> orders_;
  /// The local variables whose address is never taken.
  llvm::DenseMap<RegionId, const llvm::AllocaInst*> plain_variables_;
  std::vector<Copy> copies_;
  /// The machine arguments that carry part of a struct, with the place that they come from.
  llvm::DenseMap<ValueId, Place> pieces_;
  std::vector<SymbolId> quotients_;
  std::uint32_t branches_ = 0;
  std::size_t steps_ = 0;
};

} // namespace metarel::extractor::signature
