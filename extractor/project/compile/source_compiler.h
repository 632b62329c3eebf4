#pragma once

#include "core/function.h"
#include "extractor/project/compile/compiler_pool.h"
#include "extractor/project/input/flags.h"
#include "extractor/project/input/header_search.h"
#include "extractor/project/input/inputs.h"

#include <filesystem>
#include <functional>
#include <set>
#include <string>

namespace metarel::extractor {

/// One way to compile a source or a header.
struct Compilation {
  InputFile input;
  /// From the compilation database, which runs the compiler in `directory`.
  Flags build_flags;
  std::filesystem::path directory;
  Language language = Language::c;
  /// The build's, which only a whole program is compiled with.
  Flags tuning;
  /// It is tried as C++ if it fails as C.
  bool language_is_guess = false;
  /// Unless a flag states the standard. The other of C++17 and C++20 is tried if this one fails.
  bool as_cpp20 = false;
  Emission emission = Emission::used;
  /// Set where clang lacks the target or its headers, so that it is compiled for this machine.
  std::string foreign_target;
  /// The usual standard headers come first, as for a header that counts on its includer for them.
  bool with_prelude = false;
  /// For headers that the other flags do not lead to.
  Flags found_flags;
  std::vector<InstantiationName> instantiations;
  /// Files whose templates have their instances from an earlier compilation.
  std::set<std::string> settled;
  /// Cleared if what metarel adds to the file makes the compiler crash.
  bool is_extended = true;
};

/// Compiles to bitcode, and tries again where a failure is of our making.
class SourceCompiler {
public:
  /// Gets the way that worked, or the failure that best explains why none did.
  using Handler = std::function<void(Compilation, CompilerOutput)>;

  /// Paths in the flags are absolute. `request` has what all compilations share.
  SourceCompiler(CompilerPool& pool, Flags user_flags, HeaderSearch headers,
                 FrontendRequest request);

  void submit(Compilation compilation, Handler handler);

  /// Keeps calls to a function of this name as calls, although the C library has one too.
  /// Returns whether that changes later compilations.
  bool protect_name(const std::string& name);

  /// The build's and the user's.
  [[nodiscard]] Flags flags_of(const Compilation& compilation) const;

  /// The build's flags that clang does not know.
  [[nodiscard]] const std::set<std::string>& dropped_flags() const { return dropped_flags_; }

private:
  struct Attempt;

  void start(Attempt attempt);
  void conclude(Attempt attempt, CompilerOutput output);
  [[nodiscard]] bool revise(Attempt& attempt, const std::string& diagnostics);
  [[nodiscard]] CompilerCall call_for(const Compilation& compilation) const;

  CompilerPool& pool_;
  Flags user_flags_;
  HeaderSearch headers_;
  FrontendRequest request_;
  std::set<std::string> dropped_flags_;
  std::set<std::string> protected_names_;
};

/// The compiler's first messages, and what the user can do about them.
[[nodiscard]] std::string explain_compile_error(const std::string& diagnostics);

} // namespace metarel::extractor
