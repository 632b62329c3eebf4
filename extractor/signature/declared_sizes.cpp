#include "extractor/signature/declared_sizes.h"

#include "core/source_text.h"
#include "extractor/lexer/source_tokens.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Function.h>

#include <deque>
#include <filesystem>
#include <memory>
#include <tuple>

namespace metarel::extractor::signature {
namespace {

using Words = llvm::SmallVector<llvm::StringRef, 32>;

/// Without qualifiers, and up to the first `{`.
Words words_of(llvm::StringRef text) {
  Words words;
  const std::string copy = text.str();
  SourceTokens tokens(copy);
  for (SourceToken token = tokens.next(); token.kind != SourceToken::Kind::end && token.text != "{";
       token = tokens.next()) {
    if (!llvm::is_contained({"const", "static", "restrict", "__restrict", "__restrict__"},
                            token.text)) {
      words.emplace_back(text.data() + (token.text.data() - copy.data()), token.text.size());
    }
  }
  return words;
}

/// The word between the brackets that `words` starts with.
llvm::StringRef bracketed(llvm::ArrayRef<llvm::StringRef> words) {
  return words.size() >= 3 && words[0] == "[" && words[2] == "]" ? words[1] : "";
}

class IndexedText {
public:
  explicit IndexedText(const std::filesystem::path& file) : text_(source_text_of(file)) {
    for (std::size_t end = text_.find('\n'); end != std::string::npos;
         end = text_.find('\n', end + 1)) {
      line_starts_.push_back(end + 1);
    }
  }

  [[nodiscard]] llvm::StringRef text() const { return text_; }
  [[nodiscard]] llvm::StringRef lines(unsigned first, unsigned last) const {
    const auto start_of = [this](std::size_t index) {
      return index < line_starts_.size() ? line_starts_[index] : text_.size();
    };
    return text().slice(start_of(std::max(first, 1U) - 1), start_of(last));
  }

private:
  std::string text_;
  std::vector<std::size_t> line_starts_{0};
};

/// The latest large file is kept while it does not change. Reading it for each of its functions
/// would take time that grows with the square of its size.
std::shared_ptr<const IndexedText> indexed_text_of(const std::filesystem::path& file) {
  constexpr std::uintmax_t large = 1U << 16U;
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error || size < large) {
    return std::make_shared<const IndexedText>(file);
  }
  auto identity = std::tuple(file, size, std::filesystem::last_write_time(file, error));
  thread_local std::pair<decltype(identity), std::shared_ptr<const IndexedText>> latest;
  if (latest.first != identity) {
    latest = {std::move(identity), std::make_shared<const IndexedText>(file)};
  }
  return latest.second;
}

/// A source file, and the files near it that it includes. Those are read only when they are needed.
class NearbySources {
public:
  explicit NearbySources(const std::filesystem::path& file) : pending_{file} { read_next(); }

  [[nodiscard]] const IndexedText& own_text() const { return *texts_.front(); }

  /// The value of an integer, or of a name that is defined as one. Otherwise zero.
  unsigned count_of(llvm::StringRef word) {
    unsigned count = 0;
    if (!word.empty() && !llvm::isDigit(word[0])) {
      const Words rest = definition_of(word, {"define", "const", "enum"});
      const auto value = llvm::ArrayRef(rest).drop_while(
          [](llvm::StringRef mark) { return mark == "=" || mark == "("; });
      const bool is_alone =
          value.size() == 1 || (value.size() > 1 && llvm::StringRef(";,})").contains(value[1]));
      word = is_alone ? value[0] : "";
    }
    return word.rtrim("uUlL").getAsInteger(0, count) ? 0 : count;
  }

  /// The first size of a name for an array type.
  llvm::StringRef size_of_alias(llvm::StringRef name) {
    const Words rest = definition_of(name, {"typedef", "using"});
    const bool is_using = !rest.empty() && rest[0] == "=";
    return bracketed(llvm::ArrayRef(rest).drop_while(
        [&](llvm::StringRef word) { return is_using && word != "["; }));
  }

private:
  /// What follows the name on the first line that has one of the keywords before it.
  Words definition_of(llvm::StringRef name, std::initializer_list<llvm::StringRef> keywords) {
    const auto is_in_word = [](char letter) { return llvm::isAlnum(letter) || letter == '_'; };
    for (std::size_t file = 0; file < texts_.size() || read_next(); ++file) {
      const llvm::StringRef text = texts_[file]->text();
      // A definition comes before the uses, so only comments can be in the way.
      constexpr int most_mentions = 16;
      std::size_t at = 0;
      for (int seen = 0; seen < most_mentions && (at = text.find(name, at + 1)) != text.npos;
           ++seen) {
        const llvm::StringRef before = text.slice(text.rfind('\n', at) + 1, at);
        const llvm::StringRef after = text.substr(at + name.size()).split('\n').first;
        if (!is_in_word(text[at - 1]) && (after.empty() || !is_in_word(after[0])) &&
            before.count('(') == before.count(')') && !before.contains('[') &&
            llvm::any_of(keywords, [&](llvm::StringRef word) { return before.contains(word); })) {
          return words_of(after);
        }
      }
    }
    return {};
  }

  bool read_next() {
    constexpr std::size_t most_files = 8;
    if (pending_.empty() || texts_.size() == most_files) {
      return false;
    }
    const std::filesystem::path file = std::move(pending_.front());
    pending_.pop_front();
    constexpr std::size_t head = 8192;
    auto place = pending_.begin();
    llvm::StringRef rest = texts_.emplace_back(indexed_text_of(file))->text().substr(0, head);
    while (!(rest = rest.split("#include \"").second).empty()) {
      place = pending_.insert(place, file.parent_path() / rest.split('"').first.str()) + 1;
    }
    return true;
  }

  std::deque<std::shared_ptr<const IndexedText>> texts_;
  std::deque<std::filesystem::path> pending_;
};

bool may_be_array(const Parameter& parameter) {
  return parameter.type.is(SourceType::Kind::pointer) && !parameter.type.is_reference() &&
         parameter.type.element().block();
}

} // namespace

void read_declared_sizes(const llvm::Function& function, std::vector<Parameter>& parameters) {
  const llvm::DISubprogram& source = *function.getSubprogram();
  if (llvm::none_of(parameters, may_be_array)) {
    return;
  }
  NearbySources sources(std::filesystem::path(source.getDirectory().str()) /
                        source.getFilename().str());
  const Words all = words_of(sources.own_text().lines(source.getLine(), source.getScopeLine()));
  const auto head = llvm::ArrayRef(all).drop_while(
      [&](llvm::StringRef word) { return word != source.getName().split('<').first; });
  for (Parameter& parameter : llvm::make_filter_range(parameters, may_be_array)) {
    // The last mention, as an old-style definition names its parameters twice.
    const auto* const after = llvm::find(llvm::reverse(head), parameter.name).base();
    if (after - head.begin() < 2 || after == head.end()) {
      continue;
    }
    const llvm::StringRef type = *(after - 2);
    const llvm::StringRef size = *after == "[" || !llvm::isAlpha(type[0])
                                     ? bracketed({after, head.end()})
                                     : sources.size_of_alias(type);
    if (llvm::any_of(parameters, [&](const Parameter& other) { return other.name == size; })) {
      parameter.declared_length = size;
    } else {
      parameter.declared_count = sources.count_of(size);
    }
  }
}

} // namespace metarel::extractor::signature
