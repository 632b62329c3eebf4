#include "extractor/project/input/flags.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <string_view>

namespace metarel::extractor {
namespace {

// Each table is a list of words.
constexpr llvm::StringLiteral dropped_with_value =
    "-o -MF -MT -MQ -MJ --output -Xlinker -l -L --param -Xassembler -mllvm -dumpdir -dumpbase "
    "-z -aux-info -include-pch --serialize-diagnostics -dependency-file";

constexpr llvm::StringLiteral dropped_exactly =
    "-c -S -E -v -### -p -pg -H -- -pipe -fsyntax-only --analyze";

constexpr llvm::StringLiteral dropped_prefixes =
    "-O -g -o -M -W -l -L -pedantic -emit- --output --param -specs --specs -save- --save- "
    "--coverage -coverage --write- -flto -fthin -ffat-lto -fwhole-program -fembed-bitcode "
    "-fsanitize -fprofile -fcs-profile -fauto-profile -fmemory-profile -fcoverage "
    "-ftest-coverage -finstrument -fxray -fstack- -fsplit-stack -fcf-protection "
    "-ftrivial-auto-var-init -ftime- -fproc-stat -fsave-optimization -foptimization-record "
    "-fdump -fplugin -fpass-plugin -fdiagnostics -fcolor -fdebug- -ffile-prefix-map "
    "-ffile-compilation-dir -fopenmp -ffast-math -funsafe-math -ffinite-math -fassociative-math "
    "-freciprocal-math -ffp-model -ffp-contract -fmodules-ts -fmodule-mapper -fdeps- "
    "-mfpmath";

constexpr llvm::StringLiteral path_flags =
    "-I -isystem -iquote -idirafter -include -imacros --sysroot= --sysroot";

/// Flags whose next word is their value, whatever it looks like.
constexpr llvm::StringLiteral kept_with_value = "-D -U -x -target -Xpreprocessor";

bool is_in_table(llvm::StringRef table, llvm::StringRef flag) {
  return llvm::any_of(llvm::split(table, ' '), [&](llvm::StringRef word) { return word == flag; });
}

/// The first word of the table with which the flag starts, or nothing.
llvm::StringRef prefix_in_table(llvm::StringRef table, llvm::StringRef flag) {
  for (const llvm::StringRef word : llvm::split(table, ' ')) {
    if (flag.starts_with(word)) {
      return word;
    }
  }
  return {};
}

bool is_dropped_flag(llvm::StringRef flag) {
  return is_in_table(dropped_exactly, flag) || !prefix_in_table(dropped_prefixes, flag).empty();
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
    if (is_in_table(dropped_with_value, flag)) {
      ++at;
    } else if (flag == "-Xclang" && has_next) {
      const std::string& inner = flags[++at];
      if (is_in_table(dropped_with_value, inner)) {
        at += 2;
      } else if (!is_dropped_flag(inner)) {
        kept.insert(kept.end(), {flag, inner});
      }
    } else if (has_next && (is_in_table(kept_with_value, flag) || is_in_table(path_flags, flag))) {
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
    const llvm::StringRef name = prefix_in_table(path_flags, flags[at]);
    if (name.empty()) {
      continue;
    }
    const std::size_t start = flags[at] == name && at + 1 < flags.size() ? 0 : name.size();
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

std::string target_stated_by(const Flags& flags) {
  constexpr std::string_view joined = "--target=";
  std::string target;
  for (std::size_t at = 0; at < flags.size(); ++at) {
    if (flags[at].starts_with(joined)) {
      target = flags[at].substr(joined.size());
    } else if (flags[at] == "-target" && at + 1 < flags.size()) {
      target = flags[++at];
    } else if (flags[at] == "-m32" && target.empty()) {
      target = "i386-linux-gnu";
    }
  }
  return target;
}

Flags without_target_flags(const Flags& flags) {
  Flags kept;
  for (std::size_t at = 0; at < flags.size(); ++at) {
    const std::string& flag = flags[at];
    if (flag == "-target" || flag == "--sysroot") {
      ++at;
    } else if (!flag.starts_with("-m") && !flag.starts_with("--target=") &&
               !flag.starts_with("--sysroot=") && !flag.starts_with("-nostd")) {
      kept.push_back(flag);
    }
  }
  return kept;
}

Flags compiler_flags(const Flags& user_flags, Language language) {
  // Clang refuses by default some of what gcc accepts, even with -w.
  Flags flags =
      language == Language::cpp
          ? Flags{"-Wno-register", "-Wno-c++11-narrowing", "-Wno-enum-constexpr-conversion",
                  "-Wno-reserved-user-defined-literal",
                  "-Wno-missing-template-arg-list-after-template-kw"}
          : Flags{"-Wno-implicit-function-declaration", "-Wno-implicit-int", "-Wno-int-conversion",
                  "-Wno-incompatible-function-pointer-types", "-Wno-return-mismatch"};
  // One list of flags may serve files of both languages.
  std::ranges::copy_if(user_flags, std::back_inserter(flags), [&](const std::string& flag) {
    return language_of_standard(flag).value_or(language) == language;
  });
  flags.insert(flags.end(), {"-O0", "-g", "-fstandalone-debug", "-Xclang", "-disable-llvm-passes",
                             "-fno-discard-value-names", "-ffp-contract=off", "-U_GLIBCXX_DEBUG",
                             "-U_FORTIFY_SOURCE", "-w", "-Qunused-arguments", "-ferror-limit=3",
                             "-fno-color-diagnostics", "-fno-crash-diagnostics", "-x",
                             language == Language::cpp ? "c++" : "c"});
  return flags;
}

Flags flags_refused_in(const std::string& diagnostics, const Flags& flags) {
  Flags refused;
  for (const llvm::StringRef line : llvm::split(diagnostics, '\n')) {
    const llvm::StringRef message = line.split("error: ").second;
    // What follows a flag that clang does not know passes for an input.
    if (llvm::StringRef word = message; word.consume_front("no such file or directory: '") &&
                                        word.consume_back("'") && llvm::is_contained(flags, word)) {
      refused.push_back(word.str());
    }
    if (!message.starts_with("unknown ") && !message.starts_with("unsupported ") &&
        !message.starts_with("invalid ")) {
      continue;
    }
    // The message quotes the flag, or its name and its value apart.
    for (const std::string& flag : flags) {
      const auto [name, value] = llvm::StringRef(flag).split('=');
      const bool quoted = message.contains("'" + flag + "'") ||
                          (!value.empty() && message.contains("'" + value.str() + "'") &&
                           (name.starts_with("-m") || name.starts_with("-f"))) ||
                          (flag.starts_with("-m") && message.contains("'" + name.str() + "='"));
      if (flag.starts_with('-') && quoted) {
        refused.push_back(flag);
      }
    }
  }
  return refused;
}

} // namespace metarel::extractor
