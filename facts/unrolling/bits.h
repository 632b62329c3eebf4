#pragma once

#include "facts/terms/term.h"

#include <llvm/ADT/SmallVector.h>

#include <cstdint>
#include <optional>

namespace metarel::facts {

/// Adjacent bits of one number.
struct Piece {
  enum class Kind : std::uint8_t { known, integer, real };

  Kind kind = Kind::known;
  /// The bits that the number has, and those of them that are meant.
  unsigned whole = 0;
  unsigned from = 0;
  unsigned width = 0;
  TermId term = undefined_term;
  /// For a known piece, which is always whole, and at most 64 bits wide.
  std::uint64_t pattern = 0;

  [[nodiscard]] bool is_known() const { return kind == Kind::known; }
  [[nodiscard]] bool is_whole() const { return width == whole; }
  [[nodiscard]] bool reaches_top() const { return from + width == whole; }
  bool operator==(const Piece&) const = default;
};

/// A register or a stretch of memory, from its lowest bit. A number that is cut up and put together
/// again is whole once more, so unions, vectors and the ABI's packing leave no trace.
class Bits {
public:
  Bits() = default;
  explicit Bits(const Piece& piece) { append(piece); }
  /// Bits beyond the 64th are zero.
  [[nodiscard]] static Bits known(std::uint64_t pattern, unsigned width);
  [[nodiscard]] static Bits undefined(unsigned width) {
    return Bits({Piece::Kind::integer, width, 0, width});
  }

  [[nodiscard]] unsigned width() const { return width_; }
  [[nodiscard]] const llvm::SmallVectorImpl<Piece>& pieces() const { return pieces_; }
  [[nodiscard]] std::optional<std::uint64_t> pattern() const;
  /// Whether it is one number of that kind.
  [[nodiscard]] bool is_one(Piece::Kind kind) const;

  /// What lies beyond its end is undefined.
  [[nodiscard]] Bits part(unsigned from, unsigned width) const;
  [[nodiscard]] Bits with_part(unsigned from, const Bits& part) const;
  void append(const Piece& piece);
  [[nodiscard]] Bits followed_by(const Bits& higher) &&;

  bool operator==(const Bits&) const = default;

private:
  llvm::SmallVector<Piece, 1> pieces_;
  unsigned width_ = 0;
};

} // namespace metarel::facts
