#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace metarel::runner {

/// How tightly an operator binds, the loosest first.
enum class Level : std::uint8_t {
  statement, ///< No part of an expression.
  comma,
  assignment, ///< Also `?:`.
  logical_or,
  logical_and,
  bit_or,
  bit_xor,
  bit_and,
  equality,
  ordering,
  shift,
  sum,
  product,
  prefix, ///< Also a cast.
  postfix,
};

[[nodiscard]] constexpr Level tighter_than(Level level) {
  return static_cast<Level>(static_cast<int>(level) + 1);
}

/// Of a binary operator. For any other text it is `statement`.
[[nodiscard]] Level level_of_operator(std::string_view text);

/// One function's tokens, and where its expressions start and end. Debug info gives only one place
/// in each. Macros are not expanded, so each passes for a name or a call.
class SourceCode {
public:
  /// `?` and its `:` are brackets.
  enum class Role : std::uint8_t { operand, prefix, postfix, binary, open, close, separator };

  struct Token {
    /// Template arguments, with their brackets, are one token.
    std::string_view text;
    std::size_t offset = 0;
    bool is_word = false;
    Role role = Role::separator;
    Level level = Level::statement;
    /// A bracket's other half, and the bracket that the token stands in. Zero for none.
    std::size_t partner = 0;
    std::size_t enclosing = 0;
    /// It starts an operand straight after another, as the name in `double x` does.
    bool is_detached = false;
  };

  /// Indices of tokens.
  struct Span {
    std::size_t first = 0;
    std::size_t last = 0;
  };

  struct Call {
    Span callee;
    /// The last word of the callee.
    std::size_t name = 0;
    /// The bracket before the arguments.
    std::size_t open = 0;
  };

  SourceCode() = default;
  /// Reads `file` from the offset `start` to the end of the statement at `last`. `operations` are
  /// the offsets of the binary operators that were compiled, which tell `a < b` from a template and
  /// `(a) - b` from a cast.
  SourceCode(const std::string& file, std::size_t start, std::size_t last,
             const std::set<std::size_t>& operations);

  /// Each token has a neighbour on both sides, which may be empty.
  [[nodiscard]] const Token& operator[](std::size_t index) const { return tokens_[index]; }
  [[nodiscard]] std::optional<std::size_t> token_at(std::size_t offset) const;
  [[nodiscard]] std::size_t end_of(Span span) const;
  [[nodiscard]] std::string text_of(Span span) const;

  /// The longest expression that starts, or ends, there and has no operator looser than `level`.
  [[nodiscard]] std::optional<Span> starting_at(std::size_t first, Level level) const;
  [[nodiscard]] std::optional<Span> ending_at(std::size_t last, Level level) const;
  /// Of a binary operator: 0 is the left, and 1 the right.
  [[nodiscard]] std::optional<Span> operand_of(std::size_t sign, unsigned side) const;
  /// What the commas within a bracket separate. Empty if one of them cannot be read.
  [[nodiscard]] std::vector<Span> items_in(std::size_t open) const;
  [[nodiscard]] std::optional<Call> call_at(std::size_t first) const;

  /// That of its loosest operator.
  [[nodiscard]] Level level_of(Span span) const;
  /// The loosest expression that can stand in its place without brackets.
  [[nodiscard]] Level level_around(Span span) const;
  /// Whether it is a statement, or such a part of one, whose value nothing uses.
  [[nodiscard]] bool is_discarded(Span span) const;

private:
  void read(const std::string& file, std::size_t start, std::size_t last);
  void join_template_arguments(const std::set<std::size_t>& operations);
  void match_brackets();
  void classify(std::size_t index, const std::set<std::size_t>& operations);
  [[nodiscard]] Level level_of_bracket(std::size_t open,
                                       const std::set<std::size_t>& operations) const;
  [[nodiscard]] bool ends_operand(std::size_t index) const;

  std::string_view file_;
  std::vector<Token> tokens_;
};

} // namespace metarel::runner
