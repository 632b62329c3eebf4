#include "extractor/project/flags.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>
#include <string_view>

namespace metarel::extractor {
namespace {

using namespace std::string_view_literals;

constexpr std::array dropped_with_value{"-o"sv,
                                        "-MF"sv,
                                        "-MT"sv,
                                        "-MQ"sv,
                                        "-MJ"sv,
                                        "--output"sv,
                                        "-Xlinker"sv,
                                        "-l"sv,
                                        "-L"sv,
                                        "--param"sv,
                                        "-Xassembler"sv,
                                        "-mllvm"sv,
                                        "-dumpdir"sv,
                                        "-dumpbase"sv,
                                        "-z"sv,
                                        "-aux-info"sv,
                                        "-include-pch"sv,
                                        "--serialize-diagnostics"sv,
                                        "-dependency-file"sv};

constexpr std::array dropped_exactly{
    "-c"sv,  "-S"sv, "-E"sv, "-v"sv,    "-###"sv,          "-p"sv,
    "-pg"sv, "-H"sv, "--"sv, "-pipe"sv, "-fsyntax-only"sv, "--analyze"sv};

constexpr std::array dropped_prefixes{"-O"sv,
                                      "-g"sv,
                                      "-o"sv,
                                      "-M"sv,
                                      "-W"sv,
                                      "-l"sv,
                                      "-L"sv,
                                      "-pedantic"sv,
                                      "-emit-"sv,
                                      "--output"sv,
                                      "--param"sv,
                                      "-specs"sv,
                                      "--specs"sv,
                                      "-save-"sv,
                                      "--save-"sv,
                                      "--coverage"sv,
                                      "-coverage"sv,
                                      "--write-"sv,
                                      "-flto"sv,
                                      "-fthin"sv,
                                      "-ffat-lto"sv,
                                      "-fwhole-program"sv,
                                      "-fembed-bitcode"sv,
                                      "-fsanitize"sv,
                                      "-fprofile"sv,
                                      "-fcs-profile"sv,
                                      "-fauto-profile"sv,
                                      "-fmemory-profile"sv,
                                      "-fcoverage"sv,
                                      "-ftest-coverage"sv,
                                      "-finstrument"sv,
                                      "-fxray"sv,
                                      "-fstack-"sv,
                                      "-fsplit-stack"sv,
                                      "-fcf-protection"sv,
                                      "-ftrivial-auto-var-init"sv,
                                      "-ftime-"sv,
                                      "-fproc-stat"sv,
                                      "-fsave-optimization"sv,
                                      "-foptimization-record"sv,
                                      "-fdump"sv,
                                      "-fplugin"sv,
                                      "-fpass-plugin"sv,
                                      "-fdiagnostics"sv,
                                      "-fcolor"sv,
                                      "-fdebug-"sv,
                                      "-ffile-prefix-map"sv,
                                      "-ffile-compilation-dir"sv,
                                      "-fopenmp"sv,
                                      "-ffast-math"sv,
                                      "-funsafe-math"sv,
                                      "-ffinite-math"sv,
                                      "-fassociative-math"sv,
                                      "-freciprocal-math"sv,
                                      "-ffp-model"sv,
                                      "-ffp-contract"sv,
                                      "-fmodules-ts"sv,
                                      "-fmodule-mapper"sv,
                                      "-fdeps-"sv};

constexpr std::array path_flags{"-I"sv,       "-isystem"sv, "-iquote"sv,    "-idirafter"sv,
                                "-include"sv, "-imacros"sv, "--sysroot="sv, "--sysroot"sv};

/// Flags whose next word is their value, whatever it looks like.
constexpr std::array kept_with_value{"-D"sv, "-U"sv, "-x"sv, "-target"sv, "-Xpreprocessor"sv};

bool is_dropped_flag(std::string_view flag) {
  return llvm::is_contained(dropped_exactly, flag) ||
         std::ranges::any_of(dropped_prefixes,
                             [&](std::string_view prefix) { return flag.starts_with(prefix); });
}

std::optional<Language> language_of_standard(std::string_view flag) {
  if (!flag.starts_with("-std=") && !flag.starts_with("--std=") && flag != "-ansi") {
    return std::nullopt;
  }
  return flag.find("++") == std::string_view::npos ? Language::c : Language::cpp;
}

/// `-Wp,-DX,-MD,file` hides macros among flags that write files.
void keep_macros_of(llvm::StringRef preprocessor_flags, Flags& kept) {
  for (const llvm::StringRef part : llvm::split(preprocessor_flags, ',')) {
    if (part.size() > 2 &&
        (part.starts_with("-D") || part.starts_with("-U") || part.starts_with("-I"))) {
      kept.push_back(part.str());
    }
  }
}

} // namespace

Flags meaningful_flags(std::span<const std::string> flags) {
  Flags kept;
  for (std::size_t at = 0; at < flags.size(); ++at) {
    const std::string& flag = flags[at];
    const bool has_next = at + 1 < flags.size();
    if (llvm::is_contained(dropped_with_value, flag)) {
      ++at;
    } else if (flag == "-Xclang" && has_next) {
      const std::string& inner = flags[++at];
      if (llvm::is_contained(dropped_with_value, inner)) {
        at += 2;
      } else if (!is_dropped_flag(inner)) {
        kept.insert(kept.end(), {flag, inner});
      }
    } else if (has_next && (llvm::is_contained(kept_with_value, flag) ||
                            llvm::is_contained(path_flags, flag))) {
      kept.insert(kept.end(), {flag, flags[++at]});
    } else if (flag.starts_with("-Wp,")) {
      keep_macros_of(flag, kept);
    } else if (!is_dropped_flag(flag)) {
      kept.push_back(flag);
    }
  }
  return kept;
}

Flags anchored_flags(Flags flags, const std::filesystem::path& directory) {
  for (std::size_t at = 0; at < flags.size(); ++at) {
    const auto* const name = std::ranges::find_if(
        path_flags, [&](std::string_view prefix) { return flags[at].starts_with(prefix); });
    if (name == path_flags.end()) {
      continue;
    }
    const std::size_t start = flags[at] == *name && at + 1 < flags.size() ? 0 : name->size();
    std::string& word = flags[start == 0 ? ++at : at];
    // A file to include may also be found on the search path.
    std::error_code ignored;
    if (const auto path = directory / word.substr(start); std::filesystem::exists(path, ignored)) {
      word = word.substr(0, start) + path.string();
    }
  }
  return flags;
}

std::optional<Language> language_stated_by(const Flags& flags) {
  std::optional<Language> language;
  for (std::size_t at = 0; at < flags.size(); ++at) {
    if (flags[at].starts_with("-x")) {
      const std::string name =
          flags[at] == "-x" && at + 1 < flags.size() ? flags[++at] : flags[at].substr(2);
      if (name == "c" || name.starts_with("c-") || name.starts_with("c++")) {
        language = name.starts_with("c++") ? Language::cpp : Language::c;
      }
    }
  }
  return language;
}

bool states_standard(const Flags& flags, Language language) {
  return std::ranges::any_of(
      flags, [&](const std::string& flag) { return language_of_standard(flag) == language; });
}

Flags compiler_flags(const Flags& user_flags, Language language) {
  // Clang refuses by default some of what gcc accepts, even with -w.
  Flags flags =
      language == Language::cpp
          ? Flags{"-std=gnu++20",
                  "-Wno-register",
                  "-Wno-c++11-narrowing",
                  "-Wno-enum-constexpr-conversion",
                  "-Wno-reserved-user-defined-literal",
                  "-Wno-missing-template-arg-list-after-template-kw"}
          : Flags{"-Wno-implicit-function-declaration", "-Wno-implicit-int", "-Wno-int-conversion",
                  "-Wno-incompatible-function-pointer-types", "-Wno-return-mismatch"};
  // One list of flags may serve files of both languages.
  std::ranges::copy_if(user_flags, std::back_inserter(flags), [&](const std::string& flag) {
    return language_of_standard(flag).value_or(language) == language;
  });
  flags.insert(flags.end(),
               {"-O0", "-g", "-fstandalone-debug", "-Xclang", "-disable-llvm-passes",
                "-fno-discard-value-names", "-ffp-contract=off", "-U_GLIBCXX_DEBUG", "-w",
                "-Qunused-arguments", "-ferror-limit=3", "-fno-color-diagnostics",
                "-fno-crash-diagnostics", "-x", language == Language::cpp ? "c++" : "c"});
  return flags;
}

Flags flags_refused_in(const std::string& diagnostics, const Flags& flags) {
  Flags refused;
  for (const llvm::StringRef line : llvm::split(diagnostics, '\n')) {
    const llvm::StringRef message = line.split("error: ").second;
    if (!message.starts_with("unknown ") && !message.starts_with("unsupported ") &&
        !message.starts_with("invalid ")) {
      continue;
    }
    // The message quotes the flag, or its name and its value apart.
    for (const std::string& flag : flags) {
      const auto [name, value] = llvm::StringRef(flag).split('=');
      const bool quoted = message.contains("'" + flag + "'") ||
                          (!value.empty() && message.contains("'" + value.str() + "'") &&
                           (name.starts_with("-m") || name.starts_with("-f")));
      if (flag.starts_with('-') && quoted) {
        refused.push_back(flag);
      }
    }
  }
  return refused;
}

} // namespace metarel::extractor
