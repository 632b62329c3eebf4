#include "extractor/project/compile/unity_files.h"

#include "extractor/project/input/unity_source.h"

#include <llvm/ADT/STLExtras.h>

#include <set>
#include <utility>

namespace metarel::extractor {
namespace {

/// Whether it calls a function that only the other sources' own text has.
bool calls_private_function(const CompiledFile& file,
                            const std::vector<std::filesystem::path>& sources, Outlines& outlines) {
  return llvm::any_of(file.symbols, [&](const Symbol& symbol) {
    return symbol.linkage == Symbol::Linkage::undefined &&
           llvm::any_of(sources, [&](const std::filesystem::path& source) {
             return source != file.input.real &&
                    llvm::is_contained(outlines.of(source).local, symbol.name);
           });
  });
}

} // namespace

void UnityFiles::take_from(WorkList& work) {
  std::set<std::pair<std::filesystem::path, Flags>> joined;
  for (const Compilation& input : work.sources) {
    for (std::filesystem::path& source : sources_joined_in(input.input.real, input.directory)) {
      joined.emplace(std::move(source), input.build_flags);
    }
  }
  const auto is_joined = [&](const Compilation& source) {
    return joined.contains({source.input.real, source.build_flags});
  };
  std::erase_if(work.sources, is_joined);

  std::vector<Compilation> reserve;
  for (Compilation& other : work.reserve) {
    if (auto sources = sources_joined_in(other.input.real, other.directory); !sources.empty()) {
      spare_.push_back({std::move(other), std::move(sources)});
    } else if (!is_joined(other)) {
      reserve.push_back(std::move(other));
    }
  }
  work.reserve = std::move(reserve);
}

void UnityFiles::add_needed(FileSet& files, Outlines& outlines) {
  for (Unity& unity : spare_) {
    for (FileSet::Entry& entry : files.entries()) {
      const std::filesystem::path& input = entry.compilation.input.real;
      if (llvm::is_contained(unity.sources, input) &&
          (!entry.compiled || calls_private_function(*entry.compiled, unity.sources, outlines))) {
        entry.compiled.reset();
        unity.stands_for.push_back(input);
      }
    }
  }
  for (const Unity& unity : spare_) {
    if (!unity.stands_for.empty()) {
      files.add_source(unity.compilation);
    }
  }
  files.finish();
}

bool UnityFiles::is_bystander(const Compilation& compilation,
                              const std::filesystem::path& source) const {
  return llvm::any_of(spare_, [&](const Unity& unity) {
    return unity.compilation.input.real == compilation.input.real &&
           llvm::is_contained(unity.sources, source) &&
           !llvm::is_contained(unity.stands_for, source);
  });
}

} // namespace metarel::extractor
