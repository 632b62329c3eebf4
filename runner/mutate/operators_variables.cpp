#include "runner/mutate/operators.h"

#include "core/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

namespace metarel::runner {
namespace {

using Local = std::pair<llvm::AllocaInst*, Declaration>;

bool are_alike(const llvm::DIType* one, const llvm::DIType* other) {
  one = without_aliases(one);
  other = without_aliases(other);
  const auto* const pointer = llvm::dyn_cast_or_null<llvm::DIDerivedType>(one);
  const auto* const other_pointer = llvm::dyn_cast_or_null<llvm::DIDerivedType>(other);
  if (pointer == nullptr || other_pointer == nullptr) {
    return one == other;
  }
  return pointer->getTag() == other_pointer->getTag() &&
         are_alike(pointer->getBaseType(), other_pointer->getBaseType());
}

std::pair<unsigned, unsigned> position_of(const llvm::DILocation& location) {
  return {location.getLine(), location.getColumn()};
}

bool is_visible(const Declaration& declaration, const llvm::DILocation& use) {
  // A variable has no value yet on the line that declares it.
  if (!declaration.variable->isParameter() && declaration.variable->getLine() >= use.getLine() &&
      (declaration.variable->getScope() == use.getScope() ||
       position_of(*declaration.location) > position_of(use))) {
    return false;
  }
  for (const llvm::DIScope* scope = use.getScope();
       llvm::isa_and_nonnull<llvm::DILocalScope>(scope); scope = scope->getScope()) {
    if (scope == declaration.variable->getScope()) {
      return true;
    }
  }
  return false;
}

/// Whether a person might type one name for the other: they differ in one letter, share a word, or
/// are a well-known pair.
bool are_confusable(llvm::StringRef one, llvm::StringRef other) {
  constexpr std::array kinds = {"rows cols columns width height",
                                "min max lo hi low high lower upper mid middle",
                                "left right first last begin start end",
                                "src dst dest in out input output",
                                "re im real imag",
                                "sin cos",
                                "prev previous cur current next old new"};
  return (one.size() == other.size() && one.edit_distance(other) == 1) ||
         llvm::any_of(words_in(one),
                      [&](const std::string& word) { return has_word(other, word); }) ||
         llvm::any_of(kinds, [&](std::string_view kind) {
           return has_word(one, kind) && has_word(other, kind);
         });
}

/// The variables that could be meant instead. The last declared are kept, where there are many.
std::vector<Local> rivals_of(const llvm::LoadInst& read, const Survey& survey) {
  constexpr std::size_t most_rivals = 8;
  const Declaration& own = *survey.function().declaration_of(read.getPointerOperand());
  std::vector<Local> rivals;
  for (const auto& [place, other] : llvm::reverse(survey.function().declarations)) {
    if (rivals.size() < most_rivals && other.variable->getName() != own.variable->getName() &&
        are_confusable(own.variable->getName(), other.variable->getName()) &&
        !other.variable->isArtificial() && place->isStaticAlloca() &&
        place->getAllocatedType() == read.getType() &&
        are_alike(own.variable->getType(), other.variable->getType()) &&
        is_visible(other, *read.getDebugLoc())) {
      rivals.emplace_back(place, other);
    }
  }
  return rivals;
}

/// False for the read within `i++` or `sum += x`, which has no token of its own.
bool names_variable(const llvm::LoadInst& read, const Survey& survey) {
  const Declaration* const declaration = survey.function().declaration_of(read.getPointerOperand());
  if (declaration == nullptr || !survey.is_written(read)) {
    return false;
  }
  if (const std::string_view text = survey.text_at(read); !text.empty()) {
    return text.starts_with(declaration->variable->getName());
  }
  return llvm::none_of(read.users(), [&](const llvm::User* user) {
    const auto* const operation = llvm::dyn_cast<llvm::BinaryOperator>(user);
    return operation != nullptr && operation->getDebugLoc() == read.getDebugLoc();
  });
}

/// The name of the array whose subscript the value is part of. Empty if there is none.
std::string array_indexed_by(llvm::Instruction& value, const Survey& survey) {
  if (!value.hasOneUse()) {
    return "";
  }
  llvm::Instruction& user = *value.user_back();
  if (const llvm::Use* const index = subscript_of(user)) {
    return index->get() == &value ? survey.name_of_place(user.getOperand(0)) : "";
  }
  return llvm::isa<llvm::CastInst, llvm::BinaryOperator>(user) ? array_indexed_by(user, survey)
                                                               : "";
}

/// The reads of the same variable within subscripts of the same array, in source order.
std::vector<llvm::LoadInst*> fellows_of(llvm::LoadInst& read, const std::string& array,
                                        const Survey& survey) {
  std::vector<llvm::LoadInst*> fellows;
  for (llvm::User* const user : read.getPointerOperand()->users()) {
    auto* const other = llvm::dyn_cast<llvm::LoadInst>(user);
    if (other != nullptr && names_variable(*other, survey) &&
        array_indexed_by(*other, survey) == array) {
      fellows.push_back(other);
    }
  }
  std::ranges::sort(fellows, {},
                    [](const llvm::LoadInst* each) { return position_of(*each->getDebugLoc()); });
  return fellows;
}

Change reading(llvm::LoadInst& read, const Local& rival, const Survey& survey) {
  const std::string name = rival.second.variable->getName().str();
  return {fmt::format("replace {} with {}", survey.name_of_place(read.getPointerOperand()), name),
          name, [&read, place = rival.first](const Switch& mutant) {
            mutant.replace_operand(read.getOperandUse(0), [&](Builder&) { return place; });
          }};
}

} // namespace

Changes operators::move_index(llvm::Instruction& instruction, Survey& survey) {
  llvm::Use* const index = subscript_of(instruction);
  if (index == nullptr || llvm::isa<llvm::Constant>(index->get())) {
    return {};
  }
  const std::string array = survey.name_of_place(instruction.getOperand(0));
  const bool is_offset = survey.text_at(instruction).starts_with('+');
  // In `a[i][j]` both subscripts have the place of `a`, and the inner array is named `a[]`.
  const auto skipped = static_cast<std::size_t>(std::ranges::count(array, '['));
  const unsigned column = is_offset ? 0 : survey.column_of(instruction, "[", skipped);
  Changes changes;
  for (const int step : {-1, 1}) {
    changes.push_back(
        {fmt::format("{} the index{}", step > 0 ? "add 1 to" : "subtract 1 from",
                     array.empty() ? "" : " of " + array),
         is_offset ? fmt::format("{} 1 +", step > 0 ? '+' : '-') : fmt::format("[{} +", step),
         [index, step](const Switch& mutant) { shift_operand(mutant, *index, step); }, column});
  }
  return changes;
}

Changes operators::replace_variable(llvm::Instruction& instruction, Survey& survey) {
  auto* const read = llvm::dyn_cast<llvm::LoadInst>(&instruction);
  if (read == nullptr || !names_variable(*read, survey)) {
    return {};
  }
  Changes changes;
  for (const Local& rival : rivals_of(*read, survey)) {
    changes.push_back(reading(*read, rival, survey));
  }
  // A wrong stride or counter is usually copied into every subscript of an array.
  const std::string array = array_indexed_by(*read, survey);
  const std::vector<llvm::LoadInst*> fellows =
      array.empty() ? std::vector<llvm::LoadInst*>{} : fellows_of(*read, array, survey);
  if (fellows.size() > 1) {
    for (const Local& rival : rivals_of(*fellows.front(), survey)) {
      changes.push_back(reading(*read, rival, survey));
      changes.back().description += " in every index of " + array;
      changes.back().reported_at = fellows.front();
    }
  }
  return changes;
}

} // namespace metarel::runner
