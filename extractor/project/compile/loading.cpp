#include "extractor/project/compile/loading.h"

#include "extractor/project/compile/completion.h"
#include "extractor/project/compile/file_set.h"
#include "extractor/project/compile/hints.h"
#include "extractor/project/compile/instantiate.h"
#include "extractor/project/compile/unity_files.h"
#include "extractor/project/names/listing.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace metarel::extractor {
namespace {

namespace fs = std::filesystem;

void compile_everything(FileSet& files, WorkList& work, const ProjectOptions& options,
                        UnityFiles& unity_files, Outlines& outlines) {
  for (const std::vector<Compilation>* sources : {&work.sources, &work.reserve}) {
    for (const Compilation& source : *sources) {
      for (const std::string& name : outlines.of(source.input.real).global) {
        files.compiler().protect_name(name);
      }
    }
  }
  if (options.build_directory) {
    unity_files.take_from(work);
  }
  add_instantiations(files, work, options.instantiations);
  for (const Compilation& source : work.sources) {
    files.add_source(source);
  }
  for (const InputFile& input : work.ir_files) {
    files.add_ir(input);
  }
  files.finish();
  unity_files.add_needed(files, outlines);
  add_remaining_headers(files, work.headers, outlines);
  add_called_sources(files, std::move(work.reserve), options.linked_functions, outlines);
  recover_dropped_functions(files);
  protect_defined_names(files);
}

/// Leaves each function listed in one file: where it is exported, or else where it is at home.
void list_each_function_once(std::vector<CompiledFile>& files) {
  using Identity = std::tuple<fs::path, unsigned, std::string, std::size_t>;
  using Rank = std::tuple<bool, bool, bool, bool>;
  std::map<Identity, std::pair<Rank, Definition*>> owners;
  for (CompiledFile& file : files) {
    // One line may define overloads, and a constructor has two symbols.
    std::map<Identity, std::vector<std::string>> overloads;
    for (Definition& definition : file.definitions) {
      if (!std::exchange(definition.is_listed, false)) {
        continue;
      }
      const Function& function = definition.function;
      Identity identity{definition.file, function.location.line, function.name, 0};
      std::vector<std::string>& known = overloads[identity];
      const std::string parameters = parameters_of_symbol(function.symbol);
      std::get<std::size_t>(identity) =
          static_cast<std::size_t>(std::ranges::find(known, parameters) - known.begin());
      known.push_back(parameters);

      const Rank rank{file.input.kind == FileKind::ir, function.status != Status::ok,
                      !function.exported, definition.file.stem() != file.input.real.stem()};
      auto& owner = owners.try_emplace(std::move(identity), rank, &definition).first->second;
      if (rank < owner.first) {
        owner = {rank, &definition};
      }
    }
  }
  for (const auto& [identity, owner] : owners) {
    owner.second->is_listed = true;
  }
}

/// A folder may hold both a source and what was built from it without debug info.
void unlist_bare_copies(std::vector<CompiledFile>& files) {
  std::set<std::string_view> described;
  for (const CompiledFile& file : files) {
    for (const Definition& definition : file.definitions) {
      if (definition.is_listed && definition.function.location.line > 0) {
        described.insert(definition.function.symbol);
      }
    }
  }
  for (CompiledFile& file : files) {
    for (Definition& definition : file.definitions) {
      if (!file.input.is_named && definition.function.location.line == 0 &&
          described.contains(definition.function.symbol)) {
        definition.is_listed = false;
      }
    }
  }
}

void add_problems(FileSet& files, bool has_build, LoadedProject& project) {
  std::vector<std::string> dependent_headers;
  std::set<fs::path> included;
  for (const FileSet::Entry& entry : files.entries()) {
    if (entry.compiled) {
      std::ranges::copy_if(
          entry.compiled->provenance.user_files, std::inserter(included, included.end()),
          [&](const fs::path& file) { return file != entry.compiled->input.real; });
    }
  }
  for (const FileSet::Entry& entry : files.entries()) {
    const InputFile& input = entry.compilation.input;
    if (entry.compiled && entry.compilation.emission < entry.asked) {
      project.notes.push_back(fmt::format("Clang cannot emit the unused functions of {}, so they "
                                          "are left out. To analyse one, call it.",
                                          input.shown));
    } else if (entry.compiled && entry.compiled->is_optimised) {
      project.notes.push_back(fmt::format(
          "{} is optimised, which loses inlined functions and makes predictions less sure. Give "
          "its source, or compile it with -O0.",
          input.shown));
    } else if (entry.is_support && !entry.compiled) {
      project.notes.push_back(fmt::format("Calls into {} stay unresolved, as it does not compile. "
                                          "Name it as an input to see why.",
                                          input.shown));
    } else if (!entry.error.empty() && !included.contains(input.real)) {
      // A file that another one includes need not compile alone.
      if (has_build && is_header(input.kind) && !input.is_named) {
        dependent_headers.push_back(input.shown);
      } else {
        project.errors.push_back({input.shown, entry.error});
      }
    }
  }
  if (!dependent_headers.empty()) {
    project.notes.push_back(fmt::format(
        "Passed over {}{}, which no source among the inputs includes and which does not compile "
        "alone. To see why, name it.",
        std::ranges::min(dependent_headers),
        dependent_headers.size() == 1
            ? ""
            : fmt::format(" and {} more like it", dependent_headers.size() - 1)));
  }
  if (const std::set<std::string>& dropped = files.compiler().dropped_flags(); !dropped.empty()) {
    project.notes.push_back(fmt::format("Left out of the build's flags, as clang refuses them: {}.",
                                        fmt::join(dropped, " ")));
  }
}

Hash hash_of_macros(const Flags& flags) {
  Hash hash = 0;
  for (const std::string& flag : flags) {
    const auto has = [&](const char* text) { return flag.find(text) != std::string::npos; };
    // Paths differ between checkouts. In a macro, a slash may also be a division.
    const bool is_path =
        flag.starts_with("-D") ? has("=/") || has("\"/") : has("/") || flag.starts_with("-I");
    if (!is_path) {
      hash = combine(hash, hash_text(flag));
    }
  }
  return hash;
}

Hash fingerprint_of(FileSet& files, const WorkList& work, const ProjectOptions& options,
                    Outlines& outlines) {
  Hash hash = hash_of_macros(work.user_flags);
  for (const std::string& name : options.instantiations) {
    hash = combine(hash, hash_text(name));
  }
  for (const FileSet::Entry& entry : files.entries()) {
    hash = combine(hash, hash_text(entry.compilation.input.real.filename().native()));
    hash = combine(combine(hash, entry.content), hash_of_macros(entry.compilation.build_flags));
    if (entry.compiled) {
      // A sum, as the order of the paths depends on where the checkout is.
      Hash sum = 0;
      for (const fs::path& file : entry.compiled->provenance.user_files) {
        sum += outlines.of(file).content;
      }
      hash = combine(hash, sum);
    }
  }
  return hash;
}

} // namespace

LoadedProject load_project(const ProjectOptions& options) {
  Outlines outlines(options.earlier.replaced);
  WorkList work = list_work(options, outlines);
  FileSet files(options, work, outlines);
  UnityFiles unity_files;
  compile_everything(files, work, options, unity_files, outlines);

  LoadedProject project{.errors = std::move(work.errors),
                        .notes = std::move(work.notes),
                        .fingerprint = fingerprint_of(files, work, options, outlines)};
  add_problems(files, options.build_directory.has_value(), project);
  for (FileSet::Entry& entry : files.entries()) {
    if (entry.compiled) {
      for (Definition& definition : entry.compiled->definitions) {
        definition.is_listed = (!entry.is_support || options.lists_support) &&
                               !unity_files.is_bystander(entry.compilation, definition.file);
      }
      entry.compiled->is_support = entry.is_support;
      project.files.push_back(std::move(*entry.compiled));
    }
  }
  list_each_function_once(project.files);
  unlist_bare_copies(project.files);
  add_hints(work, outlines, project);
  add_verdicts_on(options.objects, project);
  std::ranges::stable_sort(project.errors, {}, &InputError::file);
  project.errors.erase(std::ranges::unique(project.errors).begin(), project.errors.end());
  return project;
}

} // namespace metarel::extractor
