#pragma once

#include "extractor/project/compile/compiler_pool.h"
#include "extractor/project/input/inputs.h"

#include <optional>
#include <string>

namespace metarel::extractor {

/// The IR in a file: its own text or bitcode, or what an object embeds. Nothing for an object
/// without any that was merely found in a folder. Throws `UserError`.
[[nodiscard]] std::optional<std::string> read_ir(const InputFile& input);

/// Has clang check the IR and write it as current bitcode, since malformed IR can crash its reader.
[[nodiscard]] CompilerCall call_to_rewrite(std::string ir);

/// Why that call failed, and what the user can do about it.
[[nodiscard]] std::string explain_ir_error(const std::string& ir, const std::string& diagnostics);

} // namespace metarel::extractor
