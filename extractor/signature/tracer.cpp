#include "extractor/signature/tracer.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

#include <algorithm>

namespace metarel::extractor::signature {

Trace trace_of(const llvm::Function& function, const Prototype& prototype) {
  return Tracer(function, prototype).take();
}

Tracer::Tracer(const llvm::Function& function, const Prototype& prototype)
    : layout_(function.getParent()->getDataLayout()),
      pointer_type_(llvm::PointerType::getUnqual(function.getContext())),
      size_type_(llvm::Type::getInt64Ty(function.getContext())) {
  trace_.symbols.resize(untracked + 1);
  trace_.symbols[untracked].is_floating = true;
  trace_.guards.emplace_back();
  values_ = {Polynomial(), Polynomial::of(untracked)};
  const auto result = static_cast<RegionId>(prototype.parameters.size());
  for (RegionId region = 0; region <= result; ++region) {
    trace_.add(Region::Kind::parameter);
  }
  if (!prototype.machine_arguments) {
    return;
  }
  llvm::SmallVector<ValueId> arguments;
  for (const auto& [argument, source] : llvm::zip(function.args(), *prototype.machine_arguments)) {
    const RegionId region = source.kind == MachineArgument::Kind::result
                                ? result
                                : static_cast<RegionId>(source.parameter);
    const Polynomial address = Polynomial::of(trace_.regions[region].address);
    if (source.kind != MachineArgument::Kind::load) {
      arguments.push_back(keep(address));
    } else if (const auto mode = prototype.parameters[region].fixed_mode;
               mode && argument.getType()->isIntegerTy()) {
      arguments.push_back(keep(*mode));
    } else if (prototype.parameters[region].type.is(SourceType::Kind::number) ||
               argument.getType()->isPointerTy()) {
      arguments.push_back(load(address + static_cast<double>(source.offset), argument.getType()));
    } else {
      arguments.push_back(keep(Polynomial::of(trace_.input_at(Place{region} + source.offset))));
      pieces_[arguments.back()] = Place{region} + source.offset;
    }
  }
  if (const auto returned = run(function, arguments)) {
    keep_final_values(*returned, function, result);
  }
}

void Tracer::keep_final_values(ValueId returned, const llvm::Function& function, RegionId result) {
  note_computed(values_[returned]);
  if (!function.getReturnType()->isVoidTy()) {
    store(Polynomial::of(trace_.regions[result].address), returned, function.getReturnType());
  }
  for (const Cell& cell : state_.cells) {
    if (trace_.regions[cell.place.region].is_callers() && !is_floating(cell.value)) {
      trace_.final_values[cell.place] = values_[cell.value];
    }
  }
}

std::optional<Tracer::ValueId> Tracer::run(const llvm::Function& function, Arguments arguments) {
  Frame frame{function, orders_.try_emplace(&function, function).first->second, arguments};
  for (const auto& [argument, value] : llvm::zip(function.args(), arguments)) {
    frame.values[&argument] = value;
  }
  const std::size_t first_local = trace_.regions.size();
  const GuardId entry = state_.guard;
  frames_.push_back(&frame);
  frame.incoming.resize(frame.order.blocks().size());
  frame.incoming[0].push_back({nullptr, std::move(state_)});
  for (unsigned index = 0; index < frame.incoming.size(); ++index) {
    if (frame.incoming[index].empty()) {
      continue;
    }
    enter_block(index);
    const bool reaches_end =
        llvm::all_of(*frame.order.blocks()[index], [&](const llvm::Instruction& instruction) {
          ++steps_;
          if (llvm::isa<llvm::PHINode>(instruction)) {
            return true;
          }
          const auto* site = llvm::dyn_cast<llvm::CallBase>(&instruction);
          const auto value = site != nullptr ? call(*site) : evaluate(instruction);
          if (value && !instruction.use_empty()) {
            frame.values[&instruction] = *value;
          }
          return value.has_value();
        });
    if (reaches_end) {
      leave_block(index);
    }
  }
  llvm::SmallVector<Alternative> results;
  for (const Edge& exit : frame.exits) {
    const llvm::Instruction* last = exit.from->getTerminator();
    results.push_back({last->getNumOperands() == 0 ? untracked : value_of(last->getOperand(0)),
                       exit.state.guard});
  }
  frames_.pop_back();
  if (results.empty()) {
    state_ = {{}, entry};
    return std::nullopt;
  }
  state_ = join(frame.exits);
  std::erase_if(state_.cells, [&](const Cell& cell) {
    return cell.place.region >= first_local &&
           trace_.regions[cell.place.region].kind == Region::Kind::variable;
  });
  return merge(results);
}

void Tracer::enter_block(unsigned index) {
  Frame& frame = *frames_.back();
  auto edges = std::move(frame.incoming[index]);
  for (const llvm::PHINode& phi : frame.order.blocks()[index]->phis()) {
    llvm::SmallVector<Alternative> alternatives;
    for (const Edge& edge : edges) {
      alternatives.push_back({value_of(phi.getIncomingValueForBlock(edge.from)), edge.state.guard});
    }
    const ValueId value =
        phi.getType()->isIntegerTy(1) ? merge_truths(alternatives) : merge(alternatives);
    frame.values[&phi] = value;
  }
  state_ = join(edges);
  if (const BlockOrder::Loop* loop = frame.order.loop_headed_by(index)) {
    open_loop(*loop);
  }
}

void Tracer::leave_block(unsigned index) {
  Frame& frame = *frames_.back();
  const llvm::BasicBlock* block = frame.order.blocks()[index];
  const llvm::Instruction* last = block->getTerminator();
  const auto* branch = llvm::dyn_cast<llvm::BranchInst>(last);
  ++branches_;
  if (llvm::isa<llvm::ReturnInst>(last)) {
    frame.exits.push_back({block, std::move(state_)});
  } else if (branch != nullptr && branch->isConditional()) {
    const Polynomial& condition = values_[value_of(branch->getCondition())];
    follow(index, branch->getSuccessor(0), condition);
    follow(index, branch->getSuccessor(1), 1 - condition);
  } else if (const auto* cases = llvm::dyn_cast<llvm::SwitchInst>(last)) {
    const Polynomial& tested = operand(*cases, 0);
    trace_.symbols[tested.as_symbol()].is_switched_on = true;
    bool is_decided = false;
    for (const auto& option : cases->cases()) {
      const Polynomial matches =
          1 - truth(Symbol::Kind::nonzero, tested - values_[value_of(option.getCaseValue())]);
      is_decided = is_decided || matches == 1;
      follow(index, option.getCaseSuccessor(), matches);
    }
    follow(index, cases->getDefaultDest(), is_decided ? 0 : fresh(Symbol::Kind::opaque));
  } else {
    for (unsigned successor = 0; successor < last->getNumSuccessors(); ++successor) {
      follow(index, last->getSuccessor(successor), 1);
    }
  }
}

void Tracer::follow(unsigned from, const llvm::BasicBlock* to, const Polynomial& condition) {
  if (condition.is_zero() || to->isEHPad()) {
    return;
  }
  Frame& frame = *frames_.back();
  const GuardId guard =
      condition.is_constant() ? state_.guard : assume(condition, frame.order.tests_loop(from));
  const unsigned index = frame.order.index_of(to);
  if (index > from) {
    frame.incoming[index].push_back({frame.order.blocks()[from], {state_.cells, guard}});
  } else if (const auto loop = frame.loops.find(index); loop != frame.loops.end()) {
    close_loop(loop->second, frame.order.blocks()[from], guard);
  }
}

// Each variable that may change becomes its first value plus a counter. One that turns out not to
// change has a step of zero.
void Tracer::open_loop(const BlockOrder::Loop& loop) {
  Frame& frame = *frames_.back();
  OpenLoop& open = frame.loops[loop.header];
  open.trip = trace_.add({.kind = Symbol::Kind::trip, .moves = true});
  const auto count = [&](ValueId& value, Place place, const llvm::PHINode* phi) {
    if (is_floating(value)) {
      value = untracked;
      return;
    }
    const SymbolId symbol =
        trace_.add({.kind = Symbol::Kind::counter, .loop = open.trip, .moves = true});
    value = keep(values_[value] + Polynomial::of(symbol));
    open.counters.push_back({symbol, {place, value}, phi});
  };
  for (Cell& cell : state_.cells) {
    const llvm::AllocaInst* variable = plain_variables_.lookup(cell.place.region);
    if (variable == nullptr ||
        (loop.stored.contains(variable) && values_[frame.values.lookup(variable)].mentions(
                                               trace_.regions[cell.place.region].address))) {
      count(cell.value, cell.place, nullptr);
    }
  }
  for (const llvm::PHINode& phi : frame.order.blocks()[loop.header]->phis()) {
    count(frame.values[&phi], {}, &phi);
  }
}

void Tracer::close_loop(const OpenLoop& loop, const llvm::BasicBlock* latch, GuardId guard) {
  auto& continued = trace_.symbols[loop.trip].guards;
  continued = {continued.empty() ? guard : trace_.common_guard(continued[0], guard)};
  for (const Counter& counter : loop.counters) {
    ValueId next = untracked;
    if (counter.phi != nullptr) {
      next = value_of(counter.phi->getIncomingValueForBlock(latch));
    } else if (const Cell* cell = find_cell(counter.cell.place)) {
      next = cell->value;
    }
    const Polynomial step = is_floating(next) ? fresh(Symbol::Kind::opaque)
                                              : values_[next] - values_[counter.cell.value];
    auto& steps = trace_.symbols[counter.symbol].operands;
    if (!llvm::is_contained(steps, step)) {
      steps.push_back(step);
    }
  }
}

Tracer::State Tracer::join(llvm::MutableArrayRef<Edge> edges) {
  if (edges.size() == 1) {
    return std::move(edges[0].state);
  }
  State joined{{}, edges[0].state.guard};
  std::vector<std::pair<Cell, GuardId>> all;
  for (const Edge& edge : edges) {
    joined.guard = trace_.common_guard(joined.guard, edge.state.guard);
    const auto earlier = std::ssize(all);
    for (const Cell& cell : edge.state.cells) {
      all.emplace_back(cell, edge.state.guard);
    }
    std::ranges::inplace_merge(all, all.begin() + earlier, {},
                               [](const auto& entry) { return entry.first.place; });
  }
  llvm::SmallVector<Alternative> alternatives;
  for (std::size_t at = 0; at < all.size(); ++at) {
    alternatives.push_back({all[at].first.value, all[at].second});
    if (at + 1 == all.size() || all[at + 1].first.place != all[at].first.place) {
      joined.cells.push_back({all[at].first.place, merge(alternatives)});
      alternatives.clear();
    }
  }
  return joined;
}

} // namespace metarel::extractor::signature
