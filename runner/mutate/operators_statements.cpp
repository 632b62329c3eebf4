#include "runner/mutate/operators.h"

#include "core/text.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>

#include <array>

namespace metarel::runner {
namespace {

constexpr std::string_view absolute_values = "fabs fabsf fabsl abs labs llabs imaxabs";
constexpr std::string_view extremes =
    "min max fmin fmax fminf fmaxf fminl fmaxl smin smax umin umax";
/// Removing one of these changes no result, or only makes a loop endless.
constexpr std::array idle_calls{
    "free",       "operator delete", "operator delete[]", "reserve", "printf", "fprintf",
    "puts",       "fputs",           "putchar",           "fflush",  "perror", "operator<<",
    "operator++", "operator--"};

/// A call of one of `names` whose `count` arguments all have the type of its result.
llvm::CallBase* closed_call(llvm::Instruction& instruction, std::string_view names,
                            unsigned count) {
  auto* const call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  if (call == nullptr || call->arg_size() < count || call->getType()->isAggregateType() ||
      (call->arg_size() > count && !llvm::isa<llvm::IntrinsicInst>(call))) {
    return nullptr;
  }
  for (unsigned at = 0; at < count; ++at) {
    if (call->getArgOperand(at)->getType() != call->getType()) {
      return nullptr;
    }
  }
  return is_in_list(callee_name(*call), names) ? call : nullptr;
}

/// The callee as the source spells it, where an intrinsic stands for several: `fabsf` for `fabs`.
std::string spelled_name(const llvm::CallBase& call, const Survey& survey) {
  std::string name = callee_name(call);
  const std::string_view text = survey.text_at(call);
  if (text.starts_with(name + "f") || text.starts_with(name + "l")) {
    name += text[name.size()];
  }
  return name;
}

bool is_assignment(llvm::StringRef text) {
  return text.starts_with("++") || text.starts_with("--") ||
         text.ltrim("+-*/%&|^<>").starts_with("=");
}

bool is_macro(llvm::StringRef text) {
  const llvm::StringRef name = text.take_while(
      [](char letter) { return llvm::isUpper(letter) || llvm::isDigit(letter) || letter == '_'; });
  return name.size() > 1 && text.drop_front(name.size()).starts_with("(");
}

Change skipping(llvm::Instruction& instruction, std::string description, Editor::Edit edit) {
  return {.description = std::move(description),
          .apply = [&instruction](const Switch& mutant) { mutant.skip(instruction); },
          .edit = std::move(edit)};
}

} // namespace

Changes operators::drop_absolute_value(llvm::Instruction& instruction, Survey& survey) {
  llvm::CallBase* const call = closed_call(instruction, absolute_values, 1);
  // `isinf` and its like are computed from an absolute value.
  if (call == nullptr || survey.text_at(instruction).starts_with("is")) {
    return {};
  }
  const std::string name = spelled_name(*call, survey);
  return {{.description = "drop " + name,
           .apply =
               [call](const Switch& mutant) {
                 mutant.replace_result(*call, [&](Builder&) { return call->getArgOperand(0); });
               },
           .column = survey.column_of(instruction, name),
           .edit = survey.editor().drop_callee(*call)}};
}

Changes operators::exchange_min_and_max(llvm::Instruction& instruction, Survey& survey) {
  llvm::CallBase* const call = closed_call(instruction, extremes, 2);
  if (call == nullptr) {
    return {};
  }
  const std::string name = spelled_name(*call, survey);
  std::string other = name;
  const bool is_min = name.find("min") != std::string::npos;
  other.replace(name.find(is_min ? "min" : "max"), 3, is_min ? "max" : "min");
  // The opposite is whichever argument it did not choose. That holds for references too.
  const auto opposite = [call](Builder& builder) {
    llvm::Value* const first = call->getArgOperand(0);
    llvm::Value* const chose_first = call->getType()->isFPOrFPVectorTy()
                                         ? builder.CreateFCmpOEQ(call, first)
                                         : builder.CreateICmpEQ(call, first);
    return builder.CreateSelect(chose_first, call->getArgOperand(1), first);
  };
  return {
      {.description = fmt::format("replace {} with {}", name, other),
       .replacement = other,
       .apply = [call, opposite](const Switch& mutant) { mutant.replace_result(*call, opposite); },
       .column = survey.column_of(instruction, name),
       .edit = survey.editor().choose_opposite(*call)}};
}

Changes operators::remove_store(llvm::Instruction& instruction, Survey& survey) {
  const auto* const store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
  const auto* const copy = llvm::dyn_cast<llvm::MemCpyInst>(&instruction);
  if ((store == nullptr && copy == nullptr) || survey.is_loop_start(&instruction) ||
      survey.is_loop_step(&instruction)) {
    return {};
  }
  const llvm::Value* const place = store == nullptr ? copy->getDest() : store->getPointerOperand();
  const llvm::Value* const object = llvm::getUnderlyingObject(place);
  const Declaration* const declaration = survey.function().declaration_of(object);
  if (llvm::isa<llvm::AllocaInst>(object) &&
      (declaration == nullptr || (store != nullptr && declaration->is_initialised_by(*store)))) {
    return {};
  }
  const std::string_view text = survey.text_at(instruction);
  const bool is_copied = copy != nullptr && !text.starts_with("mem") &&
                         !text.starts_with("std::") && text.find(" = ") != std::string_view::npos;
  const bool is_stored = store != nullptr && (text.empty() || is_macro(text));
  if (!is_assignment(text) && !is_stored && !is_copied) {
    return {};
  }
  const std::string name = survey.name_of_place(place);
  return {skipping(instruction, "remove the assignment" + (name.empty() ? "" : " to " + name),
                   survey.editor().remove_store(instruction))};
}

Changes operators::remove_call(llvm::Instruction& instruction, Survey& survey) {
  const auto* const call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  if (call == nullptr || !call->use_empty() || call->doesNotReturn() || call->hasStructRetAttr()) {
    return {};
  }
  const std::string name = callee_name(*call);
  const bool is_spelled = llvm::isa<llvm::MemIntrinsic>(call) &&
                          survey.text_at(instruction).find(name + "(") != std::string_view::npos;
  if (name.empty() || name.starts_with("__cxa_") || name.starts_with("__clang_") ||
      llvm::is_contained(idle_calls, name) ||
      (llvm::isa<llvm::IntrinsicInst>(call) && !is_spelled)) {
    return {};
  }
  return {skipping(instruction, "remove the call to " + name, survey.editor().remove_call(*call))};
}

} // namespace metarel::runner
