#include "extractor/project/compile/completion.h"

#include "extractor/project/compile/includers.h"
#include "extractor/project/link/library_names.h"
#include "extractor/project/names/listing.h"

#include <llvm/Demangle/Demangle.h>

#include <algorithm>
#include <set>

namespace metarel::extractor {
namespace {

namespace fs = std::filesystem;

/// The name as an outline has it.
std::string outlined_name_of(const std::string& symbol) {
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
      // The harness defines what typed calls use.
      const bool is_given = symbol.name.starts_with("llvm.") || symbol.name.starts_with("metarel_");
      if (symbol.linkage == Symbol::Linkage::undefined && !is_given) {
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
      open.all.insert(outlined_name_of(symbol));
    }
    if (!on_host && !defined.contains(name)) {
      open.beyond_host.insert(outlined_name_of(symbol));
    }
  }
  for (const std::string& name : further_names) {
    open.all.insert(name.substr(name.rfind(':') + 1));
  }
  return open;
}

/// Whether clang may have put its own idea of one of these library functions in place of a call.
bool may_have_replaced(const CompiledFile& file, const Names& names, const Outlines& outlines) {
  const auto stands_for_one = [&](const Symbol& symbol) {
    return std::ranges::any_of(names, [&](const std::string& name) {
      return symbol.name == name ? symbol.linkage == Symbol::Linkage::undefined
                                 : symbol.name.starts_with("llvm." + name.substr(0, 3));
    });
  };
  return !names.empty() && (std::ranges::any_of(file.symbols, stands_for_one) ||
                            outlines.mentions_any(file.input.real, names));
}

} // namespace

void add_remaining_headers(FileSet& files, std::vector<Compilation> headers, Outlines& outlines) {
  const auto has_open_templates = [&](const Outline& outline) {
    return outline.has_templates && files.instantiates_unasked();
  };
  const auto may_give_code = [&](const Outline& outline) {
    return outline.may_define_plain_functions() || has_open_templates(outline);
  };
  std::erase_if(headers, [&](const Compilation& header) {
    const Outline& outline = outlines.of(header.input.real);
    return !header.input.is_named && !may_give_code(outline) && outline.includes.size() < 2;
  });
  // One that includes many others spares their compilation, and gives them the context they need.
  std::ranges::stable_sort(headers, std::greater(), [&](const Compilation& header) {
    return outlines.of(header.input.real).includes.size();
  });
  std::set<fs::path> seen;
  std::set<std::string> settled;
  std::size_t examined = 0;
  auto next = headers.begin();
  // The waves do not depend on the number of jobs, so neither does the result.
  for (std::size_t wave = 1; next != headers.end(); ++wave) {
    for (; examined < files.entries().size(); ++examined) {
      if (const std::optional<CompiledFile>& compiled = files.entries()[examined].compiled) {
        add_files_seen(*compiled, seen);
        settled.insert(compiled->report.settled.begin(), compiled->report.settled.end());
      }
    }
    for (std::size_t started = 0; started < wave && next != headers.end(); ++next) {
      const Outline& outline = outlines.of(next->input.real);
      // Where there are sources, a header that defines nothing has nothing to add.
      const bool is_idle = !next->input.is_named && !may_give_code(outline) && wave > 2;
      const bool is_unsettled = has_open_templates(outline) && !settled.contains(next->input.real);
      if ((!seen.contains(next->input.real) || is_unsettled) && !is_idle) {
        next->settled = settled;
        files.add_source(*next);
        ++started;
      }
    }
    files.finish();
  }
}

void recover_dropped_functions(FileSet& files) {
  std::set<FiledSymbol> emitted;
  for (const FileSet::Entry& entry : files.entries()) {
    if (entry.compiled && !entry.is_support) {
      for (const Definition& definition : entry.compiled->definitions) {
        emitted.emplace(definition.file, definition.function.symbol);
      }
    }
  }
  for (FileSet::Entry& entry : files.entries()) {
    if (entry.compiled && entry.asked == Emission::home) {
      const std::size_t known = emitted.size();
      emitted.merge(entry.compiled->report.optional);
      if (emitted.size() > known) {
        files.compile_again(entry, Emission::all);
      }
    }
  }
  files.finish();
}

void add_called_sources(FileSet& files, std::vector<Compilation> reserve,
                        std::span<const std::string> further_names, Outlines& outlines) {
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
  Includers includers(files, outlines);
  for (bool grew = true; grew && !reserve.empty();) {
    const OpenNames open = open_names_in(files, further_names);
    const auto defines_one = [&](const fs::path& file) {
      return std::ranges::any_of(outlines.of(file).exported,
                                 [&](const std::string& name) { return open.all.contains(name); });
    };
    // Variables, and functions that macros define, take a wider search.
    const auto mentions_one = [&](const fs::path& file) {
      return outlines.mentions_any(file, open.beyond_host);
    };
    const auto may_define_any = [&](const fs::path& file) { return outlines.of(file).is_opaque; };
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
    if (entry.compiled && entry.compilation.input.kind != FileKind::ir &&
        may_have_replaced(*entry.compiled, news, files.outlines())) {
      files.compile_again(entry, entry.asked);
    }
  }
  files.finish();
}

} // namespace metarel::extractor
