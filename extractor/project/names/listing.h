#pragma once

#include "core/function.h"

#include <filesystem>
#include <string>

namespace llvm {
class DIFile;
class Function;
} // namespace llvm

namespace metarel::extractor {

/// Metadata on a function that is in a bitcode file only because another one calls it.
inline constexpr const char* support_mark = "metarel.support";
/// Metadata on a function that was listed when its bitcode file was written, and so is again.
inline constexpr const char* listed_mark = "metarel.listed";

/// False for lambdas, thunks, initialisers, implicit members and whatever else the compiler makes.
[[nodiscard]] bool is_written_by_user(const llvm::Function& function);

/// Whether it is an instantiation of a template, or a member of one.
[[nodiscard]] bool is_instantiation(const llvm::Function& function);

/// Whether code for that triple can run on this machine.
[[nodiscard]] bool is_host_target(const std::string& triple);
[[nodiscard]] Obstacle foreign_target_obstacle(const std::string& triple);

/// Its names, lines, language and linkage, and an obstacle if it has no debug info or is for
/// another machine. The location's file and the comment are left empty.
[[nodiscard]] Function describe_function(const llvm::Function& function);

/// The types of a C++ function's parameters, which tell its overloads apart.
[[nodiscard]] std::string parameters_of_symbol(const std::string& symbol);

/// The name without scope, template arguments or parameters: `mean` for any `stats::mean<T>`.
[[nodiscard]] std::string bare_name_of_symbol(const std::string& symbol);

[[nodiscard]] std::filesystem::path path_of(const llvm::DIFile& file);

} // namespace metarel::extractor
