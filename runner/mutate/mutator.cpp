#include "runner/mutate/mutator.h"

#include "runner/mutate/bypass.h"
#include "runner/mutate/operators.h"

#include <llvm/IR/InstIterator.h>

#include <algorithm>
#include <array>

namespace metarel::runner {
namespace {

struct OperatorRow {
  MutationOperator mutation;
  Changes (*propose)(llvm::Instruction&, Survey&);
};

constexpr std::array<OperatorRow, 14> operator_table{{
    {MutationOperator::arithmetic_replaced, operators::replace_arithmetic},
    {MutationOperator::comparison_reversed, operators::reverse_comparison},
    {MutationOperator::comparison_moved, operators::move_comparison},
    {MutationOperator::loop_start_moved, operators::move_loop_start},
    {MutationOperator::loop_bound_moved, operators::move_loop_bound},
    {MutationOperator::constant_changed, operators::change_constant},
    {MutationOperator::negation_dropped, operators::drop_negation},
    {MutationOperator::absolute_value_dropped, operators::drop_absolute_value},
    {MutationOperator::min_max_exchanged, operators::exchange_min_and_max},
    {MutationOperator::store_removed, operators::remove_store},
    {MutationOperator::call_removed, operators::remove_call},
    {MutationOperator::index_moved, operators::move_index},
    {MutationOperator::variable_replaced, operators::replace_variable},
    {MutationOperator::constant_replaced, operators::replace_constant},
}};

/// More could not be compiled and tried in the time that one suspect may take.
constexpr std::size_t most_repairs = 2000;

struct Proposal {
  Mutant mutant;
  std::function<void(const Switch&)> apply;
};

Proposal propose(MutationOperator mutation, const llvm::Instruction& instruction, Change change,
                 Sources& sources) {
  const llvm::DILocation& place =
      *(change.reported_at == nullptr ? instruction : *change.reported_at).getDebugLoc();
  const Location location{sources.name_of(place.getFile()), place.getLine(),
                          change.column == 0 ? place.getColumn() : change.column};
  if (change.edit) {
    change.edit->offset += static_cast<int>(place.getColumn()) - static_cast<int>(location.column);
  }
  return {{mutation, location, std::move(change.description), std::move(change.replacement),
           std::move(change.edit), change.constant},
          std::move(change.apply)};
}

/// A mutant that changes several instructions has an edit only if one text gives them all.
bool replace_the_same(const Editor::Edit& one, const Editor::Edit& other) {
  return one && other && one->offset == other->offset && one->length == other->length;
}

} // namespace

std::span<const std::uint32_t> Mutator::mutate(const CopiedFunction& function) {
  const auto [done, is_new] = done_.try_emplace(function.code);
  std::vector<std::uint32_t>& indices = done->second;
  if (!is_new || !function.own) {
    return indices;
  }
  Survey survey(function, sources_);
  std::vector<Proposal> proposals;
  for (llvm::Instruction& instruction : llvm::instructions(*function.code)) {
    if (!Switch::can_change(instruction) || !survey.is_written(instruction)) {
      continue;
    }
    for (const OperatorRow& row : operator_table) {
      if (!is_scored(row.mutation) && (!with_repairs_ || repairs_ >= most_repairs)) {
        break;
      }
      for (Change& change : row.propose(instruction, survey)) {
        proposals.push_back(propose(row.mutation, instruction, std::move(change), sources_));
        repairs_ += is_scored(row.mutation) ? 0U : 1U;
      }
    }
  }
  std::ranges::stable_sort(
      proposals, {}, [](const Proposal& each) -> const auto& { return each.mutant.location; });
  for (const Proposal& proposal : proposals) {
    const auto [known, is_first] =
        indices_.try_emplace({proposal.mutant.location, proposal.mutant.description},
                             static_cast<std::uint32_t>(mutants_.size()));
    if (is_first) {
      mutants_.push_back(proposal.mutant);
    } else if (!replace_the_same(mutants_[known->second].edit, proposal.mutant.edit)) {
      mutants_[known->second].edit.reset();
    }
    proposal.apply(Switch(known->second + 1, proposal.mutant));
    indices.push_back(known->second);
  }
  return indices;
}

void Mutator::add_bypasses(llvm::Module& module) const {
  for (llvm::Function& function : module) {
    if (const auto found = done_.find(&function); found != done_.end()) {
      add_bypass(function, found->second);
    }
  }
}

} // namespace metarel::runner
