#pragma once

#include "extractor/exchange/messages.h"

#include <clang/Parse/Parser.h>

#include <optional>
#include <string>

namespace metarel::extractor {

/// Adds to a translation unit that has been parsed to its end, before its code is finished.
class Extender {
public:
  Extender(clang::Sema& sema, Refusals& refusals);

  /// Does the work and the instantiations that it needs, or returns the first error in them. Clang
  /// cannot take back what went wrong, so the compilation is then lost: the error joins the
  /// refusals, and the next compilation returns it without doing the work.
  std::optional<std::string> attempt(const std::string& key, llvm::function_ref<void()> work);

  /// Parses declarations at file scope, and gives them code.
  void declare(const std::string& text);
  /// Returns the parser at the text's first token. What `declare` would not read may be left over.
  [[nodiscard]] clang::Parser& start_parsing(const std::string& text);

  [[nodiscard]] clang::Sema& sema() const { return sema_; }

private:
  void enter(const std::string& text);

  clang::Sema& sema_;
  clang::Parser& parser_;
  Refusals& refusals_;
};

} // namespace metarel::extractor
