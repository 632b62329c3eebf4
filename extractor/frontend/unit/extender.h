#pragma once

#include <clang/Parse/Parser.h>
#include <llvm/ADT/MapVector.h>

#include <optional>
#include <string>

namespace metarel::extractor {

/// Adds to a translation unit that has been parsed to its end, before its code is finished. While
/// it lives, an error costs only the function that it is in.
class Extender : private clang::DiagnosticConsumer {
public:
  explicit Extender(clang::Sema& sema);
  Extender(const Extender&) = delete;
  Extender& operator=(const Extender&) = delete;
  ~Extender() override;

  /// Does the work and the instantiations that it needs, or returns the first error in them.
  std::optional<std::string> attempt(llvm::function_ref<void()> work);

  /// Parses declarations at file scope. Unless they have an error, those that are `wanted` get
  /// code.
  void declare(const std::string& text, llvm::function_ref<bool(clang::Decl&)> is_wanted = nullptr);
  /// Returns the parser at the text's first token. What `declare` would not read may be left over.
  [[nodiscard]] clang::Parser& start_parsing(const std::string& text);
  /// From now on, no word of a text is a macro.
  void stop_macros();

  /// Must see each instantiated function before the generator of code does. One that has an error
  /// loses its body, so that its callers still compile.
  void screen(clang::FunctionDecl& function);
  /// The functions that do not compile, with the error of each.
  using Errors = llvm::MapVector<const clang::FunctionDecl*, std::string>;
  [[nodiscard]] const Errors& broken() const { return broken_; }

  [[nodiscard]] clang::Sema& sema() const { return sema_; }

private:
  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& diagnostic) override;
  void enter(const std::string& text);

  clang::Sema& sema_;
  clang::Parser& parser_;
  clang::DiagnosticConsumer* usual_consumer_;
  bool owned_consumer_;
  std::optional<std::string> error_;
  Errors broken_;
};

} // namespace metarel::extractor
