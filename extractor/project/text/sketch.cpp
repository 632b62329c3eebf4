#include "extractor/project/text/sketch.h"

#include "extractor/project/paths.h"
#include "extractor/project/text/source_tokens.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

#include <algorithm>
#include <initializer_list>
#include <unordered_set>

namespace metarel::extractor {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return llvm::is_contained(words, word);
}

bool looks_like_macro(std::string_view word) {
  return word.size() > 2 && std::ranges::none_of(word, llvm::isLower);
}

/// Follows declarations outside function bodies, and skips the bodies.
class Sketcher {
public:
  Sketch run(std::string_view text) {
    SourceTokens tokens(text);
    for (SourceToken token = tokens.next(); token.kind != SourceToken::Kind::end;
         token = tokens.next()) {
      if (token.kind == SourceToken::Kind::directive) {
        see_directive(token.text);
        continue;
      }
      if (token.kind == SourceToken::Kind::word) {
        count_word(token.text);
      }
      if (at_.body_depth > 0) {
        see_in_body(token.text);
      } else if (token.kind == SourceToken::Kind::word) {
        see_word(token.text);
      } else if (token.kind == SourceToken::Kind::mark) {
        see_mark(token.text);
      }
      previous_ = token;
    }
    sketch_.has_unused |= std::ranges::any_of(sketch_.droppable, [&](const std::string& name) {
      return name == "operator" || mentions_.lookup(name) == 1;
    });
    return std::move(sketch_);
  }

private:
  struct Enclosure {
    bool is_named = false;
    /// In a class or an unnamed namespace.
    bool drops_functions = false;
    bool is_template = false;
  };
  struct Declaration {
    std::string_view name;
    std::string_view keyword;
    unsigned words = 0;
    unsigned brackets = 0;
    bool name_is_final = false;
    bool is_template = false;
    bool is_static = false;
    bool is_inline = false;
    bool is_extern = false;
    bool may_be_inline = false;
    bool is_initialised = false;
  };
  /// Each branch of an `#if` starts from the same one.
  struct Position {
    std::vector<Enclosure> enclosures{{}};
    Declaration declaration;
    /// The last that had a name: old-style C declares parameters between it and its body.
    Declaration earlier;
    unsigned body_depth = 0;
  };
  static constexpr std::size_t deepest_nesting = 64;

  void see_directive(std::string_view text) {
    SourceTokens tokens(text);
    const std::string_view name = tokens.next().text;
    if (name.starts_with("if")) {
      guards_ += static_cast<unsigned>(name == "ifndef" && branches_.empty() && mentions_.empty());
      if (++open_conditions_ <= deepest_nesting) {
        branches_.push_back(at_);
      }
    } else if (name.starts_with("el") && !branches_.empty()) {
      at_ = branches_.back();
    } else if (name == "endif" && open_conditions_ > 0) {
      if (open_conditions_-- <= deepest_nesting) {
        branches_.pop_back();
      }
    } else if (name == "include") {
      see_include(text);
    } else if (name == "define") {
      has_defined_macro_ = true;
      see_macro(tokens);
    }
  }

  void see_include(llvm::StringRef text) {
    const llvm::StringRef file =
        text.drop_until([](char letter) { return letter == '<' || letter == '"'; })
            .substr(1)
            .take_until([](char letter) { return letter == '>' || letter == '"'; });
    const llvm::StringRef extension = file.rsplit('.').second;
    sketch_.includes.push_back((text.contains('"') ? '"' : '<') + file.str());
    sketch_.configures_includes |= has_defined_macro_;
    sketch_.includes_intrinsics |= file.ends_with("intrin.h");
    sketch_.looks_like_cpp |= !file.empty() && is_one_of(extension, {"", "hpp", "hh", "hxx"});
    sketch_.looks_like_cpp20 |=
        is_one_of(file, {"span", "ranges", "concepts", "numbers", "bit", "compare", "format"});
    sketch_.is_opaque |= !extension.empty() && !extension.starts_with('h');
  }

  void see_macro(SourceTokens& tokens) {
    bool is_static = false;
    bool is_inline = false;
    bool has_body = false;
    for (SourceToken token = tokens.next(); !token.text.empty(); token = tokens.next()) {
      if (token.kind == SourceToken::Kind::directive) {
        tokens = SourceTokens(token.text); // Here it is the operator `#` or `##`.
      }
      is_static |= token.text == "static";
      is_inline |= token.text == "inline";
      has_body |= token.text == "{";
    }
    (has_body ? sketch_.has_bare_inline : sketch_.has_inline_macro) |= is_inline && !is_static;
    sketch_.is_opaque |= has_body && (is_static || is_inline);
  }

  void count_word(std::string_view word) {
    ++mentions_[word];
    sketch_.looks_like_cpp20 |= is_one_of(word, {"concept", "requires", "consteval", "constinit"});
  }

  void see_in_body(std::string_view text) {
    at_.body_depth += static_cast<unsigned>(text == "{");
    if (text == "}" && --at_.body_depth == 0 && at_.declaration.brackets == 0) {
      at_.declaration = at_.earlier = {};
    }
  }

  void see_word(std::string_view word) {
    Declaration& declaration = at_.declaration;
    if (declaration.brackets > 0) {
      return;
    }
    ++declaration.words;
    sketch_.looks_like_cpp |= is_one_of(word, {"namespace", "template", "class", "constexpr"});
    declaration.is_template |= word == "template";
    declaration.is_static |= word == "static";
    declaration.is_extern |= word == "extern";
    declaration.is_inline |= is_one_of(word, {"inline", "__inline", "__inline__"});
    declaration.may_be_inline |= word == "constexpr" ||
                                 llvm::StringRef(word).contains_insensitive("inline") ||
                                 looks_like_macro(word);
    if (is_one_of(word, {"namespace", "struct", "class", "union", "enum"}) &&
        declaration.keyword != "enum") {
      declaration.keyword = word;
    } else if (word == "operator") {
      declaration.name = word;
      declaration.name_is_final = true;
    }
  }

  void see_mark(std::string_view mark) {
    Declaration& declaration = at_.declaration;
    if (mark == "(") {
      open_bracket();
    } else if (mark == ")") {
      declaration.brackets -= static_cast<unsigned>(declaration.brackets > 0);
    } else if (mark == "{") {
      open_brace();
    } else if (mark == "}" || mark == ";") {
      if (mark == "}" && at_.enclosures.size() > 1) {
        at_.enclosures.pop_back();
      }
      if (!declaration.name.empty()) {
        at_.earlier = declaration;
      }
      declaration = {};
    } else if (declaration.brackets == 0) {
      declaration.name_is_final |= !declaration.name.empty() && (mark == ":" || mark == "-");
      declaration.is_initialised |=
          mark == "=" && !declaration.is_template && declaration.name != "operator";
    }
  }

  void open_bracket() {
    Declaration& declaration = at_.declaration;
    if (declaration.brackets++ > 0 || declaration.name_is_final || declaration.is_initialised ||
        previous_.kind != SourceToken::Kind::word ||
        is_one_of(previous_.text, {"__attribute__", "__attribute", "__declspec", "alignas",
                                   "decltype", "noexcept", "requires", "throw"})) {
      return;
    }
    declaration.name = previous_.text;
    sketch_.is_opaque |= looks_like_macro(previous_.text);
  }

  void open_brace() {
    const Declaration& declaration = at_.declaration;
    Enclosure inner = at_.enclosures.back();
    if (declaration.brackets > 0 || declaration.is_initialised ||
        at_.enclosures.size() > deepest_nesting) {
      at_.body_depth = 1;
      return;
    }
    if (declaration.keyword == "namespace") {
      inner.is_named = true;
      inner.drops_functions |= previous_.text == "namespace";
    } else if (declaration.name.empty() && is_one_of(declaration.keyword, {"struct", "class"})) {
      inner = {true, true, inner.is_template || declaration.is_template};
    } else if (!declaration.is_extern || previous_.kind != SourceToken::Kind::literal) {
      add_function(declaration.words == 0 ? at_.earlier : declaration);
      at_.body_depth = 1;
      return;
    }
    at_.enclosures.push_back(inner);
    at_.declaration = {};
  }

  void add_function(const Declaration& declaration) {
    const Enclosure& enclosure = at_.enclosures.back();
    if (declaration.name.empty()) {
      return;
    }
    if (declaration.is_template || enclosure.is_template) {
      if (sketch_.first_template.empty() && !enclosure.drops_functions) {
        sketch_.first_template = declaration.name;
      }
      sketch_.has_templates = true;
      return;
    }
    sketch_.has_bare_inline |=
        declaration.is_inline && !declaration.is_static && !declaration.is_extern;
    const bool is_local = declaration.is_static || enclosure.drops_functions;
    if (is_local || declaration.may_be_inline) {
      sketch_.droppable.emplace_back(declaration.name);
      sketch_.has_unused |= open_conditions_ > guards_;
    }
    if (!is_local) {
      sketch_.exported.emplace_back(declaration.name);
    }
    if (!is_local && (!declaration.is_inline || declaration.is_extern)) {
      sketch_.outlined.emplace_back(declaration.name);
    }
    if (!is_local && !enclosure.is_named) {
      sketch_.global.emplace_back(declaration.name);
    }
  }

  Sketch sketch_;
  Position at_;
  std::vector<Position> branches_;
  std::size_t open_conditions_ = 0;
  std::size_t guards_ = 0;
  bool has_defined_macro_ = false;
  SourceToken previous_;
  llvm::StringMap<unsigned> mentions_;
};

std::vector<std::string> files_included_by(const std::filesystem::path& file, const Sketch& sketch,
                                           const std::vector<std::string>& folders) {
  std::vector<std::string> files;
  for (const std::string& include : sketch.includes) {
    const auto take_from = [&](const std::filesystem::path& folder) {
      std::error_code ignored;
      const std::filesystem::path path = folder / include.substr(1);
      const bool is_there = is_regular_file(path, ignored);
      if (is_there) {
        files.push_back(real_path_of(path));
      }
      return is_there;
    };
    if (!include.starts_with('"') || !take_from(file.parent_path())) {
      std::ignore = std::ranges::any_of(folders, take_from);
    }
  }
  return files;
}

} // namespace

Sketch sketch_source(std::string_view text) {
  Sketch sketch = Sketcher().run(text);
  sketch.content = hash_text(text);
  return sketch;
}

const Sketch& Sketches::of(const std::filesystem::path& file) {
  const auto [entry, is_new] = sketches_.try_emplace(file.string());
  if (is_new) {
    entry->second = sketch_source(source_text_of(file));
  }
  return entry->second;
}

const std::vector<std::string>& Sketches::headers_of(const std::filesystem::path& file,
                                                     const std::vector<std::string>& folders) {
  Inclusions& known = inclusions_[folders];
  const auto [entry, is_new] = known.all.try_emplace(file.string());
  std::unordered_set<std::string_view> seen{entry->first};
  for (std::vector pending(is_new ? 1 : 0, &entry->first); !pending.empty();) {
    const auto [direct, is_unread] = known.direct.try_emplace(*pending.back());
    pending.pop_back();
    if (is_unread) {
      direct->second = files_included_by(direct->first, of(direct->first), folders);
    }
    for (const std::string& header : direct->second) {
      if (seen.insert(header).second) {
        entry->second.push_back(header);
        pending.push_back(&header);
      }
    }
  }
  return entry->second;
}

bool mentions_any(const std::filesystem::path& file, const Names& names) {
  const std::string text = source_text_of(file);
  SourceTokens tokens(text);
  for (SourceToken token = tokens.next(); token.kind != SourceToken::Kind::end;
       token = tokens.next()) {
    if (names.contains(token.text)) {
      return true;
    }
  }
  return false;
}

} // namespace metarel::extractor
