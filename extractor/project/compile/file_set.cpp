#include "extractor/project/compile/file_set.h"

#include "core/lists.h"
#include "core/paths.h"
#include "extractor/project/compile/ir_input.h"
#include "extractor/project/names/listing.h"

#include <utility>

namespace metarel::extractor {

FileSet::FileSet(const ProjectOptions& options, WorkList& work, Outlines& outlines)
    : options_(options), work_(work), outlines_(outlines),
      cache_(options.cache ? &*options.cache : nullptr, work.ownership, options.earlier.replaced),
      pool_(options.jobs, &cache_),
      compiler_(pool_, work.user_flags, work.header_search,
                {.ownership = work.ownership,
                 .instantiates_unasked = options.instantiations.empty(),
                 .objects = options.objects,
                 .writes_calls = options.writes_calls,
                 .replaced = options.earlier.replaced}) {}

void FileSet::add_source(Compilation compilation, bool is_support) {
  const Outline& outline = outlines_.of(compilation.input.real);
  if (compilation.language_is_guess && outline.looks_like_cpp) {
    compilation.language = Language::cpp;
  }
  compilation.as_cpp20 = compilation.as_cpp20 || outline.looks_like_cpp20;
  // Code for a header's functions is cheap in C, but too dear for each of C++'s sources to repeat.
  const bool takes_all =
      compilation.language == Language::c || is_header(compilation.input.kind) || entries_.empty();
  const Emission emission =
      is_support ? Emission::used : (takes_all ? Emission::all : Emission::home);
  compile_again(entries_.emplace_back(Entry{std::move(compilation), is_support}), emission);
}

void FileSet::compile_again(Entry& entry, Emission emission) {
  Compilation compilation = entry.compilation;
  compilation.emission = entry.asked = emission;
  ++started_;
  compiler_.submit(std::move(compilation),
                   [this, &entry](const Compilation& tried, CompilerOutput output) {
                     if (output.succeeded) {
                       accept(entry, tried, std::move(output));
                     } else if (report_breakdown(tried.input, output)) {
                       // So that no note blames the code.
                       entry.asked = entry.compilation.emission;
                       entry.is_support = entry.is_support && entry.compiled;
                     } else if (!entry.compiled) {
                       entry.error = explain_compile_error(output.diagnostics);
                     }
                     report_progress();
                   });
}

void FileSet::add_ir(const InputFile& input) {
  Entry& entry = entries_.emplace_back(Entry{{input}});
  std::optional<std::string> ir;
  try {
    ir = read_ir(input);
  } catch (const UserError& error) {
    entry.error = error.what();
  }
  if (!ir) {
    return;
  }
  entry.content = hash_text(*ir);
  ++started_;
  const auto kept = std::make_shared<std::string>(std::move(*ir));
  pool_.submit([kept] { return call_to_rewrite(*kept); },
               [this, &entry, kept](CompilerOutput output) {
                 if (output.succeeded) {
                   accept(entry, entry.compilation, std::move(output));
                 } else if (output.ending == CompilerEnding::crashed ||
                            !report_breakdown(entry.compilation.input, output)) {
                   // Damaged IR can make the compiler crash.
                   entry.error = explain_ir_error(*kept, output.diagnostics);
                 }
                 report_progress();
               });
}

bool FileSet::report_breakdown(const InputFile& input, const CompilerOutput& output) {
  if (output.ending != CompilerEnding::answered) {
    work_.errors.push_back({input.shown, output.breakdown});
  }
  return output.ending != CompilerEnding::answered;
}

CompiledFile FileSet::index(const Compilation& compilation, CompilerOutput output) const {
  std::optional<CompiledFile> known = cache_.find_indexed(output.identity);
  if (!known) {
    const std::set<std::string>& read = output.report.user_files;
    known = {.input = compilation.input,
             .provenance = {compilation.input.real, {read.begin(), read.end()}},
             .identity = output.identity,
             .bitcode = std::move(output.bitcode),
             .report = std::move(output.report),
             .lacks_additions = !compilation.is_extended && compilation.emission > Emission::home};
    index_file(*known, work_.ownership);
    cache_.keep_indexed(*known);
  }
  CompiledFile file = std::move(*known);
  file.input = compilation.input;
  file.flags = {compilation.as_cpp20 ? "-std=gnu++20" : "-std=gnu++17"};
  append(file.flags, compiler_.flags_of(compilation));
  file.directory = compilation.directory;
  file.language = compilation.language;
  file.tuning = compilation.tuning;
  append(file.tuning, tuning_flags(options_.standing_arguments));
  append(file.tuning, tuning_flags(options_.compiler_arguments));
  for (Definition& definition : file.definitions) {
    Function& function = definition.function;
    const auto named = work_.shown_names.find(definition.file);
    function.location.file =
        named == work_.shown_names.end() ? shown_path_of(definition.file) : named->second;
    if (!compilation.foreign_target.empty() && function.status == Status::ok) {
      function.status = Status::not_run;
      function.obstacle = foreign_target_obstacle(compilation.foreign_target);
    }
  }
  return file;
}

void FileSet::accept(Entry& entry, const Compilation& compilation, CompilerOutput output) {
  try {
    entry.compiled = index(compilation, std::move(output));
    entry.compilation = compilation;
  } catch (const UserError& error) {
    entry.error = error.what();
  }
}

void FileSet::report_progress() {
  ++done_;
  if (options_.on_progress) {
    options_.on_progress(done_, started_);
  }
}

} // namespace metarel::extractor
