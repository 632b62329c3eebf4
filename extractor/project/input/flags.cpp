#include "extractor/project/input/flags.h"

#include "core/lists.h"
#include "core/text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <string_view>

namespace metarel::extractor {
namespace {

// Each table is a list of words.

/// Options whose next word is their value, whatever it looks like.
constexpr llvm::StringLiteral dropped_with_value =
    "-o -MF -MT -MQ -MJ --output -Xlinker -l -L --param -Xassembler -mllvm -dumpdir -dumpbase "
    "-dumpbase-ext -z -u -e -T -rpath -framework -aux-info -include-pch --serialize-diagnostics "
    "-serialize-diagnostics -dependency-file -dependency-dot -module-dependency-dir -Xanalyzer "
    "-gen-cdb-fragment-path -load -plugin -add-plugin -wrapper -ftrapv-handler";

constexpr llvm::StringLiteral kept_with_value =
    "-D -U -A -x -target -arch -G -meabi -mthread-model -iprefix -iwithprefix -iwithprefixbefore "
    "-iwithsysroot -iframeworkwithsysroot -imultilib -imultiarch -working-directory --config "
    "--define-macro --undefine-macro --language -fmodules-user-build-path";

/// Their values are paths, and may be joined to them. Each comes before any that it starts with.
constexpr llvm::StringLiteral path_flags =
    "-I -isystem-after -isystem -iquote -idirafter -include -imacros -cxx-isystem "
    "-stdlib++-isystem -isysroot -iframework -ivfsoverlay -F -B -resource-dir= -resource-dir "
    "--sysroot= --sysroot --gcc-toolchain= --include-directory-after= --include-directory-after "
    "--include-directory= --include-directory --include= --include --imacros= --imacros";

/// Each passes its next word on as an option.
constexpr llvm::StringLiteral forwarding_flags = "-Xclang -Xpreprocessor -Xarch_host";

constexpr llvm::StringLiteral dropped_exactly =
    "-c -S -E -v -### -p -pg -H -- -pipe -fsyntax-only --analyze --debug";

constexpr llvm::StringLiteral dropped_prefixes =
    // Output, messages, linking and plugins
    "-o -M -W -R -l -L -pedantic -emit- --output -specs --specs -save- --save- --write- -ftime- "
    "-fproc-stat -fsave-optimization -foptimization-record -fopt-info -fdump -fplugin "
    "-fpass-plugin -fdiagnostics -fcolor -fanalyzer -fmodules-ts -fmodule-mapper -fdeps- "
    "-g -fdebug- -ffile-prefix-map -ffile-compilation-dir -fembed-bitcode -fkeep- -mcmodel "
    // Optimisation
    "--optimize --param -flto -fthin -ffat-lto -fwhole-program -fvirtual-function-elimination "
    "-fveclib -ftree- -fno-tree- -floop- -fgraphite "
    // Instrumentation
    "--coverage -coverage -fcoverage -fcondition-coverage -ftest-coverage -fprofile -fcs-profile "
    "-fauto-profile -fmemory-profile -fbranch-probabilities -finstrument -fxray -mfentry "
    "-mrecord-mcount -mnop-mcount -fpatchable-function-entry -fsanitize -fno-sanitize "
    // Hardening
    "-fhardened -fstack- -fsplit-stack -fcf-protection -ftrivial-auto-var-init "
    "-fzero-call-used-regs -mfunction-return -mretpoline -mindirect-branch -mharden-sls -mlvi- "
    "-mspeculative-load-hardening -mstack-protector-guard";

/// They bear on what a whole program does, or on how fast. The analysis drops them too.
constexpr llvm::StringLiteral tuning_prefixes =
    "-O -fno-builtin -fopenmp "
    // Overflow
    "-fwrapv -fno-strict-overflow -ftrapv -fno-strict-float-cast-overflow "
    // Models of floating point
    "-ffast-math -funsafe-math -ffinite-math -fassociative-math -freciprocal-math -fapprox-func "
    "-fno-honor- -fno-signed-zeros -fno-math-errno -frounding-math -ftrapping-math "
    "-fsignaling-nans -ffp- -fdenormal-fp-math -fcx- -fcomplex-arithmetic -mfpmath -mrecip";

/// They only make a standard library check or parallelise its work.
constexpr llvm::StringLiteral dropped_macros =
    "_FORTIFY_SOURCE _GLIBCXX_ASSERTIONS _GLIBCXX_DEBUG _GLIBCXX_DEBUG_PEDANTIC _GLIBCXX_PARALLEL "
    "_GLIBCXX_SANITIZE_VECTOR _LIBCPP_HARDENING_MODE _LIBCPP_ENABLE_ASSERTIONS";

/// The first word of the table with which the flag starts, or nothing.
llvm::StringRef prefix_in_table(llvm::StringRef table, llvm::StringRef flag) {
  for (const llvm::StringRef word : llvm::split(table, ' ')) {
    if (flag.starts_with(word)) {
      return word;
    }
  }
  return {};
}

bool is_tuning_flag(llvm::StringRef flag) {
  return !prefix_in_table(tuning_prefixes, flag).empty();
}

bool is_dropped_flag(llvm::StringRef flag) {
  return is_tuning_flag(flag) || is_in_list(flag, dropped_exactly) ||
         is_in_list(flag, dropped_with_value) || !prefix_in_table(dropped_prefixes, flag).empty();
}

bool takes_value(llvm::StringRef flag) {
  return is_in_list(flag, dropped_with_value) || is_in_list(flag, kept_with_value) ||
         is_in_list(flag, path_flags) || flag.starts_with("-plugin-arg-");
}

/// An option with its value, or an input.
struct Argument {
  /// The first word, after any that forwards it.
  llvm::StringRef name;
  /// Empty unless it is a word of its own.
  llvm::StringRef value;
  std::span<const std::string> words;
};

std::vector<Argument> arguments_in(std::span<const std::string> flags) {
  std::vector<Argument> arguments;
  while (!flags.empty()) {
    const std::size_t step = flags.size() > 1 && is_in_list(flags[0], forwarding_flags) ? 2 : 1;
    const bool has_value = flags.size() >= 2 * step && takes_value(flags[step - 1]);
    const auto words = flags.first(has_value ? 2 * step : step);
    arguments.push_back({words[step - 1], has_value ? words.back() : llvm::StringRef(), words});
    flags = flags.subspan(words.size());
  }
  return arguments;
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
  for (const Argument& argument : arguments_in(flags)) {
    if (argument.name.starts_with("-Wp,")) {
      keep_macros_of(argument.name, kept);
    } else if (!is_dropped_flag(argument.name) && !argument.name.starts_with("-plugin-arg-")) {
      kept.insert(kept.end(), argument.words.begin(), argument.words.end());
    }
  }
  return kept;
}

Flags tuning_flags(const Flags& flags) {
  return without_arguments(
      flags, [](llvm::StringRef name) { return !is_tuning_flag(name) || takes_value(name); });
}

Flags without_arguments(const Flags& flags, llvm::function_ref<bool(llvm::StringRef)> is_unwanted) {
  Flags kept;
  for (const Argument& argument : arguments_in(flags)) {
    if (!is_unwanted(argument.name)) {
      kept.insert(kept.end(), argument.words.begin(), argument.words.end());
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
  for (const Argument& argument : arguments_in(flags)) {
    if (llvm::StringRef name = argument.name; name.consume_front("-x")) {
      name = name.empty() ? argument.value : name;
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
  std::string target;
  std::string narrowed;
  for (const Argument& argument : arguments_in(flags)) {
    if (llvm::StringRef name = argument.name; name.consume_front("--target=")) {
      target = name;
    } else if (name == "-target") {
      target = argument.value;
    } else if (name == "-m32" || name == "-mx32") {
      narrowed = name == "-m32" ? "i386-linux-gnu" : "x86_64-linux-gnux32";
    } else if (name == "-m64") {
      narrowed.clear();
    }
  }
  return target.empty() ? narrowed : target;
}

Flags without_target_flags(const Flags& flags) {
  return without_arguments(flags, [](llvm::StringRef name) {
    return !prefix_in_table("-m -target --target= -arch --sysroot -isysroot -nostd", name).empty();
  });
}

namespace {

Flags lenient_flags(const Flags& user_flags, Language language) {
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
  append(flags, {"-Xclang", "-disable-llvm-passes", "-fno-discard-value-names", "-w",
                 "-Qunused-arguments", "-ferror-limit=3", "-fno-color-diagnostics",
                 "-fno-crash-diagnostics", "-x", language == Language::cpp ? "c++" : "c"});
  return flags;
}

} // namespace

Flags compiler_flags(const Flags& user_flags, Language language) {
  Flags flags = lenient_flags(user_flags, language);
  for (const llvm::StringRef macro : llvm::split(dropped_macros, ' ')) {
    flags.push_back("-U" + macro.str());
  }
  append(flags, {"-O0", "-g", "-fstandalone-debug", "-ffp-contract=off"});
  return flags;
}

Flags program_flags(const Flags& user_flags, const Flags& tuning, Language language) {
  Flags flags = lenient_flags(user_flags, language);
  append(flags, {"-fPIE", "-O2"});
  append(flags, tuning);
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
