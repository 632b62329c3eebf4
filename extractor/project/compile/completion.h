#pragma once

#include "extractor/project/compile/file_set.h"

#include <span>
#include <string>
#include <vector>

// The steps that follow the compilation of the sources. Each returns when its compilers are done.
namespace metarel::extractor {

/// Compiles the headers that no source has brought in, or whose templates have no instances yet.
void add_remaining_headers(FileSet& files, std::vector<Compilation> headers, Outlines& outlines);

/// Compiles a file again if it has some of the user's functions to which no file has given code.
void recover_dropped_functions(FileSet& files);

/// Compiles those of the build's other sources that define what the files so far only declare, or
/// one of the further names.
void add_called_sources(FileSet& files, std::vector<Compilation> reserve,
                        std::span<const std::string> further_names, Outlines& outlines);

/// Compiles its callers again if a function has turned out to have a C library function's name.
void protect_defined_names(FileSet& files);

} // namespace metarel::extractor
