#include "facts/unrolling/memory.h"

#include <algorithm>
#include <cmath>

namespace metarel::facts {
namespace {

constexpr std::size_t most_places = 12;
constexpr int deepest_address = 6;
constexpr unsigned unknown_cell = 1;

/// The constant part of an address.
double base_of(const Algebra& algebra, TermId address, int depth = 0) {
  const Term term = algebra[address];
  double base = term.op == Op::constant ? term.number : 0;
  const bool adds = term.op == Op::add || term.op == Op::subtract;
  for (std::size_t side = 0; depth < deepest_address && side < term.arity; ++side) {
    if (adds || (term.op == Op::select && side > 0)) {
      base = std::max(base, base_of(algebra, term[side], depth + 1));
    }
  }
  return base;
}

} // namespace

Bits Heap::add(MemoryObject object) {
  objects.push_back(std::move(object));
  return Bits::known(static_cast<std::uint64_t>(address_of(objects.size() - 1, 0)), pointer_width);
}

Memory::Place Memory::place_of(double address) const {
  const double spacing = heap_->spacing();
  const double object = std::clamp(std::round(address / spacing), 0.0, 0x1p20);
  return {static_cast<std::size_t>(object),
          std::llround(std::clamp(address - (object * spacing), -spacing, spacing))};
}

const Memory::Stores& Memory::stores_in(std::size_t object) const {
  static const Stores none;
  return object < stores_.size() && stores_[object] ? *stores_[object] : none;
}

Memory::Stores& Memory::own_stores_in(std::size_t object) {
  stores_.resize(std::max(stores_.size(), object + 1));
  if (stores_[object].use_count() != 1) {
    heap_->effort += stores_in(object).cells.size();
    stores_[object] = std::make_shared<Stores>(stores_in(object));
  }
  return *stores_[object];
}

Bits Memory::read(Place place, unsigned width) const {
  const Stores& stores = stores_in(place.object);
  const MemoryObject& object =
      heap_->objects[place.object < heap_->objects.size() ? place.object : 0];
  Bits bits;
  while (bits.width() < width) {
    const std::int64_t at = place.offset + (bits.width() / 8);
    unsigned wanted = width - bits.width();
    const auto next = stores.cells.upper_bound(at);
    const auto cell = next == stores.cells.begin() ? stores.cells.end() : std::prev(next);
    Bits piece;
    if (cell != stores.cells.end() && 8 * (at - cell->first) < cell->second.width()) {
      const auto skipped = static_cast<unsigned>(8 * (at - cell->first));
      piece = cell->second.part(skipped, cell->second.width() - skipped);
    } else {
      if (next != stores.cells.end()) {
        wanted = static_cast<unsigned>(std::min<std::int64_t>(wanted, 8 * (next->first - at)));
      }
      piece = stores.cause != undefined_term
                  ? bits_of(heap_->algebra,
                            heap_->algebra.unknown(unknown_cell, stores.cause,
                                                   heap_->algebra.number(static_cast<double>(at))),
                            wanted, Reading::with_sign)
              : object.content ? object.content(at, wanted)
                               : Bits::undefined(wanted);
    }
    bits = std::move(bits).followed_by(piece.width() > wanted ? piece.part(0, wanted) : piece);
  }
  return bits;
}

void Memory::write(Place place, const Bits& value) {
  if (place.object >= heap_->objects.size()) {
    return;
  }
  std::map<std::int64_t, Bits>& cells = own_stores_in(place.object).cells;
  const std::int64_t end = place.offset + (value.width() / 8);
  // A cell that reaches past either end of the value is cut there.
  for (const std::int64_t edge : {place.offset, end}) {
    if (const auto next = cells.lower_bound(edge); next != cells.begin()) {
      auto& [start, cell] = *std::prev(next);
      if (const std::int64_t kept = 8 * (edge - start); kept < cell.width()) {
        const auto cut = static_cast<unsigned>(kept);
        cells.emplace(edge, cell.part(cut, cell.width() - cut));
        cell = cell.part(0, cut);
      }
    }
  }
  cells.emplace_hint(cells.erase(cells.lower_bound(place.offset), cells.lower_bound(end)),
                     place.offset, value);
}

std::vector<Memory::Place> Memory::places_for(TermId address, unsigned width) const {
  const Place base = place_of(base_of(heap_->algebra, address));
  if (base.object >= heap_->objects.size()) {
    return {};
  }
  const auto& cells = stores_in(base.object).cells;
  const std::int64_t step = std::max(width / 8, 1U);
  const std::int64_t end =
      std::max(heap_->objects[base.object].size, cells.empty() ? 0 : cells.rbegin()->first + step);
  const Interval range = heap_->algebra.range(address);
  const double lowest =
      std::clamp(range.low - heap_->address_of(base.object, 0), 0.0, heap_->spacing());
  // Other fields of a struct often lie before an array.
  std::int64_t offset = lowest > 0 ? std::llround(lowest) : std::max<std::int64_t>(base.offset, 0);
  offset = offset + step < end ? offset - ((offset - base.offset) % step) : 0;
  std::vector<Place> places;
  for (; places.size() < most_places &&
         (places.size() < 2 ||
          (offset < end && heap_->address_of(base.object, offset) <= range.high));
       offset += step) {
    places.push_back({base.object, offset});
  }
  return places;
}

Bits Memory::load_at(TermId address, unsigned width, bool is_real, int depth) const {
  Algebra& algebra = heap_->algebra;
  const Term term = algebra[address];
  const auto either = [&](TermId condition, const Bits& first, const Bits& second) {
    const auto choose = [&](TermId yes, TermId no) { return algebra.choose(condition, yes, no); };
    return choose_bits(algebra, choose, first, second, is_real);
  };
  if (term.op == Op::constant) {
    return read(place_of(term.number), width);
  }
  if (term.op == Op::select && depth < deepest_address) {
    const Bits first = load_at(term[1], width, is_real, depth + 1);
    return either(term[0], first, load_at(term[2], width, is_real, depth + 1));
  }
  const std::vector<Place> places = places_for(address, width);
  if (places.empty()) {
    return Bits::undefined(width);
  }
  if (const auto& look_up = heap_->objects[places.front().object].look_up) {
    return look_up(algebra.with(Op::subtract, address, heap_->address_of(places.front().object, 0)),
                   width);
  }
  Bits value = read(places.back(), width);
  for (std::size_t next = places.size() - 1; next > 0; --next) {
    value = either(algebra.with(Op::less, address,
                                heap_->address_of(places[next].object, places[next].offset)),
                   read(places[next - 1], width), value);
  }
  return value;
}

Bits Memory::load(const Bits& address, unsigned width, bool is_real) const {
  return address.pattern()
             ? read(place_of(static_cast<double>(*address.pattern())), width)
             : load_at(number_in(heap_->algebra, address, Reading::with_sign), width, is_real, 0);
}

void Memory::store(const Bits& address, const Bits& value) {
  if (address.pattern()) {
    write(place_of(static_cast<double>(*address.pattern())), value);
    return;
  }
  Algebra& algebra = heap_->algebra;
  const TermId target = number_in(algebra, address, Reading::with_sign);
  for (const Place place : places_for(target, value.width())) {
    const TermId is_hit = algebra.program().make(
        {.op = Op::equal, .number = Formulas::often_equal},
        {target, algebra.number(heap_->address_of(place.object, place.offset))});
    const auto choose = [&](TermId yes, TermId no) { return algebra.choose(is_hit, yes, no); };
    write(place, choose_bits(algebra, choose, value, read(place, value.width())));
  }
}

TermId Memory::digest(const Bits& address) const {
  constexpr unsigned width = 64;
  Algebra& algebra = heap_->algebra;
  TermId digest = zero_term;
  const TermId start = number_in(algebra, address, Reading::with_sign);
  for (const Place place :
       places_for(algebra.make(Op::add, start, algebra.unknown(unknown_cell, zero_term)), width)) {
    const Bits cell = read(place, width);
    for (const Piece& piece : cell.pieces()) {
      digest = algebra[piece.term].is_data ? algebra.make(Op::add, digest, piece.term) : digest;
    }
  }
  return digest;
}

void Memory::forget(const Bits& address, TermId cause) {
  const TermId start = number_in(heap_->algebra, address, Reading::with_sign);
  if (const Place place = place_of(base_of(heap_->algebra, start));
      place.object < heap_->objects.size()) {
    own_stores_in(place.object) = {.cause = cause};
  }
}

void Memory::join(const Memory& other,
                  const std::function<Bits(const Bits&, const Bits&)>& choose) {
  stores_.resize(std::max(stores_.size(), other.stores_.size()));
  for (std::size_t object = 0; object < stores_.size(); ++object) {
    const Stores& theirs = other.stores_in(object);
    if (&theirs == &stores_in(object)) {
      continue;
    }
    std::map<std::int64_t, Bits> joined;
    for (const Stores* side : {&stores_in(object), &theirs}) {
      heap_->effort += side->cells.size();
      for (const auto& [offset, cell] : side->cells) {
        const bool is_own = side != &theirs;
        const Bits counterpart = (is_own ? other : *this).read({object, offset}, cell.width());
        if (cell != counterpart && !joined.contains(offset)) {
          joined[offset] = is_own ? choose(cell, counterpart) : choose(counterpart, cell);
        }
      }
    }
    for (const auto& [offset, cell] : joined) {
      write({object, offset}, cell);
    }
    if (theirs.cause != undefined_term) {
      own_stores_in(object).cause = theirs.cause;
    }
  }
}

} // namespace metarel::facts
