#include "extractor/project/input/outline.h"

#include "core/source_text.h"
#include "core/text.h"
#include "extractor/lexer/source_tokens.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <utility>

namespace metarel::extractor {
namespace {

/// Takes a name before a bracket for a function's, if a brace follows before the next semicolon.
class Outliner {
public:
  Outline run(const std::string& text) {
    using enum SourceToken::Kind;
    SourceTokens tokens(text);
    for (SourceToken token = tokens.next(); token.kind != end; token = tokens.next()) {
      if (token.kind == directive) {
        see_directive(token.text);
        continue;
      }
      if (skipped_depth_ > 0) {
        if (is_in_macro_ && token.kind == word) {
          head_.pieces.emplace_back(token.text);
        }
        skipped_depth_ += static_cast<int>(token.text == "{" || token.text == "(") -
                          static_cast<int>(token.text == "}" || token.text == ")");
      } else if (token.kind == word) {
        see_word(token.text);
      } else {
        see_mark(token.text);
      }
      previous_ = token;
    }
    // The branches of an `#if` may each open a bracket, which hides the rest.
    outline_.is_opaque |= skipped_depth_ > 0;
    outline_.content = hash_text(text);
    return std::move(outline_);
  }

private:
  /// The start of a declaration, with what it has from those around it.
  struct Head {
    bool is_template = false;
    bool is_local = false;
    bool is_scoped = false;
    bool is_namespace = false;
    std::vector<std::string_view> names;
    std::vector<std::string> pieces;
  };

  void see_directive(llvm::StringRef text) {
    if (text.drop_front().ltrim().starts_with("define")) {
      has_defined_macro_ = true;
      outline_.is_opaque |=
          text.contains('{') && (text.contains("static") || text.contains("inline"));
    } else if (const std::string name = name_included_by(text); !name.empty()) {
      const llvm::StringRef extension = llvm::StringRef(name).rsplit('.').second;
      outline_.includes.push_back(name);
      outline_.configures_includes |= has_defined_macro_;
      outline_.looks_like_cpp |= extension.empty() || is_in_list(extension, "hpp hh hxx");
      outline_.looks_like_cpp20 |=
          is_in_list(name, "<span <ranges <concepts <numbers <bit <compare <format");
      outline_.is_opaque |= !extension.empty() && !extension.starts_with('h');
    }
  }

  void see_word(std::string_view word) {
    outline_.looks_like_cpp |= is_in_list(word, "namespace template class constexpr");
    outline_.looks_like_cpp20 |= is_in_list(word, "concept requires consteval constinit");
    head_.is_template |= word == "template";
    head_.is_local |= is_in_list(word, "static inline __inline __inline__ constexpr");
    head_.is_namespace |= word == "namespace";
    if (word == "operator") {
      head_.names.push_back(word);
    }
  }

  void see_mark(std::string_view mark) {
    is_in_macro_ = false;
    if (mark == "(") {
      skipped_depth_ = 1;
      if (const std::string_view name = previous_.text; previous_.kind == SourceToken::Kind::word) {
        head_.names.push_back(name);
        is_in_macro_ = name.size() > 2 && llvm::none_of(name, llvm::isLower);
        outline_.is_opaque |= is_in_macro_;
      }
    } else if (mark == "::") {
      head_.is_scoped = true;
    } else if (mark == "{") {
      open_brace();
    } else if (mark == "}" || mark == ";") {
      if (mark == "}" && scopes_.size() > 1) {
        scopes_.pop_back();
      }
      if (Head ended = std::exchange(head_, scopes_.back()); !ended.names.empty()) {
        earlier_ = std::move(ended);
      }
    }
  }

  void open_brace() {
    const Head head = previous_.text == ";" ? earlier_ : head_;
    if (head.names.empty() || head.is_namespace) {
      // What is neither a namespace nor `extern "C"` is a class, whose functions are inline.
      const bool is_linkage = previous_.kind == SourceToken::Kind::literal;
      const Head& outer = scopes_.back();
      scopes_.push_back({head.is_template, outer.is_local || !(is_linkage || head.is_namespace),
                         outer.is_scoped || !is_linkage});
    } else {
      skipped_depth_ = 1;
      add_functions(head);
    }
    head_ = scopes_.back();
  }

  void add_functions(const Head& head) {
    if (head.is_template) {
      outline_.has_templates = true;
      return;
    }
    if (!head.is_local && !head.pieces.empty()) {
      outline_.pasted.push_back(head.pieces);
    }
    for (const std::string_view name : head.names) {
      (head.is_local ? outline_.local : outline_.exported).emplace_back(name);
      if (!head.is_local && !head.is_scoped) {
        outline_.global.emplace_back(name);
      }
    }
  }

  Outline outline_;
  std::vector<Head> scopes_{{}};
  Head head_;
  /// The last that had a name: old-style C declares parameters between it and its body.
  Head earlier_;
  /// Within parameters or a body.
  int skipped_depth_ = 0;
  /// Those brackets follow a name in capitals.
  bool is_in_macro_ = false;
  bool has_defined_macro_ = false;
  SourceToken previous_;
};

} // namespace

Outline outline_of(const std::string& text) { return Outliner().run(text); }

const Outline& Outlines::of(const std::filesystem::path& file) {
  const auto [entry, is_new] = outlines_.try_emplace(file.string());
  if (is_new) {
    entry->second = outline_of(text_of(file));
  }
  return entry->second;
}

std::string name_included_by(std::string_view directive) {
  llvm::StringRef text = llvm::StringRef(directive).drop_front().ltrim();
  if (!text.consume_front("include")) {
    return {};
  }
  text = text.substr(text.find_first_of("<\""));
  return text.substr(0, text.find_first_of(">\"", 1)).str();
}

std::string Outlines::text_of(const std::filesystem::path& file) const {
  const auto found = replaced_.find(file);
  return found == replaced_.end() ? source_text_of(file) : found->second.value_or("");
}

bool Outlines::mentions_any(const std::filesystem::path& file, const Names& names) const {
  const std::string text = text_of(file);
  SourceTokens tokens(text);
  SourceToken token = tokens.next();
  while (token.kind != SourceToken::Kind::end && !names.contains(token.text)) {
    token = tokens.next();
  }
  return token.kind != SourceToken::Kind::end;
}

} // namespace metarel::extractor
