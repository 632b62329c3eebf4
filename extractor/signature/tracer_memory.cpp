#include "extractor/signature/tracer.h"

#include <llvm/IR/DataLayout.h>

#include <algorithm>
#include <cmath>

namespace metarel::extractor::signature {
namespace {

/// Constant offsets beyond this are not followed.
constexpr double largest_offset = 1 << 24;

std::optional<NumberType> floating_number_in(const llvm::Type& type) {
  const llvm::Type* scalar = type.getScalarType();
  if (scalar->isFloatTy() || scalar->isDoubleTy()) {
    return scalar->isFloatTy() ? NumberType::float32 : NumberType::float64;
  }
  return scalar->isX86_FP80Ty() ? std::optional(NumberType::long_double) : std::nullopt;
}

} // namespace

Polynomial Tracer::allocate(Region::Kind kind, std::optional<Polynomial> bytes) {
  const RegionId region = trace_.add(kind);
  trace_.regions[region].bytes = std::move(bytes);
  return Polynomial::of(trace_.regions[region].address);
}

llvm::SmallVector<Tracer::Target, 1> Tracer::targets_of(const Polynomial& address,
                                                        int depth) const {
  constexpr int deepest_choice = 3;
  constexpr std::size_t most_targets = 8;
  for (const Polynomial::Term& term : address.terms()) {
    const Symbol& symbol = trace_.symbols[term.factors[0]];
    if (symbol.kind == Symbol::Kind::address && term.coefficient == 1 && term.factors[1] == 0) {
      return {{symbol.place.region, address - Polynomial::of(term.factors[0])}};
    }
  }
  llvm::SmallVector<Target, 1> targets;
  for (const SymbolId id : address.symbols()) {
    if (trace_.is(id, Symbol::Kind::choice) && depth < deepest_choice && targets.empty() &&
        address.coefficient(id) == 1) {
      for (const Polynomial& alternative :
           llvm::ArrayRef(trace_.symbols[id].operands).take_front(most_targets)) {
        targets.append(targets_of(address.with(id, alternative), depth + 1));
      }
    }
  }
  for (Target& target : targets) {
    target.is_uncertain = true;
  }
  return targets;
}

// A pointer to a local scalar or struct cannot walk, whatever counters a loop has given it.
std::optional<Place> Tracer::place_of(const Target& target) const {
  const bool is_fixed =
      target.offset.is_constant() ||
      (trace_.regions[target.region].kind == Region::Kind::variable &&
       llvm::all_of(target.offset.symbols(), [&](SymbolId symbol) {
         return trace_.is(symbol, Symbol::Kind::counter) && target.offset.coefficient(symbol) == 1;
       }));
  if (!is_fixed || std::abs(target.offset.constant()) > largest_offset) {
    return std::nullopt;
  }
  return Place{target.region, static_cast<std::int64_t>(target.offset.constant())};
}

const Tracer::Cell* Tracer::find_cell(Place place) const {
  const auto at = std::ranges::lower_bound(state_.cells, place, {}, &Cell::place);
  return at != state_.cells.end() && at->place == place ? &*at : nullptr;
}

void Tracer::set_cell(Place place, ValueId value) {
  const auto at = std::ranges::lower_bound(state_.cells, place, {}, &Cell::place);
  if (at != state_.cells.end() && at->place == place) {
    at->value = value;
  } else {
    state_.cells.insert(at, {place, value});
  }
}

void Tracer::forget(RegionId region) {
  std::erase_if(state_.cells, [&](const Cell& cell) { return cell.place.region == region; });
}

void Tracer::record(Access::Kind kind, const Target& target, llvm::Type* type, ValueId value) {
  const Region& region = trace_.regions[target.region];
  // An index into a copy of a parameter has the parameter's limits.
  if (region.kind == Region::Kind::variable && !place_of(target)) {
    const auto made =
        llvm::find_if(copies_, [&](const Copy& copy) { return copy.to == Place{target.region}; });
    if (made != copies_.end()) {
      record(Access::Kind::read,
             {made->from.region, target.offset + static_cast<double>(made->from.offset), true},
             type);
    }
  }
  if (region.is_callers() ||
      (region.kind == Region::Kind::storage && !target.offset.is_constant())) {
    trace_.accesses.push_back(
        {kind, target.region, target.offset, layout_.getTypeAllocSize(type).getKnownMinValue(),
         state_.guard, floating_number_in(*type),
         is_floating(value) ? std::nullopt : std::optional(values_[value]), target.is_uncertain});
  }
}

void Tracer::sweep(Access::Kind kind, const Polynomial& address, const Polynomial& bytes) {
  const bool is_fixed = bytes.is_constant() && std::abs(bytes.constant()) < largest_offset;
  if (is_fixed && bytes.constant() <= 0) {
    return;
  }
  for (const Target& target : targets_of(address)) {
    if (trace_.regions[target.region].kind == Region::Kind::variable) {
      continue;
    }
    const Polynomial walked =
        is_fixed ? 0 : Polynomial::of(trace_.add({Symbol::Kind::trip, {bytes}, {}, {}, 0, true}));
    trace_.accesses.push_back({kind, target.region, target.offset + walked,
                               is_fixed ? static_cast<std::size_t>(bytes.constant()) : 1,
                               state_.guard});
    if (kind != Access::Kind::read && !is_fixed) {
      forget(target.region);
    }
  }
}

Tracer::ValueId Tracer::load(const Polynomial& address, llvm::Type* type) {
  if (auto* record = llvm::dyn_cast<llvm::StructType>(type)) {
    std::vector<Polynomial> members;
    for (const auto& [member, offset] :
         llvm::zip(record->elements(), layout_.getStructLayout(record)->getMemberOffsets())) {
      members.push_back(
          values_[load(address + static_cast<double>(offset.getKnownMinValue()), member)]);
    }
    return keep(fresh(Symbol::Kind::aggregate, std::move(members)));
  }
  llvm::SmallVector<Alternative, 1> found;
  for (const Target& target : targets_of(address)) {
    record(Access::Kind::read, target, type);
    found.push_back({load_from(target, type), state_.guard});
  }
  if (found.empty()) {
    return type->isIntOrPtrTy() ? keep(fresh(Symbol::Kind::opaque)) : untracked;
  }
  return merge(found);
}

Tracer::ValueId Tracer::load_from(const Target& target, llvm::Type* type) {
  const std::optional<Place> place = place_of(target);
  if (const Cell* cell = place ? find_cell(*place) : nullptr) {
    if (is_floating(cell->value) != type->isIntOrPtrTy()) {
      return cell->value;
    }
    note_computed(values_[cell->value]); // Its bits are read as another type.
  } else if (trace_.regions[target.region].is_callers()) {
    if (type->isPointerTy()) {
      const double offset = std::clamp(target.offset.constant(), -largest_offset, largest_offset);
      const RegionId pointee =
          trace_.pointee_at({target.region, static_cast<std::int64_t>(offset)});
      return keep(Polynomial::of(trace_.regions[pointee].address));
    }
    if (place && (type->isIntegerTy() || type->isFloatingPointTy())) {
      const SymbolId input = trace_.input_at(*place);
      trace_.symbols[input].is_floating = type->isFloatingPointTy();
      return keep(Polynomial::of(input));
    }
  } else if (place) {
    for (const Copy& made : llvm::reverse(copies_)) {
      const std::int64_t within = place->offset - made.to.offset;
      if (made.to.region == place->region && within >= 0 && within < made.size) {
        const Target source{made.from.region, static_cast<double>(made.from.offset + within)};
        record(Access::Kind::read, source, type);
        return load_from(source, type);
      }
    }
  }
  return type->isIntOrPtrTy()
             ? keep(Polynomial::of(trace_.add(
                   {.kind = Symbol::Kind::element, .place = {target.region}, .moves = true})))
             : untracked;
}

void Tracer::store(const Polynomial& address, ValueId value, llvm::Type* type) {
  const Symbol& whole = trace_.symbols[values_[value].as_symbol()];
  if (auto* record = llvm::dyn_cast<llvm::StructType>(type);
      record != nullptr && whole.kind == Symbol::Kind::aggregate) {
    for (const auto& [member, offset, part] :
         llvm::zip(record->elements(), layout_.getStructLayout(record)->getMemberOffsets(),
                   whole.operands)) {
      store(address + static_cast<double>(offset.getKnownMinValue()), keep(part), member);
    }
    return;
  }
  const auto targets = targets_of(address);
  for (const Target& target : targets) {
    record(Access::Kind::write, target, type, value);
    const Region::Kind kind = trace_.regions[target.region].kind;
    const std::optional<Place> place = place_of(target);
    if (kind != Region::Kind::variable && !is_floating(value)) {
      note_computed(values_[value]);
    }
    if (!place || targets.size() > 1) {
      forget(target.region);
    } else if (const auto piece = pieces_.find(value);
               piece != pieces_.end() && kind == Region::Kind::variable) {
      const auto size = layout_.getTypeAllocSize(type).getKnownMinValue();
      copies_.push_back({*place, piece->second, static_cast<std::int64_t>(size)});
    } else if (kind != Region::Kind::storage || !is_floating(value)) {
      set_cell(*place, value);
    }
  }
}

void Tracer::copy(const Polynomial& to, const Polynomial& from, const Polynomial& bytes) {
  sweep(Access::Kind::read, from, bytes);
  sweep(Access::Kind::write, to, bytes);
  const auto only_place = [&](const Polynomial& address) {
    const auto targets = targets_of(address);
    return targets.size() == 1 ? place_of(targets[0]) : std::nullopt;
  };
  const std::optional<Place> target = only_place(to);
  const std::optional<Place> source = only_place(from);
  if (!target || !bytes.is_constant() || std::abs(bytes.constant()) > largest_offset) {
    return;
  }
  const auto size = static_cast<std::int64_t>(bytes.constant());
  const auto lies_in = [&](Place place, Place start) {
    return place.region == start.region && place.offset >= start.offset &&
           place.offset < start.offset + size;
  };
  const std::vector<Cell> before = state_.cells;
  std::erase_if(state_.cells, [&](const Cell& cell) { return lies_in(cell.place, *target); });
  if (!source) {
    return;
  }
  for (const Cell& cell : before) {
    if (lies_in(cell.place, *source)) {
      set_cell({target->region, target->offset + cell.place.offset - source->offset}, cell.value);
    }
  }
  if (trace_.regions[source->region].is_callers()) {
    copies_.push_back({*target, *source, size});
  }
  for (std::size_t index = 0, count = copies_.size(); index < count; ++index) {
    const Copy made = copies_[index];
    const std::int64_t begin = std::max(made.to.offset, source->offset);
    const std::int64_t end = std::min(made.to.offset + made.size, source->offset + size);
    if (made.to.region == source->region && begin < end && copies_.size() < steps_ + 64) {
      copies_.push_back({{target->region, target->offset + begin - source->offset},
                         {made.from.region, made.from.offset + begin - made.to.offset},
                         end - begin});
    }
  }
}

} // namespace metarel::extractor::signature
