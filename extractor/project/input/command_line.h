#pragma once

#include "extractor/project/input/flags.h"

#include <filesystem>
#include <optional>
#include <string>

namespace metarel::extractor {

/// One run of a compiler.
struct Invocation {
  std::filesystem::path directory;
  /// Without its folder.
  std::string compiler;
  Flags arguments;
};

/// Finds what compiles `source` among the words of a build's step, which a shell would run in
/// `directory`. Nothing if the step does something else with it, such as to copy or scan it.
[[nodiscard]] std::optional<Invocation> invocation_in(const Flags& words,
                                                      std::filesystem::path directory,
                                                      const std::filesystem::path& source);

/// `arm-none-eabi` for `arm-none-eabi-gcc-12`; empty for a compiler for this machine.
[[nodiscard]] std::string cross_target_of(const std::string& compiler);

} // namespace metarel::extractor
