#include "core/lists.h"
#include "runner/mutate/editor.h"
#include "runner/mutate/survey.h"

#include <fmt/core.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/BinaryFormat/Dwarf.h>

#include <algorithm>
#include <cstdlib>

namespace metarel::runner {
namespace {

/// With the suffix of its type.
std::string floating_literal(const llvm::ConstantFP& constant) {
  llvm::SmallString<64> digits;
  constant.getValueAPF().toString(digits);
  const llvm::Type& type = *constant.getType();
  const NumberType kind = type.isFloatTy()    ? NumberType::float32
                          : type.isDoubleTy() ? NumberType::float64
                                              : NumberType::long_double;
  std::string text = to_text(round_to(kind, std::strtold(digits.c_str(), nullptr)), kind);
  text += text.find_first_of(".e") == std::string::npos ? ".0" : "";
  return text + (type.isFloatTy() ? "f" : (type.isDoubleTy() ? "" : "L"));
}

/// Whether the text is one number, and that one.
bool spells(const std::string& text, const llvm::Value& value) {
  char* suffix = nullptr;
  const auto spelled = static_cast<float>(std::strtold(text.c_str(), &suffix));
  if (suffix == text.c_str() || !llvm::StringRef(suffix).ltrim("fFlLuU").empty()) {
    return false;
  }
  if (const auto* const integer = llvm::dyn_cast<llvm::ConstantInt>(&value)) {
    return spelled == static_cast<float>(integer->getValue().signedRoundToDouble());
  }
  const auto* const real = llvm::dyn_cast<llvm::ConstantFP>(&value);
  if (real == nullptr) {
    return false;
  }
  llvm::APFloat rounded = real->getValueAPF();
  bool inexact = false;
  rounded.convert(llvm::APFloat::IEEEsingle(), llvm::APFloat::rmNearestTiesToEven, &inexact);
  return spelled == rounded.convertToFloat();
}

Level level_of_number(std::string_view text) {
  return text.starts_with('-') ? Level::prefix : Level::postfix;
}

/// Clang puts the value of such a variable wherever it is read, so a change to the store alone is
/// one that no source has.
bool is_folded(const Declaration* declaration) {
  const llvm::DIType* type = declaration == nullptr ? nullptr : declaration->variable->getType();
  while (type != nullptr && type->getTag() == llvm::dwarf::DW_TAG_typedef) {
    type = llvm::cast<llvm::DIDerivedType>(type)->getBaseType();
  }
  return type != nullptr && type->getTag() == llvm::dwarf::DW_TAG_const_type;
}

} // namespace

bool Editor::is_constant(Span span, const llvm::Instruction& user) const {
  return std::ranges::none_of(code_in(span), [&](const llvm::Instruction* instruction) {
    // What is passed by reference is stored at the place of its first token.
    return instruction != &user && !instruction->isLifetimeStartOrEnd() &&
           (llvm::isa<llvm::LoadInst, llvm::CallBase>(instruction) ||
            (llvm::isa<llvm::StoreInst>(instruction) && token_of(*instruction) != span.first));
  });
}

std::optional<Editor::Span> Editor::item_for(const llvm::Use& operand, std::size_t open,
                                             const std::vector<const llvm::Use*>& all) const {
  std::vector<Span> items = code_.items_in(open);
  std::vector<const llvm::Use*> uses = all;
  // Objects, structs and defaults leave the two lists out of step. Equal literals stay in order.
  if (items.size() != uses.size()) {
    std::erase_if(items, [&](Span item) { return !spells(code_.text_of(item), *operand); });
    std::erase_if(uses, [&](const llvm::Use* use) { return use->get() != operand.get(); });
  }
  if (items.size() != uses.size()) {
    return std::nullopt;
  }
  return items[static_cast<std::size_t>(std::ranges::find(uses, &operand) - uses.begin())];
}

std::optional<Editor::Span> Editor::stored_constant(const llvm::StoreInst& store) const {
  const std::size_t at = *token_of(store);
  std::vector<const llvm::Use*> stored;
  for (const llvm::Instruction* const instruction : code_in({at, at})) {
    if (llvm::isa<llvm::StoreInst>(instruction)) {
      stored.push_back(&instruction->getOperandUse(0));
    }
  }
  if (code_[at].text == "{") {
    return item_for(store.getOperandUse(0), at, stored);
  }
  const llvm::Value* const place = store.getPointerOperand();
  const Declaration* const declaration = function_.declaration_of(place);
  // One complex number is two stores.
  if (stored.size() != 1 || is_folded(declaration)) {
    return std::nullopt;
  }
  if (declaration != nullptr || code_[at].text == "=" || !llvm::isa<llvm::AllocaInst>(place)) {
    return value_stored_by(store);
  }
  // A temporary for a reference has the place of its value.
  for (Level level = Level::assignment; level <= Level::prefix; level = tighter_than(level)) {
    const std::optional<Span> value = code_.starting_at(at, level);
    if (value && is_constant(*value, store)) {
      return value;
    }
  }
  return std::nullopt;
}

std::optional<Editor::Span> Editor::subscript_for(const llvm::Instruction& instruction) const {
  // All subscripts of `a[i][2]` have the place of `a`.
  const std::size_t at = *token_of(instruction);
  Instructions subscripts = code_in({at, at});
  std::erase_if(subscripts, [](const llvm::Instruction* each) {
    return subscript_of(const_cast<llvm::Instruction&>(*each)) == nullptr;
  });
  auto skipped = std::ranges::find(subscripts, &instruction) - subscripts.begin();
  for (std::size_t next = at;
       code_[next].level == Level::postfix && code_[next].role != SourceCode::Role::close;
       next = std::max(next, code_[next].partner) + 1) {
    if (code_[next].text == "[" && skipped-- == 0) {
      return code_.starting_at(next + 1, Level::comma);
    }
  }
  return std::nullopt;
}

std::optional<Editor::Span> Editor::arm_for(const llvm::Use& operand) const {
  const auto& choice = *llvm::cast<llvm::Instruction>(operand.getUser());
  const std::size_t at = *token_of(choice);
  const std::optional<Span> condition = code_.starting_at(at, Level::logical_or);
  // A second choice at this place comes from a macro that starts the condition.
  const auto choices = std::ranges::count_if(code_in({at, at}), [](const llvm::Instruction* each) {
    return llvm::isa<llvm::PHINode, llvm::SelectInst>(each) && !each->getType()->isIntegerTy(1);
  });
  if (!condition || code_[condition->last + 1].text != "?" || choices != 1) {
    return std::nullopt;
  }
  const std::size_t question = condition->last + 1;
  const bool is_first = operand.getOperandNo() == (llvm::isa<llvm::SelectInst>(choice) ? 1 : 0);
  return is_first ? code_.starting_at(question + 1, Level::comma)
                  : code_.starting_at(code_[question].partner + 1, Level::assignment);
}

std::optional<Editor::Span> Editor::span_of_constant(const llvm::Use& operand) const {
  const auto& user = *llvm::cast<llvm::Instruction>(operand.getUser());
  const std::size_t at = *token_of(user);
  if (code_[at].text == "return") {
    return llvm::isa<llvm::ReturnInst, llvm::StoreInst>(user)
               ? code_.starting_at(at + 1, Level::comma)
               : std::nullopt;
  }
  if (const auto* const store = llvm::dyn_cast<llvm::StoreInst>(&user)) {
    return stored_constant(*store);
  }
  if (llvm::isa<llvm::PHINode, llvm::SelectInst>(user)) {
    return arm_for(operand);
  }
  const auto* const call = llvm::dyn_cast<llvm::CallBase>(&user);
  if (code_[at].role == SourceCode::Role::binary) {
    const bool is_left = operand.getOperandNo() + (call == nullptr ? 0 : 2 - call->arg_size()) == 0;
    return code_.operand_of(at, is_left ? 0 : 1);
  }
  if (const auto written = call == nullptr ? std::nullopt : spelled_call(*call)) {
    auto arguments = mapped(call->args(), [&](const llvm::Use& argument) { return &argument; });
    return item_for(operand, written->open, arguments);
  }
  return subscript_of(const_cast<llvm::Instruction&>(user)) == &operand ? subscript_for(user)
                                                                        : std::nullopt;
}

/// It keeps the type of what is written there, which the instruction does not tell.
Editor::Text Editor::integer_text(Span span, const llvm::APInt& from, const llvm::APInt& to,
                                  bool is_in_arithmetic) const {
  const std::string written = code_.text_of(span);
  const std::string number = llvm::toString(to, 10, true);
  llvm::StringRef suffix = written;
  if (suffix.consume_front(llvm::toString(from, 10, true)) && suffix.ltrim("uUlL").empty()) {
    return {number + suffix.str(), level_of_number(number)};
  }
  if (written == "true" || written == "false") {
    return {to.isZero() ? "false" : "true"};
  }
  bool overflows = false;
  const bool is_next =
      to.ssub_ov(from, overflows).abs().isOne() && !overflows && from.getBitWidth() > 8;
  const bool is_cpp = llvm::dwarf::isCPlusPlus(
      static_cast<llvm::dwarf::SourceLanguage>(subprogram_->getUnit()->getSourceLanguage()));
  // In C++ it may be an enumerator, which a sum would turn into an integer.
  if (is_cpp && (!is_next || (!is_in_arithmetic && code_[span.last].is_word))) {
    return {fmt::format("decltype({})({})", written, number)};
  }
  return is_next
             ? Text{fmt::format("{} {} 1", text_of(span).at(Level::sum), to.sgt(from) ? '+' : '-'),
                    Level::sum}
             : Text{number, level_of_number(number)};
}

Editor::Edit Editor::set_constant(const llvm::Instruction& instruction, const llvm::Use* operand,
                                  const llvm::Constant& from, const llvm::Constant& to) const {
  const std::optional<std::size_t> at = token_of(instruction);
  if (!at) {
    return std::nullopt;
  }
  std::optional<Span> span;
  if (operand != nullptr) {
    span = span_of_constant(*operand);
  } else if (const auto written = spelled_call(llvm::cast<llvm::CallBase>(instruction))) {
    span = Span{*at, code_[written->open].partner};
  }
  if (!span) {
    return std::nullopt;
  }
  const auto spelling_of = [&](const llvm::Constant& value, bool is_as_written) {
    if (const auto* const real = llvm::dyn_cast<llvm::ConstantFP>(&value)) {
      const std::string text = floating_literal(*real);
      return Text{text, level_of_number(text)};
    }
    const llvm::APInt& number = value.getUniqueInteger();
    if (!is_as_written) {
      const std::string text = llvm::toString(number, 10, true);
      return Text{text, level_of_number(text)};
    }
    // `p - 1` is compiled as the subscript -1.
    const bool is_address = llvm::isa<llvm::GetElementPtrInst>(instruction);
    return is_address && code_[*at].role == SourceCode::Role::binary && code_[*at].text[0] == '-'
               ? integer_text(*span, -from.getUniqueInteger(), -number, true)
               : integer_text(*span, from.getUniqueInteger(), number,
                              is_address || instruction.isBinaryOp());
  };
  const bool stands_alone = is_constant(*span, instruction);
  const std::optional<Assignment> assignment =
      llvm::isa<llvm::StoreInst>(instruction) ? assignment_at(*at) : std::nullopt;
  if (!stands_alone && !assignment) {
    return std::nullopt;
  }
  // In `a = b = 0` each store has the constant, and the other must keep it.
  const Text changed =
      stands_alone ? spelling_of(to, true)
                   : Text{fmt::format("{}, {}", code_.text_of(*span), spelling_of(to, false).text),
                          Level::comma};
  if (assignment && !code_.is_discarded(assignment->whole)) {
    return replace_expression(
        instruction, assignment->whole,
        Text{fmt::format("{} = {}, {}", code_.text_of(assignment->target),
                         changed.at(Level::assignment), spelling_of(from, false).text),
             Level::comma});
  }
  return replace_expression(instruction, *span, changed);
}

} // namespace metarel::runner
