#pragma once

#include <clang/Frontend/CompilerInstance.h>

#include <map>
#include <string>
#include <vector>

namespace clang {
class FunctionDecl;
class MangleContext;
} // namespace clang

namespace metarel::extractor {

/// Whether it is a definition that can have code, and that something outside a function can name.
[[nodiscard]] bool is_analysable(const clang::FunctionDecl& function);

/// Whether it is an `inline` definition of C, which counts on another file for its code.
[[nodiscard]] bool is_c_inline(const clang::FunctionDecl& function);

/// `dot` for `dot_sse2`. Empty unless its name has an instruction set.
[[nodiscard]] std::string simd_stem_of(const clang::FunctionDecl& function);

/// `dot` for `dot_c`, and for `dot` itself.
[[nodiscard]] std::string plain_stem_of(const clang::FunctionDecl& function);

/// The value for `Declared::sizes`.
[[nodiscard]] std::map<std::string, std::string> sizes_in(const clang::FunctionDecl& function);

/// Gives it code, although nothing may call it.
void emit(clang::FunctionDecl& function, clang::CompilerInstance& compiler);

/// A constructor and a destructor have several. The first is the one that whole objects use, and
/// the last has the code.
[[nodiscard]] std::vector<std::string> symbols_of(const clang::FunctionDecl& function,
                                                  clang::MangleContext& mangler);

} // namespace metarel::extractor
