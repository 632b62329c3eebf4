#include "extractor/project/input/header_search.h"

#include "core/paths.h"

#include <llvm/ADT/StringRef.h>

#include <map>

namespace metarel::extractor {
namespace {

namespace fs = std::filesystem;

std::string missing_header_in(llvm::StringRef diagnostics) {
  const std::size_t end = diagnostics.find("' file not found");
  return end == llvm::StringRef::npos ? "" : diagnostics.take_front(end).rsplit('\'').second.str();
}

Flags flags_for_header_of_gcc(const std::string& name) {
  Flags flags;
  std::error_code error;
  for (fs::directory_iterator version("/usr/lib/gcc/x86_64-linux-gnu", error);
       !error && version != fs::directory_iterator(); version.increment(error)) {
    std::error_code ignored;
    if (const fs::path folder = version->path() / "include"; fs::exists(folder / name, ignored)) {
      // <omp.h> gives this attribute an argument, which clang refuses.
      flags = std::max(flags, {"-idirafter" + folder.string(), "-D__malloc__(free)=__malloc__"});
    }
  }
  return flags;
}

} // namespace

HeaderSearch::HeaderSearch(std::span<const InputFile> inputs) {
  for (const InputFile& input : inputs) {
    if (is_header(input.kind)) {
      headers_.push_back(input.real);
    }
  }
}

Flags HeaderSearch::flags_for(const std::string& diagnostics, const fs::path& source) const {
  const std::string name = missing_header_in(diagnostics);
  if (name == "omp.h" || name == "quadmath.h") {
    return flags_for_header_of_gcc(name);
  }
  std::map<std::size_t, Flags> by_distance;
  for (llvm::StringRef folder : headers_) {
    if (folder.consume_back("/" + name)) {
      by_distance[steps_between(source, folder.str())].push_back("-I" + folder.str() + "/");
    }
  }
  return by_distance.empty() || by_distance.begin()->second.size() > 1
             ? Flags{}
             : by_distance.begin()->second;
}

} // namespace metarel::extractor
