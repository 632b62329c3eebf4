#include "runner/mutate/source_code.h"

#include "core/text.h"
#include "extractor/lexer/source_tokens.h"

#include <algorithm>
#include <array>
#include <utility>

namespace metarel::runner {
namespace {

using Token = SourceCode::Token;

/// The token that closes template arguments which open at `open`, or else `open`.
std::size_t end_of_template_arguments(const std::vector<Token>& tokens, std::size_t open,
                                      const std::set<std::size_t>& operations) {
  int angles = 0;
  int brackets = 0;
  for (std::size_t at = open; at < tokens.size(); ++at) {
    const std::string_view text = tokens[at].text;
    brackets += is_in_list(text, " ( [ ") ? 1 : (is_in_list(text, " ) ] ") ? -1 : 0);
    if (brackets < 0 || is_in_list(text, " ; { } && || ? ") ||
        operations.contains(tokens[at].offset)) {
      break;
    }
    if (brackets == 0 && is_in_list(text, " < > >> ")) {
      angles += text == "<" ? 1 : -static_cast<int>(text.size());
      if (angles <= 0) {
        return angles == 0 ? at : open;
      }
    }
  }
  return open;
}

} // namespace

Level level_of_operator(std::string_view text) {
  constexpr std::array<std::pair<Level, std::string_view>, 13> levels{{
      {Level::comma, " , "},
      {Level::assignment, " = += -= *= /= %= &= |= ^= <<= >>= "},
      {Level::logical_or, " || or "},
      {Level::logical_and, " && and "},
      {Level::bit_or, " | bitor "},
      {Level::bit_xor, " ^ xor "},
      {Level::bit_and, " & bitand "},
      {Level::equality, " == != not_eq "},
      {Level::ordering, " < > <= >= <=> "},
      {Level::shift, " << >> "},
      {Level::sum, " + - "},
      {Level::product, " * / % "},
      {Level::postfix, " . -> .* ->* :: "},
  }};
  const auto* const found =
      std::ranges::find_if(levels, [&](const auto& row) { return is_in_list(text, row.second); });
  return found == levels.end() ? Level::statement : found->first;
}

SourceCode::SourceCode(const std::string& file, std::size_t start, std::size_t last,
                       const std::set<std::size_t>& operations)
    : file_(file), tokens_(1) {
  read(file, start, last);
  join_template_arguments(operations);
  // Two, so that the token after any token's neighbour can be looked at.
  tokens_.resize(tokens_.size() + 2, {.offset = file.size()});
  match_brackets();
  for (std::size_t index = 1; !tokens_[index].text.empty(); ++index) {
    classify(index, operations);
  }
}

void SourceCode::read(const std::string& file, std::size_t start, std::size_t last) {
  using TokenKind = extractor::SourceToken::Kind;
  extractor::SourceTokens reader(file, start);
  int brackets = 0;
  for (auto next = reader.next(); next.kind != TokenKind::end; next = reader.next()) {
    const auto offset = static_cast<std::size_t>(next.text.data() - file_.data());
    const bool is_operand = next.kind == TokenKind::word || next.kind == TokenKind::literal;
    tokens_.push_back({next.kind == TokenKind::directive ? next.text.substr(0, 1) : next.text,
                       offset, next.kind == TokenKind::word,
                       is_operand ? Role::operand : Role::separator});
    brackets += next.text == "(" ? 1 : (next.text == ")" ? -1 : 0);
    if (offset >= last && next.text == ";" && brackets <= 0) {
      return;
    }
  }
}

void SourceCode::join_template_arguments(const std::set<std::size_t>& operations) {
  std::vector<Token> joined;
  for (std::size_t at = 0; at < tokens_.size(); ++at) {
    Token token = tokens_[at];
    if (token.text == "<" && joined.back().is_word) {
      const std::size_t close = end_of_template_arguments(tokens_, at, operations);
      token.text = file_.substr(token.offset, end_of({at, close}) - token.offset);
      token.role = close == at ? token.role : Role::postfix;
      at = close;
    }
    joined.push_back(token);
  }
  tokens_ = std::move(joined);
}

void SourceCode::match_brackets() {
  constexpr std::string_view openers = "([{?";
  constexpr std::string_view closers = ")]}:";
  std::size_t open = 0;
  for (std::size_t index = 1; index < tokens_.size(); ++index) {
    Token& token = tokens_[index];
    // Both branches of an `#if` are read, so a bracket may stay open. A brace closes all those.
    while (token.text == "}" && open != 0 && tokens_[open].text != "{") {
      open = tokens_[open].enclosing;
    }
    const std::size_t kind = token.text.size() == 1 ? closers.find(token.text) : closers.npos;
    if (kind != closers.npos && tokens_[open].text == openers.substr(kind, 1)) {
      token.role = Role::close;
      token.partner = open;
      tokens_[open].role = Role::open;
      tokens_[open].partner = index;
      open = tokens_[open].enclosing;
    }
    token.enclosing = open;
    if (token.text.size() == 1 && openers.find(token.text) != openers.npos) {
      open = index;
    }
  }
}

bool SourceCode::ends_operand(std::size_t index) const {
  const Token& token = tokens_[index];
  return token.role == Role::operand || token.role == Role::postfix ||
         (token.role == Role::close && token.level == Level::postfix);
}

Level SourceCode::level_of_bracket(std::size_t open,
                                   const std::set<std::size_t>& operations) const {
  const Token& token = tokens_[open];
  const Token& before = tokens_[open - 1];
  if (token.text == "?") {
    return Level::assignment;
  }
  if (token.text == "{") {
    std::size_t last = token.partner;
    while (tokens_[last].text == "}") {
      --last;
    }
    const bool starts_statement = before.role == Role::close
                                      ? before.level != Level::prefix && before.text != ":"
                                      : before.level == Level::statement && before.text != "return";
    return starts_statement || tokens_[last].text == ";" ? Level::statement : Level::postfix;
  }
  if (token.text == "[" || ends_operand(open - 1) || before.text == "sizeof") {
    return Level::postfix;
  }
  if (is_in_list(before.text, " if for while switch constexpr catch ")) {
    return Level::statement;
  }
  const Token& after = tokens_[token.partner + 1];
  const bool is_cast =
      is_in_list(after.text, " + - * & ") ? !operations.contains(after.offset)
      : is_in_list(after.text, " ++ -- ")
          ? tokens_[token.partner + 2].is_word
          : is_in_list(after.text, " ! ~ { ") ||
                (after.role == Role::operand && level_of_operator(after.text) == Level::statement);
  // `(T)(x)` passes for a call, which starts and ends where the cast does.
  return is_cast ? Level::prefix : Level::postfix;
}

void SourceCode::classify(std::size_t index, const std::set<std::size_t>& operations) {
  Token& token = tokens_[index];
  const bool follows_operand = ends_operand(index - 1);
  const auto set = [&token](Role role, Level level) {
    token.role = role;
    token.level = level;
  };
  if (token.role == Role::open) {
    token.level = tokens_[token.partner].level = level_of_bracket(index, operations);
  } else if (token.role == Role::close) {
    return;
  } else if (token.role == Role::postfix ||
             (follows_operand && is_in_list(token.text, " ++ -- "))) {
    set(Role::postfix, Level::postfix);
  } else if (follows_operand && level_of_operator(token.text) != Level::statement) {
    set(Role::binary, level_of_operator(token.text));
  } else if (is_in_list(token.text, " + - * & ! ~ ++ -- :: not sizeof new delete ")) {
    set(Role::prefix, token.text == "::" ? Level::postfix : Level::prefix);
  } else if (is_in_list(token.text, " if else for while do switch case return throw try catch "
                                    "constexpr co_return ")) {
    set(Role::separator, Level::statement);
  } else if (token.role == Role::operand) {
    token.level = Level::postfix;
  }
  token.is_detached =
      follows_operand && (token.role == Role::operand || token.role == Role::prefix);
}

std::optional<std::size_t> SourceCode::token_at(std::size_t offset) const {
  if (tokens_.empty()) {
    return std::nullopt;
  }
  const auto found =
      std::ranges::lower_bound(tokens_.begin() + 1, tokens_.end(), offset, {}, &Token::offset);
  return found == tokens_.end() || found->offset != offset || found->text.empty()
             ? std::nullopt
             : std::optional(static_cast<std::size_t>(found - tokens_.begin()));
}

std::size_t SourceCode::end_of(Span span) const {
  return tokens_[span.last].offset + tokens_[span.last].text.size();
}

std::string SourceCode::text_of(Span span) const {
  const std::size_t start = tokens_[span.first].offset;
  return std::string(file_.substr(start, end_of(span) - start));
}

std::optional<SourceCode::Span> SourceCode::starting_at(std::size_t first, Level level) const {
  std::size_t next = first;
  const auto continues = [&](const Token& token) {
    const bool is_lambda_body = next > first && token.role == Role::open && token.text == "{";
    return is_lambda_body || (token.level >= level && token.role != Role::close &&
                              (next == first || !token.is_detached));
  };
  while (continues(tokens_[next])) {
    next = (tokens_[next].role == Role::open ? tokens_[next].partner : next) + 1;
  }
  // Anything else, such as a directive, may hide more of it.
  const Token& after = tokens_[next];
  const bool is_whole =
      after.role == Role::binary || after.role == Role::close || is_in_list(after.text, " ; , ? ");
  return next > first && is_whole && (ends_operand(next - 1) || tokens_[next - 1].text == "}")
             ? std::optional(Span{first, next - 1})
             : std::nullopt;
}

std::optional<SourceCode::Span> SourceCode::ending_at(std::size_t last, Level level) const {
  std::size_t first = last + 1;
  while (tokens_[first - 1].level >= level && tokens_[first - 1].role != Role::open &&
         (first > last || !tokens_[first].is_detached)) {
    first = tokens_[first - 1].role == Role::close ? tokens_[first - 1].partner : first - 1;
  }
  return first <= last && ends_operand(last) ? std::optional(Span{first, last}) : std::nullopt;
}

std::optional<SourceCode::Span> SourceCode::operand_of(std::size_t sign, unsigned side) const {
  const Level level = tokens_[sign].level;
  if (tokens_[sign].role != Role::binary || level == Level::postfix) {
    return std::nullopt;
  }
  // Only assignments group from the right.
  const Level least = (level == Level::assignment) == (side == 0) ? tighter_than(level) : level;
  return side == 0 ? ending_at(sign - 1, least) : starting_at(sign + 1, least);
}

std::vector<SourceCode::Span> SourceCode::items_in(std::size_t open) const {
  std::vector<Span> items;
  for (std::size_t next = open + 1; next < tokens_[open].partner; next = items.back().last + 2) {
    const std::optional<Span> item = starting_at(next, Level::assignment);
    if (!item) {
      return {};
    }
    items.push_back(*item);
  }
  return items;
}

std::optional<SourceCode::Call> SourceCode::call_at(std::size_t first) const {
  // A name in brackets, as in `(std::max)(a, b)`, is safe from macros.
  const bool is_bracketed = tokens_[first].text == "(";
  std::size_t next = is_bracketed ? first + 1 : first;
  std::size_t name = 0;
  for (; tokens_[next].level == Level::postfix && tokens_[next].partner == 0; ++next) {
    name = tokens_[next].is_word ? next : name;
  }
  next += is_bracketed && next == tokens_[first].partner ? 1U : 0U;
  const bool is_call = name != 0 && tokens_[next].role == Role::open &&
                       is_in_list(tokens_[next].text, " ( { ") &&
                       (!is_bracketed || next > tokens_[first].partner);
  return is_call ? std::optional(Call{{first, next - 1}, name, next}) : std::nullopt;
}

Level SourceCode::level_of(Span span) const {
  Level loosest = Level::postfix;
  for (std::size_t at = span.first; at <= span.last; at = std::max(at, tokens_[at].partner) + 1) {
    loosest = std::min(loosest, tokens_[at].level);
  }
  return loosest;
}

Level SourceCode::level_around(Span span) const {
  const Token& before = tokens_[span.first - 1];
  const Token& after = tokens_[span.last + 1];
  // Within a bracket, a comma may separate arguments.
  Level level = is_discarded(span) ? Level::comma : Level::assignment;
  if (before.role == Role::binary && before.level > Level::assignment) {
    level = std::min(tighter_than(before.level), Level::postfix);
  } else if (before.role == Role::prefix ||
             (before.role == Role::close && before.level >= Level::prefix && before.text == ")" &&
              !tokens_[span.first].is_detached)) {
    level = Level::prefix;
  }
  if (after.role != Role::close && after.level > Level::comma) {
    level = std::max({level, after.level, tighter_than(Level::assignment)});
  }
  return level;
}

bool SourceCode::is_discarded(Span span) const {
  const Token& before = tokens_[span.first - 1];
  const Token& after = tokens_[span.last + 1];
  const std::size_t open = tokens_[span.first].enclosing;
  if (open != 0 && tokens_[open - 1].text == "for") {
    // Only the part between its two semicolons is used.
    return is_in_list(before.text, " ( ; , ") && is_in_list(after.text, " ; , ) ") &&
           !(before.text == ";" && after.text == ";");
  }
  const bool starts = before.text == "," || tokens_[span.first].is_detached ||
                      (before.level == Level::statement && before.text != "return");
  const bool is_in_block = open == 0 || tokens_[open].text == "{";
  return is_in_block && starts && is_in_list(after.text, " ; , ") &&
         (before.text != "," || tokens_[open].level == Level::statement);
}

} // namespace metarel::runner
