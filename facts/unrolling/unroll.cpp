#include "facts/unrolling/unroll.h"

#include "core/lists.h"
#include "extractor/graph/markers.h"
#include "facts/unrolling/constants.h"
#include "facts/unrolling/operators.h"
#include "facts/unrolling/paths.h"
#include "facts/unrolling/variables.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include <cmath>

namespace metarel::facts {
namespace {

namespace marker = extractor::marker;

/// A step is an instruction, a term, or a few cells of memory.
constexpr std::size_t least_steps = 6000;
constexpr std::size_t steps_for_an_instruction = 40;
constexpr std::size_t most_steps = 100'000;
static_assert(Paths::most_effort / 4 > most_steps);
/// The rounds of a loop that only data ends, and of one that data may end before its count does.
constexpr int rounds_without_count = 2;
constexpr int rounds_with_breaks = 8;
constexpr unsigned unknown_result = 0;

/// What reaches a block, on all the paths that do.
struct Arrival {
  Paths::Set paths = Paths::all;
  Memory memory;
  llvm::SmallVector<Bits, 4> merges;
};

class Unroller {
public:
  Unroller(llvm::Function& copy, const Signature& signature, Formulas& formulas)
      : formulas_(formulas), algebra_(formulas),
        heap_{algebra_, copy.getDataLayout().getPointerSizeInBits()},
        constants_(heap_, copy.getDataLayout()), variables_(heap_, signature, copy),
        dominators_(copy), loops_(dominators_),
        budget_(std::min(least_steps + (steps_for_an_instruction * copy.getInstructionCount()),
                         most_steps)),
        saturates_(std::ranges::any_of(signature.variables, [](const Variable& variable) {
          return variable.encoding.saturates;
        })) {
    // A value then leaves a loop only through a merge, whichever round is the last.
    for (llvm::Loop* loop : loops_) {
      llvm::formLCSSARecursively(*loop, dominators_, &loops_, nullptr);
    }
    for (const llvm::BasicBlock* block : llvm::ReversePostOrderTraversal(&copy)) {
      const llvm::Loop* loop = loops_.getLoopFor(block);
      bodies_[loop].push_back(block);
      if (loops_.isLoopHeader(block)) {
        bodies_[loop->getParentLoop()].push_back(block);
      }
    }
    for (const llvm::Argument& argument : copy.args()) {
      registers_[&argument] = variables_.value_of(argument);
    }
    arrivals_.try_emplace(&copy.getEntryBlock(), Arrival{.memory = Memory(heap_)});
  }

  bool run() {
    follow_body(nullptr);
    std::ignore = algebra_.range(formulas_.program.size() - 1);
    return !is_spent();
  }

private:
  [[nodiscard]] bool is_spent() const {
    return steps_ + formulas_.program.size() + ((paths_.effort() + heap_.effort) / 4) > budget_;
  }

  void follow_body(const llvm::Loop* loop) {
    for (const llvm::BasicBlock* block : bodies_.find(loop)->second) {
      if (const llvm::Loop* inner = loops_.getLoopFor(block); inner != loop) {
        follow_loop(*inner);
      } else if (const auto waiting = arrivals_.find(block);
                 waiting != arrivals_.end() && !is_spent()) {
        Arrival arrival = std::move(waiting->second);
        arrivals_.erase(waiting);
        follow_block(*block, std::move(arrival));
      }
    }
  }

  void follow_loop(const llvm::Loop& loop) {
    std::vector<TermId> tests;
    for (int rounds = 0; arrivals_.contains(loop.getHeader()) && !is_spent();) {
      exits_[&loop] = {};
      follow_body(&loop);
      const Exits& exits = exits_[&loop];
      append(tests, exits.by_data);
      if (!exits.by_data.empty() &&
          ++rounds >= (exits.by_count ? rounds_with_breaks : rounds_without_count) &&
          arrivals_.erase(loop.getHeader())) {
        append(formulas_.cut_tests, tests);
      }
    }
  }

  Bits value_of(const llvm::Value& value, const llvm::Instruction& user) {
    if (const auto* constant = llvm::dyn_cast<llvm::Constant>(&value)) {
      return constants_.of(*constant);
    }
    const auto known = registers_.find(&value);
    return known == registers_.end() ? Bits::undefined(width_of(user, value.getType()))
                                     : known->second;
  }

  void follow_block(const llvm::BasicBlock& block, Arrival arrival) {
    for (const auto& [phi, value] : llvm::zip(block.phis(), arrival.merges)) {
      registers_[&phi] = value;
    }
    llvm::SmallVector<Bits, 4> operands;
    for (const llvm::Instruction& instruction :
         llvm::make_range(block.getFirstNonPHIIt(), block.getTerminator()->getIterator())) {
      ++steps_;
      operands.clear();
      const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
      for (const llvm::Use& operand : call != nullptr ? call->args() : instruction.operands()) {
        operands.push_back(value_of(*operand, instruction));
      }
      Bits result = result_of(instruction, operands, arrival.memory);
      registers_[&instruction] = std::move(result);
    }
    ++steps_;
    if (const auto* branch = llvm::dyn_cast<llvm::BranchInst>(block.getTerminator())) {
      leave(*branch, std::move(arrival));
    }
  }

  void leave(const llvm::BranchInst& branch, Arrival arrival) {
    const llvm::BasicBlock* const block = branch.getParent();
    const TermId truth = branch.isConditional()
                             ? truth_in(algebra_, value_of(*branch.getCondition(), branch))
                             : one_term;
    const bool is_known = truth == one_term || truth == zero_term;
    for (const llvm::Loop* loop = loops_.getLoopFor(block);
         loop != nullptr && branch.isConditional() && loop->isLoopExiting(block);
         loop = loop->getParentLoop()) {
      Exits& exits = exits_[loop];
      exits.by_count = exits.by_count || is_known;
      if (!is_known) {
        exits.by_data.insert(exits.by_data.end(), {truth, algebra_.opposite(truth)});
      }
    }
    if (is_known) {
      arrive(*block, *branch.getSuccessor(truth == one_term ? 0 : 1), std::move(arrival));
      return;
    }
    for (const unsigned side : {0U, 1U}) {
      if (const Paths::Set paths = paths_.where(arrival.paths, truth, side == 0);
          paths != Paths::none) {
        arrive(*block, *branch.getSuccessor(side), {paths, arrival.memory});
      }
    }
  }

  void arrive(const llvm::BasicBlock& from, const llvm::BasicBlock& to, Arrival arrival) {
    arrival.merges.clear();
    for (const llvm::PHINode& phi : to.phis()) {
      arrival.merges.push_back(value_of(*phi.getIncomingValueForBlock(&from), phi));
    }
    const auto waiting = arrivals_.find(&to);
    if (waiting == arrivals_.end()) {
      arrivals_.try_emplace(&to, std::move(arrival));
      return;
    }
    Arrival& first = waiting->second;
    const Paths::Set parting = paths_.parting(first.paths, arrival.paths);
    const auto on_paths = [&](TermId own, TermId other) {
      const std::optional<TermId> ordinary = ordinary_of(own, other);
      return ordinary || is_spent() ? ordinary.value_or(own) : paths_.choose(parting, own, other);
    };
    for (const auto& [phi, own, other] : llvm::zip(to.phis(), first.merges, arrival.merges)) {
      own = choose_bits(algebra_, on_paths, own, other, phi.getType()->isFloatingPointTy());
    }
    first.memory.join(arrival.memory, [&](const Bits& own, const Bits& other) {
      return choose_bits(algebra_, on_paths, own, other);
    });
    first.paths = paths_.either(first.paths, arrival.paths);
  }

  /// Where one side of a choice is infinite or saturated, the other.
  std::optional<TermId> ordinary_of(TermId first, TermId second) {
    const auto is_limit = [&](TermId id, TermId other) {
      const double value = formulas_.program.constant_in(id).value_or(0);
      const double size = value < 0 ? -value : value + 1;
      return size > 1e37 ||
             (algebra_[other].is_data && (size == 0x1p31 || size == 0x1p63 ||
                                          (saturates_ && (size == 0x1p7 || size == 0x1p15))));
    };
    if (!is_limit(first, second) && !is_limit(second, first)) {
      return std::nullopt;
    }
    formulas_.ignores_limits = true;
    return is_limit(first, second) ? second : first;
  }

  Bits result_of(const llvm::Instruction& instruction, llvm::ArrayRef<Bits> operands,
                 Memory& memory) {
    const unsigned width = width_of(instruction, instruction.getType());
    const bool is_real = instruction.getType()->isFloatingPointTy();
    if (llvm::isa<llvm::LoadInst>(instruction)) {
      return memory.load(operands[0], width, is_real);
    }
    if (llvm::isa<llvm::StoreInst>(instruction)) {
      memory.store(operands[1],
                   Bits(operands[0]).followed_by(Bits::known(0, -operands[0].width() % 8)));
      return {};
    }
    if (llvm::isa<llvm::SelectInst>(instruction) && operands[0].width() == 1) {
      const TermId truth = truth_in(algebra_, operands[0]);
      const auto choose = [&](TermId yes, TermId no) {
        const std::optional<TermId> ordinary = ordinary_of(yes, no);
        return ordinary ? *ordinary : algebra_.choose(truth, yes, no);
      };
      return truth == one_term || truth == zero_term
                 ? operands[truth == one_term ? 1 : 2]
                 : choose_bits(algebra_, choose, operands[1], operands[2], is_real);
    }
    if (std::optional<Bits> result = operate(algebra_, instruction, operands)) {
      return std::move(*result);
    }
    if (llvm::isa<llvm::AllocaInst>(instruction) || marker::is_call(&instruction, marker::buffer) ||
        marker::is_call(&instruction, marker::rows)) {
      return heap_.add({});
    }
    if (marker::is_call(&instruction, marker::output)) {
      variables_.record_output(*operands[0].pattern(), operands[1], memory);
      return {};
    }
    return bits_of(algebra_, unknown_effect(instruction, operands, memory), width,
                   is_real ? Reading::real : Reading::with_sign);
  }

  /// It may read all that its operands lead to, and write there.
  TermId unknown_effect(const llvm::Instruction& instruction, llvm::ArrayRef<Bits> operands,
                        Memory& memory) {
    TermId result = algebra_.unknown(unknown_result, zero_term);
    for (const auto& [operand, bits] : llvm::zip(instruction.operand_values(), operands)) {
      if (operand->getType()->isPointerTy()) {
        result = algebra_.unknown(unknown_result, result, memory.digest(bits));
        continue;
      }
      for (const Piece& piece : bits.pieces()) {
        result = algebra_.unknown(unknown_result, result, piece.term);
      }
    }
    for (const auto& [operand, bits] : llvm::zip(instruction.operand_values(), operands)) {
      const auto* argument = llvm::dyn_cast<llvm::Argument>(operand->stripInBoundsOffsets());
      if (operand->getType()->isPointerTy() && instruction.mayWriteToMemory() &&
          !llvm::isa<llvm::Constant>(operand) &&
          (argument == nullptr || !argument->onlyReadsMemory())) {
        memory.forget(bits, result);
      }
    }
    return result;
  }

  /// The tests that could have ended a loop's latest round.
  struct Exits {
    bool by_count = false;
    std::vector<TermId> by_data;
  };

  Formulas& formulas_;
  Algebra algebra_;
  Heap heap_;
  Paths paths_{algebra_};
  Constants constants_;
  Variables variables_;
  llvm::DominatorTree dominators_;
  llvm::LoopInfo loops_;
  /// A loop's own blocks and its inner loops' headers, each after its predecessors.
  llvm::DenseMap<const llvm::Loop*, std::vector<const llvm::BasicBlock*>> bodies_;
  llvm::DenseMap<const llvm::Loop*, Exits> exits_;
  llvm::DenseMap<const llvm::BasicBlock*, Arrival> arrivals_;
  llvm::DenseMap<const llvm::Value*, Bits> registers_;
  std::size_t budget_;
  std::size_t steps_ = 0;
  bool saturates_;
};

} // namespace

std::optional<Formulas> unroll(llvm::Function& copy, const Signature& signature) {
  std::optional<Formulas> formulas(std::in_place);
  if (copy.getDataLayout().getPointerSizeInBits() < 32 || copy.getDataLayout().isBigEndian() ||
      !Unroller(copy, signature, *formulas).run()) {
    formulas.reset();
  }
  return formulas;
}

} // namespace metarel::facts
