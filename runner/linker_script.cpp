#include "runner/linker_script.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <tuple>

namespace metarel::runner {
namespace {

/// Names and round brackets, without comments, quotes and separators.
std::vector<llvm::StringRef> script_words_in(llvm::StringRef text) {
  std::vector<llvm::StringRef> words;
  while (!(text = text.ltrim(" \t\r\n,;")).empty()) {
    if (text.consume_front("/*")) {
      text = text.split("*/").second;
    } else if (text.starts_with('#')) {
      text = text.split('\n').second;
    } else if (text.consume_front("\"")) {
      std::tie(words.emplace_back(), text) = text.split('"');
    } else {
      const std::size_t size = std::max<std::size_t>(text.find_first_of(" \t\r\n,;()"), 1);
      words.push_back(text.take_front(size));
      text = text.substr(size);
    }
  }
  return words;
}

std::string without_sysroot(llvm::StringRef path) {
  if (!path.consume_front("=")) {
    path.consume_front("$SYSROOT");
  }
  return path.str();
}

} // namespace

LinkerScript parse_linker_script(std::string_view text) {
  LinkerScript script;
  // The commands whose brackets are open, innermost last.
  std::vector<llvm::StringRef> open{""};
  llvm::StringRef previous;
  for (const llvm::StringRef word : script_words_in(text)) {
    if (word == "(") {
      open.push_back(previous);
    } else if (word == ")") {
      open.resize(std::max<std::size_t>(open.size() - 1, 1));
    } else if (open.back() == "SEARCH_DIR") {
      script.folders.emplace_back(without_sysroot(word));
    } else if (previous == "INCLUDE" ||
               (llvm::is_contained({"INPUT", "GROUP", "AS_NEEDED"}, open.back()) &&
                word != "AS_NEEDED")) {
      script.inputs.push_back(without_sysroot(word));
    }
    previous = word;
  }
  return script;
}

} // namespace metarel::runner
