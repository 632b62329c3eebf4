#include "extractor/project/compile/source_compiler.h"

#include "core/lists.h"
#include "extractor/project/link/library_names.h"
#include "extractor/project/names/listing.h"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <utility>

namespace metarel::extractor {
namespace {

bool misses_declarations(llvm::StringRef diagnostics) {
  return llvm::any_of(llvm::split(diagnostics, '\n'), [](llvm::StringRef line) {
    return line.contains("error: ") &&
           (line.contains("undeclared identifier") || line.contains("unknown type name") ||
            line.contains("in namespace 'std'"));
  });
}

/// Returns whether the standard headers are yet to be tried, and may help.
bool adds_prelude(Compilation& compilation, llvm::StringRef diagnostics) {
  return is_header(compilation.input.kind) && compilation.input.is_named &&
         misses_declarations(diagnostics) && !std::exchange(compilation.with_prelude, true);
}

Flags prelude_flags(Language language) {
  Flags headers{"stddef.h", "stdint.h", "math.h"};
  append(headers, language == Language::c ? Flags{"stdbool.h"}
                                          : Flags{"algorithm", "limits", "numeric", "vector"});
  Flags flags;
  for (const std::string& header : headers) {
    append(flags, {"-Xclang", "-include", "-Xclang", header});
  }
  return flags;
}

} // namespace

struct SourceCompiler::Attempt {
  Compilation compilation;
  Handler handler;
  /// What to report if no further attempt succeeds.
  std::string diagnostics;
  std::set<std::string> refused_flags;
  bool tried_both_standards = false;
};

SourceCompiler::SourceCompiler(CompilerPool& pool, Flags user_flags, HeaderSearch headers,
                               FrontendRequest request)
    : pool_(pool), user_flags_(std::move(user_flags)), headers_(std::move(headers)),
      request_(std::move(request)) {}

void SourceCompiler::submit(Compilation compilation, Handler handler) {
  start({std::move(compilation), std::move(handler)});
}

bool SourceCompiler::protect_name(const std::string& name) {
  return is_replaceable_library_name(name) && protected_names_.insert(name).second;
}

void SourceCompiler::start(Attempt attempt) {
  auto planner = [this, compilation = attempt.compilation] { return call_for(compilation); };
  pool_.submit(std::move(planner),
               [this, pending = std::move(attempt)](CompilerOutput output) mutable {
                 conclude(std::move(pending), std::move(output));
               });
}

void SourceCompiler::conclude(Attempt attempt, CompilerOutput output) {
  if (output.succeeded &&
      adds_prelude(attempt.compilation,
                   llvm::join(llvm::make_second_range(output.report.missing), "\n"))) {
    start(std::move(attempt));
    return;
  }
  if (!output.succeeded && output.ending != CompilerEnding::interrupted &&
      revise(attempt, output.diagnostics)) {
    start(std::move(attempt));
    return;
  }
  if (!output.succeeded && !attempt.diagnostics.empty()) {
    output.diagnostics = std::move(attempt.diagnostics);
  }
  attempt.handler(std::move(attempt.compilation), std::move(output));
}

bool SourceCompiler::revise(Attempt& attempt, const std::string& diagnostics) {
  Compilation& compilation = attempt.compilation;
  const auto says = [&](const char* words) { return diagnostics.find(words) != std::string::npos; };
  const auto keep_diagnostics = [&] {
    if (attempt.diagnostics.empty()) {
      attempt.diagnostics = diagnostics;
    }
  };

  const std::size_t known = attempt.refused_flags.size();
  for (const std::string& flag : flags_refused_in(diagnostics, compilation.build_flags)) {
    attempt.refused_flags.insert(flag);
    dropped_flags_.insert(flag);
  }
  if (attempt.refused_flags.size() > known) {
    std::erase_if(compilation.build_flags,
                  [&](const std::string& flag) { return attempt.refused_flags.contains(flag); });
    return true;
  }

  if (const Flags found = headers_.flags_for(diagnostics, compilation.input.real);
      !found.empty() && !llvm::is_contained(compilation.found_flags, found.front())) {
    append(compilation.found_flags, found);
    return true;
  }

  const Flags flags = flags_of(compilation);
  if (const std::string target = target_stated_by(flags);
      !is_host_target(target) && (says("file not found") || says("target triple") ||
                                  !flags_refused_in(diagnostics, flags).empty())) {
    compilation.foreign_target = target;
    return true;
  }
  if ((says("cannot compile this") || says("PLEASE submit a bug")) &&
      std::exchange(compilation.is_extended, false)) {
    return true;
  }
  if (compilation.emission != Emission::used &&
      (says("target feature") || says("cannot compile this") || says("PLEASE submit a bug"))) {
    compilation.emission = compilation.emission == Emission::all ? Emission::home : Emission::used;
    return true;
  }
  if (adds_prelude(compilation, diagnostics)) {
    return true;
  }
  if (std::exchange(compilation.language_is_guess, false) && compilation.language == Language::c) {
    keep_diagnostics();
    compilation.language = Language::cpp;
    compilation.with_prelude = false;
    return true;
  }
  if (compilation.language == Language::cpp && !states_standard(flags, Language::cpp) &&
      !says("file not found") && !std::exchange(attempt.tried_both_standards, true)) {
    if (compilation.as_cpp20) {
      keep_diagnostics();
    }
    compilation.as_cpp20 = !compilation.as_cpp20;
    return true;
  }
  return false;
}

Flags SourceCompiler::flags_of(const Compilation& compilation) const {
  Flags flags = compilation.build_flags;
  // A flag for a processor is refused only for some targets, so each file finds that out itself.
  std::erase_if(flags, [&](const std::string& flag) {
    return flag.starts_with("-f") && dropped_flags_.contains(flag);
  });
  append(flags, user_flags_);
  append(flags, compilation.found_flags);
  return compilation.foreign_target.empty() ? flags : without_target_flags(flags);
}

CompilerCall SourceCompiler::call_for(const Compilation& compilation) const {
  Flags stated{compilation.as_cpp20 ? "-std=gnu++20" : "-std=gnu++17"};
  append(stated, flags_of(compilation));
  Flags flags = compiler_flags(stated, compilation.language);
  for (const std::string& name : protected_names_) {
    flags.push_back("-fno-builtin-" + name);
  }

  // `assert` shows this name. One that starts with - or @ would pass for a flag.
  const InputFile& input = compilation.input;
  const bool is_plain = compilation.directory.empty() && input.shown.find_first_of("-@") != 0;
  const std::string file = is_plain ? input.shown : input.real.string();
  if (compilation.with_prelude) {
    append(flags, prelude_flags(compilation.language));
  }
  // The driver refuses a main file that only an earlier revision has.
  if (std::error_code ignored; is_header(input.kind) || (request_.replaced.contains(input.real) &&
                                                         !exists(input.real, ignored))) {
    // Unlike the driver's -include, this never picks up a precompiled header.
    append(flags, {"-Xclang", "-include", "-Xclang", input.real, "-"});
  } else {
    flags.push_back(file);
  }
  FrontendRequest request = request_;
  request.main_file = input.real;
  request.emission = compilation.emission;
  request.instantiations = compilation.instantiations;
  request.settled = compilation.settled;
  request.instantiates_unasked = request.instantiates_unasked && compilation.is_extended;
  request.writes_adapters = compilation.is_extended;
  return {std::move(flags), compilation.directory, "", std::move(request)};
}

std::string explain_compile_error(const std::string& diagnostics) {
  constexpr std::size_t most_lines = 16;
  constexpr std::size_t longest_line = 400;
  std::string shown;
  std::size_t lines = 0;
  for (const llvm::StringRef line : llvm::split(llvm::StringRef(diagnostics).trim(), '\n')) {
    // A long chain of includes must not push the error itself out.
    const bool is_noise = line.starts_with("In file included from <built-in>") ||
                          (line.starts_with("In file included from") && lines >= 3) ||
                          line.ends_with(" generated.") || line.contains("too many errors");
    if (!is_noise && ++lines <= most_lines) {
      shown += line.take_front(longest_line).str() + '\n';
    }
  }
  const bool lacks_header = diagnostics.find("file not found") != std::string::npos;
  return fmt::format("it does not compile:\n{}{}", shown,
                     lacks_header ? "Give the header's folder after `--`, as in `-- -Iinclude`, or "
                                    "use your build's flags with -p BUILD_DIR."
                                  : "Fix the error, or give the flags that the file needs after "
                                    "`--`, or use your build's flags with -p BUILD_DIR.");
}

} // namespace metarel::extractor
