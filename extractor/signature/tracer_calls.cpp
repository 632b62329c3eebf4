#include "extractor/signature/tracer.h"

#include <llvm/IR/IntrinsicInst.h>

namespace metarel::extractor::signature {
namespace {

/// Beyond these, a helper is treated as if its code could not be seen.
constexpr std::size_t most_steps = 30'000;
constexpr std::size_t deepest_call = 32;

} // namespace

/// A helper that takes only floating values, and a place for its result, says nothing of the
/// parameters, unless it may compare two of them.
bool Tracer::is_telling(Arguments arguments) const {
  const bool is_numeric =
      llvm::any_of(arguments, [&](ValueId value) { return is_floating(value); });
  int inputs = 0;
  return llvm::any_of(arguments, [&](ValueId value) {
    const Symbol& symbol = trace_.symbols[values_[value].as_symbol()];
    const RegionId region = symbol.place.region;
    if (symbol.is_floating) {
      return symbol.kind == Symbol::Kind::input && ++inputs > 1;
    }
    return !is_numeric || symbol.kind != Symbol::Kind::address ||
           trace_.regions[region].kind != Region::Kind::variable ||
           llvm::any_of(state_.cells,
                        [&](const Cell& cell) {
                          return cell.place.region == region && cell.value != untracked;
                        }) ||
           llvm::any_of(copies_, [&](const Copy& made) { return made.to.region == region; });
  });
}

std::optional<Tracer::ValueId> Tracer::call(const llvm::CallBase& site) {
  if (llvm::isa<llvm::DbgInfoIntrinsic>(site) || site.isLifetimeStartOrEnd()) {
    return untracked;
  }
  if (site.doesNotReturn()) {
    return std::nullopt;
  }
  llvm::SmallVector<ValueId> arguments;

  for (const llvm::Value* argument : site.args()) {
    arguments.push_back(value_of(argument));
  }
  const llvm::Function* callee = site.getCalledFunction();
  if (callee == nullptr) {
    for (const Target& target : targets_of(values_[value_of(site.getCalledOperand())])) {
      record(Access::Kind::escape, target, pointer_type_);
    }
    return call_unseen(site, arguments, Access::Kind::escape);
  }
  if (const auto known = callee->isDeclaration() ? call_c_library(site, arguments)
                                                 : call_cpp_library(site, arguments)) {
    return known;
  }
  if (callee->isDeclaration() || !is_telling(arguments) || steps_ > most_steps ||
      frames_.size() > deepest_call) {
    const bool only_reads = callee->isVarArg() || site.onlyReadsMemory();
    return call_unseen(site, arguments, only_reads ? Access::Kind::read : Access::Kind::escape);
  }
  const auto is_callee = [&](const Frame* frame) { return &frame->function == callee; };
  const auto active = llvm::count_if(frames_, is_callee);
  if (active == 0) {
    return run(*callee, arguments);
  }
  if (active == 1) {
    const State before = state_;
    if (!recurse(**llvm::find_if(frames_, is_callee), arguments)) {
      state_ = before;
    }
    state_.guard = before.guard;
  }
  return result_of(site, arguments);
}

// One more pass stands for every depth. Where each argument moves by a steady step, the depth is
// the trip of a loop; otherwise those that change become unknown.
std::optional<Tracer::ValueId> Tracer::recurse(const Frame& earlier, Arguments arguments) {
  std::vector<Polynomial> steps;
  std::vector<Polynomial> integers;
  bool is_steady = true;
  for (const auto& [parameter, before, after] :
       llvm::zip(earlier.function.args(), earlier.arguments, arguments)) {
    steps.push_back(parameter.getType()->isIntOrPtrTy() ? values_[after] - values_[before] : 0);
    is_steady =
        is_steady && steps.back().terms().size() <= 1 &&
        llvm::all_of(steps.back().symbols(), [&](SymbolId symbol) {
          return trace_.is(symbol, Symbol::Kind::input) && !values_[before].mentions(symbol);
        });
    if (parameter.getType()->isIntegerTy() && !steps.back().is_zero()) {
      integers.insert(integers.end(), {values_[before], values_[after]});
    }
  }
  const SymbolId depth = trace_.add({.kind = Symbol::Kind::trip, .moves = true});
  trace_.symbols[depth].loop = depth;
  llvm::SmallVector<ValueId> deeper;
  for (const auto& [step, before, after] : llvm::zip(steps, earlier.arguments, arguments)) {
    if (step.is_zero() || (!is_steady && llvm::any_of(step.symbols(), [&](SymbolId symbol) {
          return trace_.is(symbol, Symbol::Kind::address);
        }))) {
      deeper.push_back(after);
    } else {
      const SymbolId moved = is_steady ? depth : trace_.add({.operands = integers, .moves = true});
      deeper.push_back(keep(values_[before] + (is_steady ? step : 1) * Polynomial::of(moved)));
    }
  }
  return run(earlier.function, deeper);
}

Tracer::ValueId Tracer::call_unseen(const llvm::CallBase& site, Arguments arguments,
                                    Access::Kind kind) {
  std::vector<Polynomial> integers;
  llvm::SmallVector<Target> reached;
  const Polynomial* previous = nullptr;
  for (const auto& [argument, value] : llvm::zip(site.args(), arguments)) {
    if (argument->getType()->isPointerTy()) {
      reached.append(targets_of(values_[value]));
      if (previous != nullptr) {
        note_meeting(values_[value] - *previous, false);
      }
      previous = &values_[value];
    } else if (argument->getType()->isIntegerTy()) {
      integers.push_back(values_[value]);
    }
  }
  for (const Target& target : llvm::SmallVector<Target>(reached)) {
    for (const Cell& cell : state_.cells) {
      if (cell.place.region == target.region) {
        reached.append(targets_of(values_[cell.value]));
      }
    }
  }
  for (const Target& target : reached) {
    if (trace_.regions[target.region].is_callers()) {
      const SymbolId anywhere = trace_.add({.operands = integers, .moves = true});
      trace_.accesses.push_back(
          {kind, target.region, target.offset + Polynomial::of(anywhere), 0, state_.guard});
    } else if (kind == Access::Kind::escape) {
      forget(target.region);
    }
  }
  return result_of(site, arguments);
}

Tracer::ValueId Tracer::result_of(const llvm::CallBase& site, Arguments arguments) {
  std::vector<Polynomial> operands;
  for (const ValueId argument : arguments) {
    note_computed(values_[argument]);
    if (!is_floating(argument)) {
      operands.push_back(values_[argument]);
    }
  }
  if (!site.getType()->isIntOrPtrTy()) {
    return untracked;
  }
  const bool takes_data = operands.size() < arguments.size();
  return keep(Polynomial::of(
      trace_.add({.operands = std::move(operands), .moves = takes_data, .is_call_result = true})));
}

} // namespace metarel::extractor::signature
