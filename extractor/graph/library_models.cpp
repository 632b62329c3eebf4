#include "extractor/graph/library_models.h"

#include "core/text.h"
#include "extractor/graph/markers.h"
#include "extractor/graph/vector_models.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/IntrinsicInst.h>

#include <optional>

namespace metarel::extractor {
namespace {

using Builder = llvm::IRBuilder<>;

/// Nothing where the call has no model; null where the model has no result.
using Replacement = std::optional<llvm::Value*>;

/// Whether the call's arguments are pointers (`p`), integers (`i`) and floats (`f`) as listed.
bool takes(const llvm::CallInst& call, llvm::StringRef kinds) {
  const auto fits = [](const llvm::Use& argument, char kind) {
    const llvm::Type* type = argument->getType();
    return kind == 'p' ? type->isPointerTy()
                       : (kind == 'i' ? type->isIntegerTy() : type->isFloatingPointTy());
  };
  return std::equal(call.arg_begin(), call.arg_end(), kinds.begin(), kinds.end(), fits);
}

llvm::Value* fresh_buffer(Builder& builder) {
  return marker::call(builder, marker::buffer, builder.getPtrTy());
}

llvm::Value* product(Builder& builder, llvm::Value* left, llvm::Value* right) {
  return builder.CreateMul(builder.CreateZExtOrTrunc(left, builder.getInt64Ty()),
                           builder.CreateZExtOrTrunc(right, builder.getInt64Ty()));
}

llvm::Value* distance(Builder& builder, llvm::Value* first, llvm::Value* last) {
  return builder.CreateSub(builder.CreatePtrToInt(last, builder.getInt64Ty()),
                           builder.CreatePtrToInt(first, builder.getInt64Ty()));
}

Replacement model_memory_function(Builder& builder, llvm::CallInst& call, llvm::StringRef name) {
  const auto argument = [&](unsigned index) { return call.getArgOperand(index); };
  if (!call.getType()->isPointerTy()) {
    return std::nullopt;
  }
  if (is_in_list(name, "malloc aligned_alloc") || name.starts_with("_Znw") ||
      name.starts_with("_Zna")) {
    return fresh_buffer(builder);
  }
  if (name == "calloc" && takes(call, "ii")) {
    llvm::Value* buffer = fresh_buffer(builder);
    builder.CreateMemSet(buffer, builder.getInt8(0), product(builder, argument(0), argument(1)),
                         {});
    return buffer;
  }
  if (name == "realloc" && takes(call, "pi")) {
    return argument(0);
  }
  if (is_in_list(name, "memcpy memmove") && takes(call, "ppi")) {
    builder.CreateMemMove(argument(0), {}, argument(1), {}, argument(2));
    return argument(0);
  }
  return std::nullopt;
}

Replacement model_mathematics(Builder& builder, llvm::CallInst& call, llvm::StringRef name) {
  const auto argument = [&](unsigned index) { return call.getArgOperand(index); };
  if ((name.starts_with("llvm.fmuladd.") || name.starts_with("llvm.fma.") ||
       is_in_list(name, "fma fmaf fmal")) &&
      takes(call, "fff")) {
    return builder.CreateFAdd(builder.CreateFMul(argument(0), argument(1)), argument(2));
  }
  if (is_in_list(name, "modf modff modfl") && takes(call, "fp")) {
    llvm::Value* whole = builder.CreateUnaryIntrinsic(llvm::Intrinsic::trunc, argument(0));
    builder.CreateStore(whole, argument(1));
    return builder.CreateFSub(argument(0), whole);
  }
  if (is_in_list(name, "sincos sincosf sincosl") && takes(call, "fpp")) {
    builder.CreateStore(builder.CreateUnaryIntrinsic(llvm::Intrinsic::sin, argument(0)),
                        argument(1));
    builder.CreateStore(builder.CreateUnaryIntrinsic(llvm::Intrinsic::cos, argument(0)),
                        argument(2));
    return nullptr;
  }
  if (name.starts_with("llvm.expect.")) {
    return argument(0);
  }
  if (name.starts_with("llvm.is.constant.")) {
    return builder.getFalse();
  }
  llvm::Value* plain = model_intrinsic(builder, call, name);
  return plain == nullptr ? std::nullopt : Replacement(plain);
}

Replacement model_sort(Builder& builder, llvm::CallInst& call, llvm::StringRef name) {
  llvm::Value* last = nullptr;
  if (name == "qsort" && takes(call, "piip")) {
    last = builder.CreatePtrAdd(call.getArgOperand(0),
                                product(builder, call.getArgOperand(1), call.getArgOperand(2)));
  } else {
    const unsigned last_at = llvm::StringSwitch<unsigned>(name)
                                 .StartsWith("_ZSt4sortI", 1)
                                 .StartsWith("_ZSt11stable_sortI", 1)
                                 .StartsWith("_ZSt11nth_elementI", 2)
                                 .StartsWith("_ZSt12partial_sortI", 2)
                                 .Default(0);
    if (last_at == 0 || call.arg_size() <= last_at ||
        !call.getArgOperand(0)->getType()->isPointerTy() || name.contains("reverse_iterator")) {
      return std::nullopt;
    }
    last = call.getArgOperand(last_at);
  }
  marker::call(builder, marker::sort, builder.getVoidTy(), {call.getArgOperand(0), last});
  return nullptr;
}

bool has_no_bearing(const llvm::CallInst& call, llvm::StringRef name) {
  if (const auto* intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&call)) {
    return call.getType()->isVoidTy() &&
           (intrinsic->isAssumeLikeIntrinsic() || name.starts_with("llvm.stackrestore"));
  }
  return call.use_empty() && (is_in_list(name, "free printf fprintf puts fputs putchar perror") ||
                              name.starts_with("_Zdl") || name.starts_with("_Zda"));
}

/// A vector of numbers as three pointers into a buffer that never runs out.
class VectorModel {
public:
  VectorModel(Builder& builder, llvm::CallInst& call, llvm::Type* element)
      : builder_(builder), call_(call), element_(element), vector_(call.getArgOperand(0)) {}

  /// `member` is the rest of the mangled name, after the class.
  Replacement replace(llvm::StringRef member) {
    if (member.starts_with("D1") || member.starts_with("D2") || member.starts_with("7reserve") ||
        member.starts_with("13shrink_to_fit")) {
      return nullptr;
    }
    if (member.consume_front("C1") || member.consume_front("C2")) {
      return construct(member);
    }
    if (member.starts_with("aSERKS") && takes(call_, "pp")) {
      assign_range(first_of(argument(1)), last_of(argument(1)));
      return vector_;
    }
    if (member.starts_with("6assignEm") && takes(call_, "pip")) {
      assign_copies(first_of(vector_), value_at(argument(2)));
      return nullptr;
    }
    if (member.starts_with("6resizeEm")) {
      assign_copies(first_of(vector_), takes(call_, "pip") ? value_at(argument(2)) : zero(),
                    last_of(vector_));
      return nullptr;
    }
    if ((member.starts_with("9push_back") || member.starts_with("12emplace_back")) &&
        takes(call_, "pp")) {
      llvm::Value* place = last_of(vector_);
      builder_.CreateStore(value_at(argument(1)), place);
      builder_.CreateStore(builder_.CreateConstGEP1_64(element_, place, 1), field(vector_, 1));
      return place;
    }
    return std::nullopt;
  }

private:
  Replacement construct(llvm::StringRef overload) {
    if (overload == "Ev") {
      llvm::Value* buffer = fresh_buffer(builder_);
      point_at(buffer, buffer);
    } else if (overload.starts_with("Em") && takes(call_, "pip")) {
      assign_copies(fresh_buffer(builder_), zero());
    } else if (overload.starts_with("Em") && takes(call_, "pipp")) {
      assign_copies(fresh_buffer(builder_), value_at(argument(2)));
    } else if (overload.starts_with("ERKS1_") && takes(call_, "pp")) {
      assign_range(first_of(argument(1)), last_of(argument(1)));
    } else if (copies_own_type(overload) && takes(call_, "pppp")) {
      assign_range(argument(1), argument(2));
    } else {
      return std::nullopt;
    }
    return nullptr;
  }

  /// Whether it is the constructor from pointers, or their iterators, to elements like its own.
  [[nodiscard]] bool copies_own_type(llvm::StringRef overload) const {
    overload.consume_front("I");
    overload.consume_front("N9__gnu_cxx17__normal_iteratorI");
    if (!overload.consume_front("P")) {
      return false;
    }
    overload.consume_front("K");
    const llvm::StringRef name = call_.getCalledOperand()->getName();
    return overload.starts_with(name.substr(name.find('I') + 1, 1));
  }

  llvm::Value* argument(unsigned index) { return call_.getArgOperand(index); }
  llvm::Value* zero() { return llvm::Constant::getNullValue(element_); }
  llvm::Value* value_at(llvm::Value* place) { return builder_.CreateLoad(element_, place); }
  llvm::Value* field(llvm::Value* vector, std::uint64_t index) {
    return builder_.CreateConstGEP1_64(builder_.getPtrTy(), vector, index);
  }
  llvm::Value* first_of(llvm::Value* vector) {
    return builder_.CreateLoad(builder_.getPtrTy(), vector);
  }
  llvm::Value* last_of(llvm::Value* vector) { return first_of(field(vector, 1)); }

  void point_at(llvm::Value* first, llvm::Value* last) {
    builder_.CreateStore(first, vector_);
    builder_.CreateStore(last, field(vector_, 1));
    builder_.CreateStore(last, field(vector_, 2));
  }

  /// The first argument is the new size. Elements before `kept_until` stay as they are.
  void assign_copies(llvm::Value* buffer, llvm::Value* value, llvm::Value* kept_until = nullptr) {
    llvm::Value* last = builder_.CreateGEP(element_, buffer, argument(1));
    llvm::Value* first = kept_until != nullptr ? kept_until : buffer;
    marker::call(builder_, marker::fill, builder_.getVoidTy(),
                 {first, distance(builder_, first, last), value});
    point_at(buffer, last);
  }

  void assign_range(llvm::Value* first, llvm::Value* last) {
    llvm::Value* buffer = fresh_buffer(builder_);
    llvm::Value* bytes = distance(builder_, first, last);
    builder_.CreateMemCpy(buffer, {}, first, {}, bytes);
    point_at(buffer, builder_.CreatePtrAdd(buffer, bytes));
  }

  Builder& builder_;
  llvm::CallInst& call_;
  llvm::Type* element_;
  llvm::Value* vector_;
};

/// The type that a letter stands for in a mangled name, if it is a number's.
llvm::Type* mangled_number(Builder& builder, llvm::StringRef letter) {
  return llvm::StringSwitch<llvm::Type*>(letter)
      .Case("d", builder.getDoubleTy())
      .Case("f", builder.getFloatTy())
      .Cases("a", "c", "h", builder.getInt8Ty())
      .Cases("s", "t", builder.getInt16Ty())
      .Cases("i", "j", builder.getInt32Ty())
      .Cases("l", "m", "x", "y", builder.getInt64Ty())
      .Default(nullptr);
}

Replacement model_vector(Builder& builder, llvm::CallInst& call, llvm::StringRef name) {
  if (!name.consume_front("_ZNSt6vectorI") || call.arg_empty()) {
    return std::nullopt;
  }
  if (name.ends_with("D2Ev") || name.ends_with("D1Ev")) {
    return nullptr;
  }
  llvm::Type* element = mangled_number(builder, name.take_front());
  const llvm::StringRef allocator = "SaIdEE";
  if (element == nullptr || !name.drop_front().starts_with("SaI")) {
    return std::nullopt;
  }
  return VectorModel(builder, call, element).replace(name.substr(1 + allocator.size()));
}

} // namespace

bool replace_library_call(llvm::CallInst& call) {
  const llvm::Function* callee = call.getCalledFunction();
  if (callee == nullptr) {
    return false;
  }
  if (has_no_bearing(call, callee->getName())) {
    call.eraseFromParent();
    return true;
  }
  Builder builder(&call);
  for (const auto model : {model_vector, model_memory_function, model_mathematics, model_sort}) {
    if (const Replacement result = model(builder, call, callee->getName())) {
      if (!call.use_empty()) {
        const bool fits = *result != nullptr && (*result)->getType() == call.getType();
        call.replaceAllUsesWith(fits ? *result : llvm::PoisonValue::get(call.getType()));
      }
      call.eraseFromParent();
      return true;
    }
  }
  return false;
}

} // namespace metarel::extractor
