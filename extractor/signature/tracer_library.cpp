// What library functions do to their arguments: those of C, whose code is not there, and those of
// C++ whose code is long or hides a container's size.
#include "extractor/signature/tracer.h"

#include "core/text.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IntrinsicInst.h>

namespace metarel::extractor::signature {
namespace {

/// Whether it is the `double`, `float` or `long double` form of one of these.
bool is_form_of(llvm::StringRef name, std::string_view names) {
  return is_in_list(name, names) ||
         ((name.ends_with("f") || name.ends_with("l")) && is_in_list(name.drop_back(), names));
}

bool is_in_std(const llvm::Function& function) {
  const llvm::StringRef symbol = function.getName();
  return symbol.starts_with("_ZSt") || symbol.starts_with("_ZNSt") || symbol.starts_with("_ZNKSt");
}

} // namespace

std::optional<Tracer::ValueId> Tracer::call_c_library(const llvm::CallBase& site,
                                                      Arguments arguments) {
  llvm::StringRef name = site.getCalledFunction()->getName();
  if (name.consume_front("llvm.")) {
    name = name.split('.').first;
  }
  const auto at = [&](std::size_t index) -> const Polynomial& { return values_[arguments[index]]; };
  const std::size_t count = arguments.size();
  if (count >= 3 && is_in_list(name, "memcpy memmove")) {
    copy(at(0), at(1), at(2));
  } else if (count >= 3 && name == "memset") {
    copy(at(0), 0, at(2));
  } else if (count == 3 && is_in_list(name, "memcmp bcmp")) {
    sweep(Access::Kind::read, at(0), at(2));
    sweep(Access::Kind::read, at(1), at(2));
    return keep(fresh(Symbol::Kind::opaque));
  } else if (count >= 4 && is_in_list(name, "qsort qsort_r")) {
    copy(at(0), at(0), at(1) * at(2));
  } else if (count == 5 && name == "bsearch") {
    sweep(Access::Kind::read, at(1), at(2) * at(3));
    for (const Target& target : targets_of(at(1))) {
      trace_.regions[target.region].is_searched = true;
    }
    return keep(fresh(Symbol::Kind::opaque));
  } else if (count >= 2 && is_in_list(name, "calloc reallocarray")) {
    return keep(allocate(Region::Kind::storage, at(count - 2) * at(count - 1)));
  } else if (count > 0 && is_in_list(name, "malloc realloc aligned_alloc _Znwm _Znam")) {
    return keep(allocate(Region::Kind::storage, at(name.starts_with("_") ? 0 : count - 1)));
  } else if (count == 2 && name == "umul") {
    return keep(
        fresh(Symbol::Kind::aggregate, {at(0) * at(1), 0})); // `new T[n]` does not overflow.
  } else if (count == 2 && (is_in_list(name, "smax umax maxnum") || is_form_of(name, "fmax"))) {
    return extreme(true, arguments[0], arguments[1]);
  } else if (count == 2 && (is_in_list(name, "smin umin minnum") || is_form_of(name, "fmin"))) {
    return extreme(false, arguments[0], arguments[1]);
  } else if ((count == 3 && name == "fmuladd") ||
             (count == 1 && is_form_of(name, "floor ceil round trunc rint"))) {
    result_of(site, arguments);
    return calculate_floating(site);
  } else if (count == 1 && is_form_of(name, "lround lrint llround")) {
    result_of(site, arguments);
    return keep(round_to_integer(site.getArgOperand(0)));
  } else if (is_form_of(name, "modf frexp remquo sincos") ||
             is_in_list(name, "lgamma_r lgammaf_r")) {
    const ValueId result = result_of(site, arguments);
    for (const auto& [argument, value] : llvm::zip(site.args(), arguments)) {
      if (argument->getType()->isPointerTy()) {
        store(values_[value], untracked, llvm::Type::getInt8Ty(site.getContext()));
      }
    }
    return result;
  } else if (!is_in_list(name, "expect free prefetch assume _ZdlPv _ZdaPv")) {
    return std::nullopt;
  }
  return count == 0 ? untracked : arguments[0];
}

std::optional<Tracer::ValueId> Tracer::call_cpp_library(const llvm::CallBase& site,
                                                        Arguments arguments) {
  const llvm::DISubprogram* source = site.getCalledFunction()->getSubprogram();
  if (source == nullptr || arguments.empty() || !is_in_std(*site.getCalledFunction())) {
    return std::nullopt;
  }
  const llvm::StringRef name = source->getName().split('<').first;
  const auto* owner = llvm::dyn_cast_or_null<llvm::DICompositeType>(source->getScope());
  if (owner == nullptr) {
    return call_algorithm(site, name, arguments);
  }
  if (const SourceType type(owner); type.is(SourceType::Kind::vector)) {
    const auto item = static_cast<double>(std::max<std::size_t>(type.element().size(), 1));
    const auto read = read_vector(name, item, arguments);
    return read ? read : change_vector(site, name, item, arguments);
  }
  if (is_in_list(owner->getName().split('<').first,
                 "map multimap set multiset unordered_map unordered_set deque list queue stack "
                 "priority_queue basic_string vector")) {
    return call_unseen(site, arguments, Access::Kind::read);
  }
  return std::nullopt;
}

std::optional<Tracer::ValueId> Tracer::call_algorithm(const llvm::CallBase& site,
                                                      llvm::StringRef name, Arguments arguments) {
  if (arguments.size() < 2 || !site.getArgOperand(0)->getType()->isPointerTy() ||
      !site.getArgOperand(1)->getType()->isPointerTy()) {
    return std::nullopt;
  }

  const bool has_middle = is_in_list(name, "nth_element partial_sort rotate inplace_merge");
  const bool searches = is_in_list(name, "lower_bound upper_bound binary_search equal_range");
  const bool reorders =
      has_middle || is_in_list(name, "sort stable_sort partition stable_partition make_heap "
                                     "sort_heap push_heap pop_heap shuffle");
  if ((!searches && !reorders) || (has_middle && arguments.size() < 3)) {
    return std::nullopt;
  }
  Polynomial first = values_[arguments[0]];
  Polynomial last = values_[arguments[has_middle ? 2 : 1]];
  auto targets = targets_of(first);
  // An iterator that is passed by address has to be followed, unless it merely runs backwards.
  if (!targets.empty() && trace_.regions[targets[0].region].kind == Region::Kind::variable) {
    if (has_middle || !site.getCalledFunction()->getName().contains("ISt16reverse_iterator")) {
      return std::nullopt;
    }
    first = values_[load(std::exchange(last, values_[load(first, pointer_type_)]), pointer_type_)];
    targets = targets_of(first);
  }
  const Polynomial bytes = last - first;
  note_meeting(bytes, true);
  sweep(Access::Kind::read, first, bytes);
  if (has_middle) {
    sweep(Access::Kind::read, name == "nth_element" ? values_[arguments[1]] : first,
          name == "nth_element" ? 1 : values_[arguments[1]] - first);
  }
  if (reorders) {
    sweep(Access::Kind::write, first, bytes);
  }
  for (const Target& target : targets) {
    trace_.regions[target.region].is_searched |= searches;
  }
  const Polynomial somewhere = Polynomial::of(trace_.add({.operands = {bytes}, .moves = true}));
  return keep(site.getType()->isPointerTy() ? first + somewhere : somewhere);
}

// A vector is modelled as a span is laid out: the address of its items, and then their count.
std::optional<Tracer::ValueId> Tracer::read_vector(llvm::StringRef method, double item,
                                                   Arguments arguments) {
  const Polynomial& self = values_[arguments[0]];
  const auto items = [&] { return values_[load(self, pointer_type_)]; };
  const auto size = [&] { return values_[load(self + Trace::size_offset, size_type_)]; };
  if (is_in_list(method, "size capacity")) {
    return keep(size());
  }
  if (method == "empty") {
    return keep(1 - truth(Symbol::Kind::nonzero, size()));
  }
  if (is_in_list(method, "data begin cbegin front")) {
    return keep(items());
  }
  if (is_in_list(method, "end cend back")) {
    const Polynomial begin = items();
    return keep(begin + (size() - (method == "back" ? 1 : 0)) * item);
  }
  if (is_in_list(method, "operator[] at") && arguments.size() == 2) {
    note_computed(values_[arguments[1]]);
    return keep(items() + values_[arguments[1]] * item);
  }
  return is_in_list(method, "~vector reserve shrink_to_fit") ? std::optional(untracked)
                                                             : std::nullopt;
}

/// The size that a constructor, an assignment or `resize` gives. It reads what they copy.
Polynomial Tracer::size_from(const llvm::CallBase& site, double item, Arguments arguments) {
  const auto types = site.getCalledFunction()->getSubprogram()->getType()->getTypeArray();
  if (arguments.size() < 2 || types.size() < 3) {
    return 0;
  }
  const SourceType first(types[2]);
  const Polynomial& given = values_[arguments[1]];
  if (first.is(SourceType::Kind::number)) {
    note_computed(given);
    return given;
  }
  if (first.is_reference()) {
    if (!first.element().is(SourceType::Kind::vector)) {
      return 0;
    }
    const Polynomial& size = values_[load(given + Trace::size_offset, size_type_)];
    sweep(Access::Kind::read, values_[load(given, pointer_type_)], size * item);
    return size;
  }
  if (arguments.size() > 2 && site.getArgOperand(2)->getType()->isIntegerTy()) {
    return values_[arguments[2]]; // An initializer list.
  }
  if (arguments.size() > 2 && first.is(SourceType::Kind::pointer)) {
    const Polynomial bytes = values_[arguments[2]] - given;
    note_meeting(bytes, true);
    sweep(Access::Kind::read, given, bytes);
    return bytes * (1 / static_cast<double>(std::max<std::size_t>(first.element().size(), 1)));
  }
  call_unseen(site, arguments, Access::Kind::read);
  return fresh(Symbol::Kind::opaque);
}

std::optional<Tracer::ValueId> Tracer::change_vector(const llvm::CallBase& site,
                                                     llvm::StringRef method, double item,
                                                     Arguments arguments) {
  const Polynomial& self = values_[arguments[0]];
  const Polynomial size_address = self + Trace::size_offset;
  if (method == "vector") {
    const Polynomial size = size_from(site, item, arguments);
    store(self, keep(allocate(Region::Kind::storage, size * item)), pointer_type_);
    store(size_address, keep(size), size_type_);
    return untracked;
  }
  const bool replaces = is_in_list(method, "operator= assign resize clear");
  const bool appends = is_in_list(method, "push_back emplace_back");
  if (!replaces && !appends && !is_in_list(method, "pop_back insert emplace erase swap")) {
    return std::nullopt;
  }
  const Polynomial& items = values_[load(self, pointer_type_)];
  const Polynomial& before = values_[load(size_address, size_type_)];
  Polynomial after = before + (appends ? 1 : -1);
  if (replaces) {
    after = size_from(site, item, arguments);
  } else if (appends && arguments.size() > 1) {
    sweep(Access::Kind::read, values_[arguments[1]], 1);
  } else if (method == "insert" && arguments.size() == 4 &&
             site.getArgOperand(2)->getType()->isPointerTy()) {
    const Polynomial bytes = values_[arguments[3]] - values_[arguments[2]];
    note_meeting(bytes, true);
    sweep(Access::Kind::read, values_[arguments[2]], bytes);
    after = before + bytes * (1 / item);
  } else if (method != "pop_back") {
    after = fresh(Symbol::Kind::opaque, {before});
  }
  if (is_in_list(method, "pop_back erase") || (replaces && after.mentions(before.as_symbol()))) {
    sweep(Access::Kind::read, items, before * item);
  }
  for (const Target& target : targets_of(items)) {
    Region& region = trace_.regions[target.region];
    region.is_resized = true;
    if (!replaces || region.bytes == 0) {
      region.bytes = replaces ? std::optional(after * item) : std::nullopt;
    }
  }
  sweep(Access::Kind::write, items, fresh(Symbol::Kind::opaque));
  store(size_address, keep(after), size_type_);
  return method == "operator=" ? arguments[0] : keep(items + fresh(Symbol::Kind::opaque));
}

} // namespace metarel::extractor::signature
