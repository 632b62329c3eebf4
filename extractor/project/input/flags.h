#pragma once

#include "core/function.h"

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringRef.h>

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace metarel::extractor {

using Flags = std::vector<std::string>;

/// The flags that bear on what the code means. Those that optimise, instrument, harden, warn, link,
/// write files or choose a model of arithmetic are dropped.
[[nodiscard]] Flags meaningful_flags(std::span<const std::string> flags);

/// Of those that are dropped, the ones that optimise or choose a model of arithmetic.
[[nodiscard]] Flags tuning_flags(const Flags& flags);

/// Without the options and inputs whose first word is unwanted. An option's value goes with it,
/// and is never asked about.
[[nodiscard]] Flags without_arguments(const Flags& flags,
                                      llvm::function_ref<bool(llvm::StringRef)> is_unwanted);

/// Makes the paths in flags such as `-I` absolute, so that they work from any folder.
[[nodiscard]] Flags anchored_flags(Flags flags, const std::filesystem::path& directory);

/// The language that `-x` states, if it does.
[[nodiscard]] std::optional<Language> language_stated_by(const Flags& flags);
[[nodiscard]] bool states_standard(const Flags& flags, Language language);

/// The triple that `--target` or `-m32` states, or nothing.
[[nodiscard]] std::string target_stated_by(const Flags& flags);
/// Without the flags that choose a processor or its system's headers.
[[nodiscard]] Flags without_target_flags(const Flags& flags);

/// The user's flags, between our defaults and what we insist on: unoptimised IR with full debug
/// info. The input file comes next. A standard that they state wins over an earlier one.
[[nodiscard]] Flags compiler_flags(const Flags& user_flags, Language language);

/// The same for a program that is to run as its build has it: IR that is ready to be optimised.
[[nodiscard]] Flags program_flags(const Flags& user_flags, const Flags& tuning, Language language);

/// Those of the flags that clang's messages say it does not know.
[[nodiscard]] Flags flags_refused_in(const std::string& diagnostics, const Flags& flags);

} // namespace metarel::extractor
