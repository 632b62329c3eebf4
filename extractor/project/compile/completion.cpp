#include "extractor/project/compile/completion.h"

#include "extractor/project/compile/includers.h"
#include "extractor/project/link/library_names.h"
#include "extractor/project/listing.h"

#include <llvm/Demangle/Demangle.h>

#include <algorithm>
#include <map>
#include <set>

namespace metarel::extractor {
namespace {

namespace fs = std::filesystem;

/// The name as a sketch has it.
std::string sketched_name_of(const std::string& symbol) {
  std::string name = bare_name_of_symbol(symbol);
  if (name.starts_with("_Z")) {
    // A variable, or a table of a class.
    name = llvm::demangle(symbol);
    name.erase(0, name.find_last_of(": ") + 1);
  }
  name.erase(std::min(name.find('['), name.size()));
  if (name.starts_with("operator")) {
    return "operator";
  }
  return name.starts_with('~') ? name.substr(1) : name;
}

void add_files_seen(const CompiledFile& file, std::set<fs::path>& seen) {
  seen.insert(file.provenance.user_files.begin(), file.provenance.user_files.end());
  for (const Definition& definition : file.definitions) {
    seen.insert(definition.file);
  }
}

/// For each source file, the names of the functions that have code, each once for each line.
using EmittedNames = std::map<fs::path, std::map<std::string, std::set<unsigned>>>;

EmittedNames emitted_names_in(FileSet& files) {
  EmittedNames emitted;
  for (const FileSet::Entry& entry : files.entries()) {
    if (entry.compiled) {
      for (const Definition& definition : entry.compiled->definitions) {
        emitted[definition.file][sketched_name_of(definition.function.symbol)].insert(
            definition.function.location.line);
      }
    }
  }
  return emitted;
}

bool lacks_functions(const Sketch& sketch, std::map<std::string, std::set<unsigned>>& emitted) {
  std::map<std::string_view, std::size_t> expected;
  for (const std::vector<std::string>* names : {&sketch.exported, &sketch.droppable}) {
    std::map<std::string_view, std::size_t> counts;
    for (const std::string& name : *names) {
      expected[name] = std::max(expected[name], ++counts[name]);
    }
  }
  return std::ranges::any_of(sketch.droppable, [&](const std::string& name) {
    return emitted[name].size() < expected[name];
  });
}

bool leaves_undefined(const CompiledFile& file, const std::vector<std::string>& names) {
  return std::ranges::any_of(file.symbols, [&](const Symbol& symbol) {
    return symbol.linkage == Symbol::Linkage::undefined &&
           std::ranges::count(names, symbol.name) > 0;
  });
}

/// What the files use and none defines, and which of that the host's libraries lack too.
struct OpenNames {
  Names all;
  Names beyond_host;
};

OpenNames open_names_in(FileSet& files, std::span<const std::string> further_names) {
  std::set<std::string_view> defined;
  std::set<std::string_view> declared;
  for (const FileSet::Entry& entry : files.entries()) {
    if (!entry.compiled) {
      continue;
    }
    for (const Symbol& symbol : entry.compiled->symbols) {
      if (symbol.linkage == Symbol::Linkage::undefined && !symbol.name.starts_with("llvm.")) {
        declared.insert(symbol.name);
      } else if (symbol.linkage < Symbol::Linkage::local) {
        defined.insert(symbol.name);
      }
    }
  }
  OpenNames open;
  for (const std::string_view name : declared) {
    const std::string symbol(name);
    const bool on_host = host_defines(symbol);
    // A nearer file than the one that defines it so far may define it too.
    if (!on_host || !symbol.starts_with("_Z")) {
      open.all.insert(sketched_name_of(symbol));
    }
    if (!on_host && !defined.contains(name)) {
      open.beyond_host.insert(sketched_name_of(symbol));
    }
  }
  for (const std::string& name : further_names) {
    open.all.insert(name.substr(name.rfind(':') + 1));
  }
  return open;
}

/// Whether clang may have put its own idea of one of these library functions in place of a call.
bool may_have_replaced(const CompiledFile& file, const Names& names) {
  const auto stands_for_one = [&](const Symbol& symbol) {
    return std::ranges::any_of(names, [&](const std::string& name) {
      return symbol.name == name ? symbol.linkage == Symbol::Linkage::undefined
                                 : symbol.name.starts_with("llvm." + name.substr(0, 3));
    });
  };
  return !names.empty() && (std::ranges::any_of(file.symbols, stands_for_one) ||
                            mentions_any(file.input.real, names));
}

} // namespace

void add_remaining_headers(FileSet& files, std::vector<Compilation> headers, Sketches& sketches) {
  std::erase_if(headers, [&](const Compilation& header) {
    const Sketch& sketch = sketches.of(header.input.real);
    return !header.input.is_named && !sketch.defines_plain_functions() && !sketch.is_opaque &&
           sketch.includes.size() < 2;
  });
  // One that includes many others spares their compilation, and gives them the context they need.
  std::ranges::stable_sort(headers, std::greater(), [&](const Compilation& header) {
    return sketches.of(header.input.real).includes.size();
  });
  std::set<fs::path> seen;
  std::size_t examined = 0;
  auto next = headers.begin();
  // The waves do not depend on the number of jobs, so neither does the result.
  for (std::size_t wave = 1; next != headers.end(); ++wave) {
    for (; examined < files.entries().size(); ++examined) {
      if (const std::optional<CompiledFile>& compiled = files.entries()[examined].compiled) {
        add_files_seen(*compiled, seen);
      }
    }
    for (std::size_t started = 0; started < wave && next != headers.end(); ++next) {
      const Sketch& sketch = sketches.of(next->input.real);
      // Where there are sources, a header that defines nothing has nothing to add.
      const bool is_idle = !next->input.is_named && !sketch.defines_plain_functions() &&
                           !sketch.is_opaque && wave > 2;
      if (!seen.contains(next->input.real) && !is_idle) {
        files.add_source(*next);
        ++started;
      }
    }
    files.finish();
  }
}

void recover_dropped_functions(FileSet& files, const Ownership& ownership, Sketches& sketches) {
  EmittedNames emitted = emitted_names_in(files);
  // For each way of compiling, the files from which it has had all that it can get.
  std::map<Emission, std::set<fs::path>> complete;
  for (const FileSet::Entry& entry : files.entries()) {
    if (entry.compiled) {
      add_files_seen(*entry.compiled, complete[entry.asked]);
    }
  }
  for (FileSet::Entry& entry : files.entries()) {
    // Named instantiations would be lost.
    if (!entry.compiled || !entry.compiled->is_provider) {
      continue;
    }
    const Provenance& provenance = entry.compiled->provenance;
    const bool may_have_inline =
        entry.compilation.language == Language::c &&
        std::ranges::any_of(provenance.user_files, [&](const fs::path& file) {
          return sketches.of(file).has_bare_inline || sketches.of(file).has_inline_macro;
        });
    Emission needed = entry.asked;
    for (const fs::path& file : provenance.user_files) {
      const Sketch& sketch = sketches.of(file);
      const bool is_open = !entry.is_support &&
                           !complete[Emission::all_and_inline].contains(file) &&
                           ownership.standing_of(file, provenance) == Standing::own;
      const bool lacks_some = is_open && lacks_functions(sketch, emitted[file]);
      if (may_have_inline && (lacks_some || (sketch.has_bare_inline && sketch.is_opaque) ||
                              leaves_undefined(*entry.compiled, sketch.droppable))) {
        needed = Emission::all_and_inline;
      } else if ((lacks_some || (is_open && sketch.is_opaque)) &&
                 !complete[Emission::all].contains(file)) {
        needed = std::max(needed, Emission::all);
      }
    }
    if (needed != entry.asked) {
      add_files_seen(*entry.compiled, complete[needed]);
      files.compile_again(entry, needed);
    }
  }
  files.finish();
}

void add_called_sources(FileSet& files, std::vector<Compilation> reserve,
                        std::span<const std::string> further_names, Sketches& sketches) {
  const auto take_if = [&](const auto& is_needed) {
    const auto rest = std::ranges::stable_partition(
        reserve, [&](const Compilation& source) { return !is_needed(source.input.real); });
    for (Compilation& source : rest) {
      files.add_source(std::move(source), true);
    }
    const bool took_some = !rest.empty();
    reserve.erase(rest.begin(), rest.end());
    files.finish();
    return took_some;
  };
  const auto take = [&](const std::set<fs::path>& chosen) {
    return take_if([&](const fs::path& file) { return chosen.contains(file); });
  };
  Includers includers(files, sketches);
  for (bool grew = true; grew && !reserve.empty();) {
    const OpenNames open = open_names_in(files, further_names);
    const auto defines_one = [&](const fs::path& file) {
      return std::ranges::any_of(sketches.of(file).exported,
                                 [&](const std::string& name) { return open.all.contains(name); });
    };
    // Variables, and functions that macros define, take a wider search.
    const auto mentions_one = [&](const fs::path& file) {
      return mentions_any(file, open.beyond_host);
    };
    const auto may_define_any = [&](const fs::path& file) { return sketches.of(file).is_opaque; };
    grew = take_if(defines_one) ||
           (!open.beyond_host.empty() &&
            (take(includers.likeliest(reserve, open.beyond_host)) || take_if(mentions_one) ||
             take(includers.possible(reserve, open.beyond_host)) || take_if(may_define_any)));
  }
}

void protect_defined_names(FileSet& files) {
  Names news;
  for (const FileSet::Entry& entry : files.entries()) {
    if (!entry.compiled) {
      continue;
    }
    for (const Symbol& symbol : entry.compiled->symbols) {
      if (symbol.linkage < Symbol::Linkage::shared && !symbol.is_variable &&
          files.compiler().protect_name(symbol.name)) {
        news.insert(symbol.name);
      }
    }
  }
  for (FileSet::Entry& entry : files.entries()) {
    if (entry.compiled && entry.compiled->is_provider &&
        entry.compilation.input.kind != FileKind::ir && may_have_replaced(*entry.compiled, news)) {
      files.compile_again(entry, entry.asked);
    }
  }
  files.finish();
}

} // namespace metarel::extractor
