#pragma once

#include "extractor/project/compile/compiler_pool.h"
#include "extractor/project/compile/source_compiler.h"
#include "extractor/project/compile/work_list.h"
#include "extractor/project/input/options.h"
#include "extractor/project/input/outline.h"
#include "extractor/project/link/compiled_file.h"

#include <cstddef>
#include <deque>
#include <optional>
#include <string>

namespace metarel::extractor {

/// The project's files while they are being compiled. They keep the order in which they were
/// added, whichever compiler ends first.
class FileSet {
public:
  struct Entry {
    /// The way that was tried last.
    Compilation compilation;
    /// Only there to be called by the inputs.
    bool is_support = false;
    std::optional<CompiledFile> compiled;
    std::string error;
    /// The most that was asked for, which may be more than the compiler could do.
    Emission asked = Emission::used;
    /// Of an IR file.
    Hash content = 0;
  };

  /// Breakdowns of the compiler are added to the errors of `work`.
  FileSet(const ProjectOptions& options, WorkList& work, Outlines& outlines);

  /// These only start the work.
  void add_source(Compilation compilation, bool is_support = false);
  void add_ir(const InputFile& input);
  /// If the compiler refuses that, the entry stays as it is.
  void compile_again(Entry& entry, Emission emission);
  /// Waits for all of it.
  void finish() { pool_.finish(); }

  [[nodiscard]] std::deque<Entry>& entries() { return entries_; }
  [[nodiscard]] const Flags& user_flags() const { return work_.user_flags; }
  [[nodiscard]] bool instantiates_unasked() const { return options_.instantiations.empty(); }
  [[nodiscard]] const Outlines& outlines() const { return outlines_; }
  [[nodiscard]] SourceCompiler& compiler() { return compiler_; }

private:
  /// Makes it an error of the run if the compiler gave no answer, whatever the file was needed for.
  /// Returns whether it gave none.
  bool report_breakdown(const InputFile& input, const CompilerOutput& output);
  /// Throws `UserError`.
  [[nodiscard]] CompiledFile index(const Compilation& compilation, CompilerOutput output) const;
  void accept(Entry& entry, const Compilation& compilation, CompilerOutput output);
  void report_progress();

  const ProjectOptions& options_;
  WorkList& work_;
  Outlines& outlines_;
  CompileCache cache_;
  CompilerPool pool_;
  SourceCompiler compiler_;
  std::deque<Entry> entries_;
  std::size_t started_ = 0;
  std::size_t done_ = 0;
};

} // namespace metarel::extractor
