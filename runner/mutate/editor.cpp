#include "runner/mutate/editor.h"

#include "runner/mutate/operators.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include <algorithm>

namespace metarel::runner {
namespace {

using TokenRole = SourceCode::Role;

/// Whether the two letters, side by side, could be read as one token or as a comment's start.
bool could_join(char left, char right) {
  const auto is_in_word = [](char letter) { return llvm::isAlnum(letter) || letter == '_'; };
  const std::string both{left, right};
  return (is_in_word(left) && is_in_word(right)) || level_of_operator(both) != Level::statement ||
         both == "++" || both == "--" || both == "/*" || both == "//" || both == "<:";
}

std::string_view c_name_of(const llvm::Type& type) {
  if (type.isIntegerTy()) {
    return type.isIntegerTy(32) ? "int" : "long";
  }
  return type.isFloatTy() ? "float" : (type.isDoubleTy() ? "double" : "long double");
}

/// A standard sequence's subscript or size. Unoptimised code does not say that they write nothing.
bool only_looks(const llvm::Instruction& instruction) {
  const auto* const call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  const llvm::StringRef symbol = call == nullptr ? "" : call->getCalledOperand()->getName();
  return (symbol.starts_with("_ZNSt") || symbol.starts_with("_ZNKSt")) && !symbol.contains("map") &&
         (callee_name(*call) == "operator[]" || callee_name(*call) == "size");
}

bool is_step(std::string_view sign) { return sign == "++" || sign == "--"; }

} // namespace

std::string Editor::Text::at(Level least) const { return level < least ? "(" + text + ")" : text; }

Editor::Editor(const CopiedFunction& function, Sources& sources) : function_(function) {
  std::set<std::size_t> operations;
  for (const llvm::Instruction& instruction : llvm::instructions(*function.code)) {
    if (subprogram_ == nullptr && instruction.getDebugLoc()) {
      subprogram_ = instruction.getDebugLoc()->getInlinedAtScope()->getSubprogram();
      file_ = &sources.text_of(subprogram_->getFile());
    }
    if (const std::optional<std::size_t> offset = offset_of(instruction)) {
      places_.emplace(*offset, &instruction);
      if (llvm::isa<llvm::BinaryOperator, llvm::CmpInst, llvm::GetElementPtrInst, llvm::CallBase>(
              instruction) &&
          !is_negation(instruction)) {
        operations.insert(*offset);
      }
    }
  }
  if (!places_.empty() && file_->has_line(subprogram_->getLine())) {
    code_ = SourceCode(file_->text(), file_->start_of(subprogram_->getLine()),
                       places_.rbegin()->first, operations);
  }
}

std::optional<std::size_t> Editor::offset_of(const llvm::Instruction& instruction) const {
  const llvm::DILocation* const place = instruction.getDebugLoc().get();
  const bool is_known = place != nullptr && place->getFile() == subprogram_->getFile() &&
                        file_->has_line(place->getLine()) && place->getColumn() > 0;
  return is_known ? std::optional(file_->start_of(place->getLine()) + place->getColumn() - 1)
                  : std::nullopt;
}

std::optional<std::size_t> Editor::token_of(const llvm::Instruction& instruction) const {
  const std::optional<std::size_t> offset = offset_of(instruction);
  return offset ? code_.token_at(*offset) : std::nullopt;
}

Editor::Instructions Editor::code_in(Span span) const {
  Instructions code;
  for (auto place = places_.lower_bound(code_[span.first].offset);
       place != places_.end() && place->first < code_.end_of(span); ++place) {
    code.push_back(place->second);
  }
  return code;
}

bool Editor::has_effects(Span span) const {
  return std::ranges::any_of(code_in(span), [](const llvm::Instruction* instruction) {
    return instruction->mayWriteToMemory() && !only_looks(*instruction);
  });
}

Editor::Text Editor::text_of(Span span) const {
  return {code_.text_of(span), code_.level_of(span)};
}

std::optional<SourceCode::Call> Editor::spelled_call(const llvm::CallBase& call) const {
  const std::optional<std::size_t> first = token_of(call);
  const std::optional<SourceCode::Call> written = first ? code_.call_at(*first) : std::nullopt;
  if (!written) {
    return std::nullopt;
  }
  const llvm::StringRef spelled = code_[written->name].text;
  const std::string name = callee_name(call);
  // A constructor or an object goes by a variable's name, so only capitals give a macro away.
  const bool is_named = name.empty() || name == "operator()"
                            ? spelled.size() == 1 || spelled.upper() != spelled
                            : spelled.contains(name);
  return is_named ? written : std::nullopt;
}

std::optional<Editor::Assignment> Editor::assignment_at(std::size_t sign) const {
  const SourceCode::Token& token = code_[sign];
  if (is_step(token.text)) {
    const auto target = token.role == TokenRole::postfix
                            ? code_.ending_at(sign - 1, Level::postfix)
                            : code_.starting_at(sign + 1, Level::prefix);
    if (!target) {
      return std::nullopt;
    }
    return Assignment{{std::min(sign, target->first), std::max(sign, target->last)}, *target, sign};
  }
  const std::optional<Span> target = code_.operand_of(sign, 0);
  const std::optional<Span> value = code_.operand_of(sign, 1);
  if (token.level != Level::assignment || !target || !value) {
    return std::nullopt;
  }
  return Assignment{{target->first, value->last}, *target, sign, value};
}

std::optional<Editor::Span> Editor::value_stored_by(const llvm::StoreInst& store) const {
  const std::optional<std::size_t> at = token_of(store);
  if (!at || code_[*at].text == "=") {
    return at ? code_.operand_of(*at, 1) : std::nullopt;
  }
  const Declaration* const declaration = function_.declaration_of(store.getPointerOperand());
  if (declaration == nullptr ||
      declaration->variable->getName() != llvm::StringRef(code_[*at].text)) {
    return std::nullopt;
  }
  const std::size_t next = code_[*at + 1].text == "=" ? *at + 2 : *at + 1;
  if (next == *at + 2 && code_[next].text != "{") {
    return code_.operand_of(*at + 1, 1);
  }
  const std::vector<Span> items = code_.items_in(next);
  return items.size() == 1 ? std::optional(items.front()) : std::nullopt;
}

std::optional<Editor::Text> Editor::effects_of(const std::vector<Span>& parts) const {
  std::vector<std::string> kept;
  for (const Span part : parts) {
    if (has_effects(part)) {
      if (code_[part.first].text == "{") {
        return std::nullopt;
      }
      kept.push_back("(void)" + text_of(part).at(Level::prefix));
    }
  }
  return Text{kept.empty() ? "(void)0" : fmt::format("{}", fmt::join(kept, ", ")),
              kept.size() > 1 ? Level::comma : Level::prefix};
}

Editor::Edit Editor::replace_tokens(const llvm::Instruction& instruction, Span span,
                                    std::string text) const {
  const std::size_t start = code_[span.first].offset;
  const std::size_t end = code_.end_of(span);
  const char before = start == 0 ? ' ' : file_->text()[start - 1];
  const char after = file_->text()[end];
  if (could_join(text.empty() ? before : text.back(), after)) {
    text += ' ';
  }
  if (!text.empty() && could_join(before, text.front())) {
    text.insert(0, " ");
  }
  return SourceEdit{static_cast<int>(start) - static_cast<int>(*offset_of(instruction)),
                    static_cast<unsigned>(end - start), std::move(text)};
}

Editor::Edit Editor::replace_expression(const llvm::Instruction& instruction, Span span,
                                        const std::optional<Text>& text) const {
  return text ? replace_tokens(instruction, span, text->at(code_.level_around(span)))
              : std::nullopt;
}

Editor::Edit Editor::exchange_operator(const llvm::Instruction& instruction, std::string_view from,
                                       std::string_view to) const {
  const std::optional<std::size_t> sign = token_of(instruction);
  if (!sign || code_[*sign].text != from) {
    return std::nullopt;
  }
  if (const Level level = level_of_operator(to); level != level_of_operator(from)) {
    const std::optional<Span> left = code_.operand_of(*sign, 0);
    const std::optional<Span> right = code_.operand_of(*sign, 1);
    if (!left || !right) {
      return std::nullopt;
    }
    const Span whole{left->first, right->last};
    if (level < code_.level_around(whole) || level > code_.level_of(*left) ||
        level >= code_.level_of(*right)) {
      return replace_expression(instruction, whole,
                                Text{fmt::format("{} {} {}", text_of(*left).at(level), to,
                                                 text_of(*right).at(tighter_than(level))),
                                     level});
    }
  }
  return replace_tokens(instruction, {*sign, *sign}, std::string(to));
}

Editor::Edit Editor::shift_value(const llvm::Use& operand, int step) const {
  const auto& user = *llvm::cast<llvm::Instruction>(operand.getUser());
  const std::optional<std::size_t> at = token_of(user);
  const auto* const store = llvm::dyn_cast<llvm::StoreInst>(&user);
  if (!at) {
    return std::nullopt;
  }
  const char sign = step > 0 ? '+' : '-';
  if (const auto assignment = store == nullptr ? std::nullopt : assignment_at(*at)) {
    if (!code_.is_discarded(assignment->whole)) {
      return std::nullopt;
    }
    if (code_[*at].text != "=") {
      return replace_expression(user, assignment->whole,
                                Text{fmt::format("{}, {} {}= 1", code_.text_of(assignment->whole),
                                                 code_.text_of(assignment->target), sign),
                                     Level::comma});
    }
  }
  const std::optional<Span> value =
      store == nullptr ? code_.operand_of(*at, operand.getOperandNo()) : value_stored_by(*store);
  if (!value) {
    return std::nullopt;
  }
  // The instruction adds after any conversion, and a fraction is cut towards zero.
  const std::string term =
      llvm::isa<llvm::FPToSIInst, llvm::FPToUIInst>(operand.get())
          ? fmt::format("({}){}", c_name_of(*operand->getType()), text_of(*value).at(Level::prefix))
          : text_of(*value).at(Level::sum);
  return replace_expression(user, *value, Text{fmt::format("{} {} 1", term, sign), Level::sum});
}

Editor::Edit Editor::drop_minus(const llvm::Instruction& negation) const {
  const std::optional<std::size_t> sign = token_of(negation);
  if (!sign || code_[*sign].text != "-") {
    return std::nullopt;
  }
  // `0 - x` is a negation too.
  return replace_tokens(
      negation, {*sign, *sign},
      code_[*sign].role == TokenRole::binary || code_[*sign - 1].text == ")" ? "+" : "");
}

Editor::Edit Editor::drop_callee(const llvm::CallBase& call) const {
  const std::optional<SourceCode::Call> written = spelled_call(call);
  if (!written) {
    return std::nullopt;
  }
  // The argument was converted to the parameter's type, as in `fabs(n) / 2`.
  const bool converts = llvm::isa<llvm::CastInst, llvm::Constant>(call.getArgOperand(0));
  return replace_tokens(call, written->callee,
                        converts ? fmt::format("({})", c_name_of(*call.getType())) : "");
}

Editor::Edit Editor::choose_opposite(const llvm::CallBase& call) const {
  const std::optional<SourceCode::Call> written = spelled_call(call);
  if (!written) {
    return std::nullopt;
  }
  const llvm::Function& callee = *call.getCalledFunction();
  std::string name(code_[written->name].text);
  if (llvm::StringRef(name).contains("fm") || callee.getName().starts_with("_ZSt") ||
      callee.getName().starts_with("_ZNSt")) {
    const bool is_min = name.find("min") != std::string::npos;
    name.replace(name.find(is_min ? "min" : "max"), 3, is_min ? "max" : "min");
    return replace_tokens(call, {written->name, written->name}, name);
  }
  // The user's own `min` need not have a twin.
  const std::vector<Span> items = code_.items_in(written->open);
  if (items.size() != 2 ||
      std::ranges::any_of(code_in({written->open, items[1].last}), llvm::IsaPred<llvm::CallBase>) ||
      has_effects({written->open, items[1].last})) {
    return std::nullopt;
  }
  const Span whole{written->callee.first, code_[written->open].partner};
  return replace_expression(
      call, whole,
      Text{fmt::format("{0} == {1} ? {2} : {1}", code_.text_of(whole),
                       text_of(items[0]).at(Level::ordering), code_.text_of(items[1])),
           Level::assignment});
}

Editor::Edit Editor::remove_initialiser(const llvm::Instruction& copy, std::size_t name) const {
  const Declaration* const declaration = function_.declaration_of(copy.getOperand(0));
  if (declaration == nullptr ||
      declaration->variable->getName() != llvm::StringRef(code_[name].text)) {
    return std::nullopt;
  }
  // Without it, some declarations would lack a type, a size or a value that they must have.
  for (std::size_t at = name; code_[at].level != Level::statement; --at) {
    if (code_[at].text == "const" || code_[at].text == "auto") {
      return std::nullopt;
    }
  }
  std::size_t sign = name + 1;
  while (code_[sign].text == "[" && code_[sign].partner > sign + 1) {
    sign = code_[sign].partner + 1;
  }
  const std::optional<Span> value =
      code_[sign].text == "=" ? code_.operand_of(sign, 1) : std::nullopt;
  return value && !has_effects(*value) ? replace_tokens(copy, {sign, value->last}, "")
                                       : std::nullopt;
}

Editor::Edit Editor::remove_store(const llvm::Instruction& store) const {
  const std::optional<std::size_t> sign = token_of(store);
  const std::optional<Assignment> assignment = sign ? assignment_at(*sign) : std::nullopt;
  if (!assignment) {
    return sign && llvm::isa<llvm::MemCpyInst>(store) ? remove_initialiser(store, *sign)
                                                      : std::nullopt;
  }
  const auto& [whole, target, at, value] = *assignment;
  if (code_.is_discarded(whole)) {
    return replace_expression(
        store, whole, effects_of(value ? std::vector{target, *value} : std::vector{target}));
  }
  // What uses the assignment still gets the value that it would have stored.
  const std::string_view text = code_[at].text;
  Text result = text_of(target);
  if (text == "=") {
    if (has_effects(target)) {
      return std::nullopt;
    }
    result = text_of(*value);
  } else if (code_[at].role != TokenRole::postfix) {
    const std::string_view operation = text.substr(0, text.size() - 1);
    const Level level = level_of_operator(operation);
    result = {fmt::format("{} {} {}", result.at(level), operation,
                          value ? text_of(*value).at(tighter_than(level)) : "1"),
              level};
  }
  const auto* const plain = llvm::dyn_cast<llvm::StoreInst>(&store);
  if (plain != nullptr && code_[at].role != TokenRole::postfix &&
      llvm::isa<llvm::CastInst, llvm::Constant>(plain->getValueOperand())) {
    result = {fmt::format("(__typeof__({})){}", code_.text_of(target), result.at(Level::prefix)),
              Level::prefix};
  }
  return replace_expression(store, whole, result);
}

Editor::Edit Editor::remove_call(const llvm::CallBase& call) const {
  const std::optional<std::size_t> at = token_of(call);
  if (const auto assignment = at ? assignment_at(*at) : std::nullopt) {
    const auto& [whole, target, sign, value] = *assignment;
    return code_.is_discarded(whole) && value
               ? replace_expression(call, whole, effects_of({target, *value}))
               : std::nullopt;
  }
  const std::optional<SourceCode::Call> written = spelled_call(call);
  // A method's place is its name, which the object comes before.
  const std::optional<Span> whole =
      written ? code_.ending_at(code_[written->open].partner, Level::postfix) : std::nullopt;
  if (!whole) {
    return std::nullopt;
  }
  std::vector<Span> parts = code_.items_in(written->open);
  if (parts.empty() && whole->last > written->open + 1) {
    return std::nullopt;
  }
  if (whole->first + 1 < *at) {
    parts.insert(parts.begin(), {whole->first, *at - 2});
  }
  return replace_expression(call, *whole, effects_of(parts));
}

} // namespace metarel::runner
