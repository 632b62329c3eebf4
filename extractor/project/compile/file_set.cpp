#include "extractor/project/compile/file_set.h"

#include "extractor/project/input/ir_input.h"
#include "extractor/project/listing.h"
#include "extractor/project/paths.h"

#include <utility>

namespace metarel::extractor {

FileSet::FileSet(const ProjectOptions& options, WorkList& work, Sketches& sketches)
    : options_(options), work_(work), sketches_(sketches), pool_(options.jobs),
      compiler_(pool_, work.user_flags, work.header_search) {}

void FileSet::add_source(Compilation compilation, bool is_support) {
  choose_how_to_compile(compilation, sketches_);
  const Emission emission =
      is_support && compilation.emission == Emission::all ? Emission::used : compilation.emission;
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

CompiledFile FileSet::index(const Compilation& compilation, CompilerOutput output,
                            const FunctionChooser& chooser) const {
  CompiledFile file{.input = compilation.input,
                    .provenance = {compilation.input.real},
                    .bitcode = std::move(output.bitcode),
                    .is_provider = !chooser};
  if (compilation.input.kind != FileKind::ir) {
    file.provenance.user_files.insert(compilation.input.real);
    for (const std::string& read : output.user_files) {
      file.provenance.user_files.insert(real_path_of(compilation.directory / read));
    }
  }
  index_file(file, work_.ownership, chooser);
  if (!compilation.foreign_target.empty()) {
    for (Definition& definition : file.definitions) {
      if (definition.function.status == Status::ok) {
        definition.function.status = Status::not_run;
        definition.function.obstacle = foreign_target_obstacle(compilation.foreign_target);
      }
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
