#include "runner/mutate/survey.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include <array>
#include <cmath>
#include <cstdlib>
#include <memory>

namespace metarel::runner {
namespace {

/// Clang's names for the results of the source's own operators.
constexpr std::array operator_names{"add", "sub", "mul", "div", "rem", "inc", "dec",
                                    "shl", "shr", "and", "or",  "xor", "cmp", "fneg"};

constexpr std::array subscript_names{"operator[]", "at"};

llvm::StringRef stem_of(const llvm::Value& value) { return value.getName().rtrim("0123456789"); }

bool is_word_letter(char letter) { return llvm::isAlnum(letter) || letter == '_' || letter == '.'; }

/// The columns at which the line spells the number, with any minus sign.
std::vector<unsigned> spellings_of(Number value, const std::string& line) {
  std::vector<unsigned> columns;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const bool starts_number =
        llvm::isDigit(line[at]) || (line[at] == '.' && llvm::isDigit(line[at + 1]));
    if (!starts_number || (at > 0 && is_word_letter(line[at - 1]))) {
      continue;
    }
    char* end = nullptr;
    const Number spelled = std::strtold(line.c_str() + at, &end);
    const bool has_minus = at > 0 && line[at - 1] == '-';
    if (static_cast<float>(spelled) == static_cast<float>(std::fabs(value)) &&
        (value >= 0 || has_minus)) {
      columns.push_back(static_cast<unsigned>(value < 0 ? at : at + 1));
    }
    at = static_cast<std::size_t>(end - line.c_str()) - 1;
  }
  return columns;
}

} // namespace

Survey::Survey(const CopiedFunction& function, Sources& sources)
    : function_(function), sources_(sources), editor_(function, sources) {
  for (const llvm::Instruction& instruction : llvm::instructions(*function.code)) {
    has_names_ = has_names_ || (llvm::isa<llvm::AllocaInst>(instruction) && instruction.hasName());
    const auto* const call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    if (call != nullptr && call->getDebugLoc() &&
        call->getCalledOperand()->getName().starts_with("__assert")) {
      assertion_lines_.insert(call->getDebugLoc().getLine());
    }
  }
  find_loops();
}

bool Survey::is_written(const llvm::Instruction& instruction) const {
  const llvm::DILocation* const location = instruction.getDebugLoc().get();
  return location != nullptr && location->getLine() != 0 && sources_.is_own(location->getFile()) &&
         !assertion_lines_.contains(location->getLine()) && !is_plumbing(instruction);
}

bool Survey::is_plumbing(const llvm::Instruction& instruction) const {
  // The compiler declares variables of its own for a range-based loop.
  const auto is_hidden = [&](const llvm::Value* value) {
    const llvm::Value* const accessed = llvm::getLoadStorePointerOperand(value);
    const Declaration* const declaration =
        function_.declaration_of(accessed == nullptr ? value : accessed);
    return declaration != nullptr && declaration->variable->isArtificial() &&
           !declaration->variable->isObjectPointer();
  };
  if (llvm::any_of(instruction.operand_values(), is_hidden) ||
      (instruction.getType()->isPointerTy() && llvm::any_of(instruction.users(), is_hidden))) {
    return true;
  }
  if (llvm::isa<llvm::BinaryOperator, llvm::UnaryOperator, llvm::CmpInst>(instruction)) {
    if (has_names_) {
      return !llvm::is_contained(operator_names, stem_of(instruction));
    }
    const std::string_view text = text_at(instruction);
    return instruction.getOperand(0)->getType()->isIntegerTy(1) ||
           (instruction.getOpcode() == llvm::Instruction::SDiv && instruction.isExact()) ||
           llvm::isa<llvm::PtrToIntInst>(instruction.getOperand(0)) ||
           (!text.empty() && (is_word_letter(text.front()) || text.front() == '('));
  }
  if (const auto* const store = llvm::dyn_cast<llvm::StoreInst>(&instruction)) {
    // Of the variables without a name, only the result and temporaries hold the user's values.
    const llvm::Value& place = *store->getPointerOperand();
    return llvm::isa<llvm::AllocaInst>(place) && function_.declaration_of(&place) == nullptr &&
           stem_of(place) != "retval" && stem_of(place) != "ref.tmp" &&
           !store->getValueOperand()->getType()->isFloatingPointTy();
  }
  if (llvm::isa<llvm::PHINode, llvm::SelectInst>(instruction)) {
    return has_names_ && stem_of(instruction) != "cond";
  }
  return false;
}

std::string_view Survey::text_at(const llvm::Instruction& instruction) const {
  const llvm::DILocation& location = *instruction.getDebugLoc();
  const std::string_view line = sources_.line_of(location);
  const unsigned column = location.getColumn();
  return column == 0 || column > line.size() ? std::string_view() : line.substr(column - 1);
}

unsigned Survey::column_of(const llvm::Instruction& instruction, std::string_view token,
                           std::size_t skipped) const {
  const std::string_view text = text_at(instruction);
  std::size_t distance = text.find(token);
  for (; skipped > 0 && distance != std::string_view::npos; --skipped) {
    distance = text.find(token, distance + 1);
  }
  return instruction.getDebugLoc().getCol() +
         (distance == std::string_view::npos ? 0 : static_cast<unsigned>(distance));
}

unsigned Survey::literal_column(const llvm::Use& operand, Number value) {
  const auto& user = *llvm::cast<llvm::Instruction>(operand.getUser());
  const llvm::DILocation& location = *user.getDebugLoc();
  std::vector<unsigned> columns = spellings_of(value, std::string(sources_.line_of(location)));
  const bool is_left =
      llvm::isa<llvm::BinaryOperator, llvm::CmpInst>(user) && operand.getOperandNo() == 0;
  if (is_left) {
    std::ranges::reverse(columns);
  }
  // Each literal belongs to the first operand that asks for it.
  for (const unsigned column : columns) {
    if ((column < location.getColumn()) == is_left &&
        literals_.try_emplace({location.getLine(), column}, &operand).first->second == &operand) {
      return column;
    }
  }
  return 0;
}

std::string Survey::name_of_place(const llvm::Value* pointer) const {
  if (llvm::isa<llvm::AllocaInst, llvm::GlobalVariable>(pointer)) {
    return function_.name_of_variable(pointer);
  }
  if (const auto* const load = llvm::dyn_cast<llvm::LoadInst>(pointer)) {
    return name_of_place(load->getPointerOperand());
  }
  auto* const step = const_cast<llvm::Instruction*>(llvm::dyn_cast<llvm::Instruction>(pointer));
  const bool is_subscript = step != nullptr && subscript_of(*step) != nullptr;
  const auto* const address = llvm::dyn_cast<llvm::GetElementPtrInst>(pointer);
  const std::string base =
      is_subscript || address != nullptr ? name_of_place(step->getOperand(0)) : "";
  if (base.empty() || is_subscript) {
    return base.empty() ? base : base + "[]";
  }
  const bool is_field = address->getSourceElementType()->isStructTy() && address->hasName();
  return is_field ? base + "." + stem_of(*address).str() : base;
}

std::string callee_name(const llvm::CallBase& call) {
  if (const auto* const intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&call)) {
    const std::string name =
        llvm::Intrinsic::getBaseName(intrinsic->getIntrinsicID()).split('.').second.str();
    return name == "minnum" || name == "maxnum" ? "f" + name.substr(0, 3) : name;
  }
  const llvm::Function* const callee = call.getCalledFunction();
  std::string symbol = callee == nullptr ? "" : callee->getName().str();
  llvm::ItaniumPartialDemangler demangler;
  if (!symbol.starts_with("_Z") || demangler.partialDemangle(symbol.c_str())) {
    // Linking gives a suffix to a static function whose name is taken.
    return symbol.substr(0, symbol.find('.'));
  }
  const std::unique_ptr<char, void (*)(void*)> name(demangler.getFunctionBaseName(nullptr, nullptr),
                                                    std::free);
  return name == nullptr || demangler.isCtorOrDtor() ? "" : name.get();
}

const llvm::DIType* without_aliases(const llvm::DIType* type) {
  namespace dwarf = llvm::dwarf;
  constexpr std::array see_through{dwarf::DW_TAG_typedef, dwarf::DW_TAG_const_type,
                                   dwarf::DW_TAG_volatile_type, dwarf::DW_TAG_restrict_type};
  while (type != nullptr && llvm::is_contained(see_through, type->getTag())) {
    type = llvm::cast<llvm::DIDerivedType>(type)->getBaseType();
  }
  return type;
}

llvm::Use* subscript_of(llvm::Instruction& instruction) {
  if (auto* const call = llvm::dyn_cast<llvm::CallBase>(&instruction)) {
    const bool is_subscript = call->arg_size() == 2 &&
                              call->getArgOperand(1)->getType()->isIntegerTy() &&
                              llvm::is_contained(subscript_names, callee_name(*call));
    return is_subscript ? &call->getArgOperandUse(1) : nullptr;
  }
  auto* const address = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction);
  if (address == nullptr || address->getNumIndices() == 0) {
    return nullptr;
  }
  llvm::Use& last = address->getOperandUse(address->getNumIndices());
  const bool in_array =
      address->getNumIndices() == 1 ||
      (address->getNumIndices() == 2 && address->getSourceElementType()->isArrayTy());
  const bool is_subscript = address->hasName()
                                ? stem_of(*address) == "arrayidx" || stem_of(*address) == "add.ptr"
                                : !llvm::isa<llvm::Constant>(last.get());
  return in_array && is_subscript ? &last : nullptr;
}

} // namespace metarel::runner
