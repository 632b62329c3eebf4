#include "facts/unrolling/bits.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>

namespace metarel::facts {
namespace {

constexpr unsigned widest_pattern = 64;

Piece known_piece(std::uint64_t pattern, unsigned width) {
  return {.whole = width,
          .width = width,
          .pattern = pattern & llvm::maskTrailingOnes<std::uint64_t>(width)};
}

} // namespace

Bits Bits::known(std::uint64_t pattern, unsigned width) {
  Bits bits;
  for (unsigned at = 0; at < width; at += widest_pattern) {
    bits.append(known_piece(at == 0 ? pattern : 0, std::min(width - at, widest_pattern)));
  }
  return bits;
}

std::optional<std::uint64_t> Bits::pattern() const {
  return is_one(Piece::Kind::known) ? std::optional(pieces_.front().pattern) : std::nullopt;
}

bool Bits::is_one(Piece::Kind kind) const {
  return pieces_.size() == 1 && pieces_.front().kind == kind && pieces_.front().is_whole();
}

Bits Bits::part(unsigned from, unsigned width) const {
  Bits bits;
  unsigned at = 0;
  for (Piece piece : pieces_) {
    const unsigned start = std::max(at, from);
    const unsigned end = std::min(at + piece.width, from + width);
    const unsigned skipped = start - at;
    at += piece.width;
    if (start < end && piece.is_known()) {
      bits.append(known_piece(piece.pattern >> skipped, end - start));
    } else if (start < end) {
      piece.from += skipped;
      piece.width = end - start;
      bits.append(piece);
    }
  }
  const unsigned missing = width - bits.width_;
  return missing == 0 ? std::move(bits) : std::move(bits).followed_by(undefined(missing));
}

Bits Bits::with_part(unsigned from, const Bits& part) const {
  const unsigned end = std::min(from + part.width_, width_);
  return this->part(0, from).followed_by(part).followed_by(this->part(end, width_ - end));
}

void Bits::append(const Piece& piece) {
  if (piece.width == 0) {
    return;
  }
  width_ += piece.width;
  Piece* const last = pieces_.empty() ? nullptr : &pieces_.back();
  const bool is_alike = last != nullptr && last->kind == piece.kind && last->term == piece.term;
  if (is_alike && piece.is_known() && last->width + piece.width <= widest_pattern) {
    *last = known_piece(last->pattern | (piece.pattern << last->width), last->width + piece.width);
  } else if (is_alike && !piece.is_known() && last->whole == piece.whole &&
             last->from + last->width == piece.from) {
    last->width += piece.width;
  } else {
    pieces_.push_back(piece);
  }
}

Bits Bits::followed_by(const Bits& higher) && {
  for (const Piece& piece : higher.pieces_) {
    append(piece);
  }
  return std::move(*this);
}

} // namespace metarel::facts
