#pragma once

#include "core/function.h"
#include "core/hash.h"
#include "extractor/exchange/messages.h"
#include "extractor/project/input/inputs.h"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace metarel::extractor {

/// An index into `CompiledFile::symbols`.
using SymbolId = std::uint32_t;

struct Symbol {
  /// Of two definitions, the earlier kind is preferred.
  enum class Linkage : std::uint8_t {
    strong,
    weak,
    /// Inline functions and the like, whose copies in all files are one.
    shared,
    local,
    undefined,
  };

  std::string name;
  Linkage linkage = Linkage::undefined;
  bool is_variable = false;
  bool is_constant = false;
  /// Of a function's IR type.
  Hash type = 0;
  std::vector<SymbolId> uses;
  /// Of its own code or data, without names and places, and the symbols that this mentions in turn.
  Hash code = 0;
  std::vector<SymbolId> operands;
};

/// One of the user's functions.
struct Definition {
  Function function;
  /// The real path of its source.
  std::filesystem::path file;
  SymbolId symbol = 0;
  bool is_instantiation = false;
  /// False if it is only there to be called, or another file answers for it.
  bool is_listed = true;
  /// IR has none.
  std::optional<Declared> declared;
};

/// One input as bitcode, with enough of an index to plan a link without reading that.
struct CompiledFile {
  InputFile input;
  Provenance provenance;
  /// Of all that it was made from. Zero if that is unknown.
  Hash identity = 0;
  std::string bitcode;
  /// Empty for IR. Indexing moves its functions to the definitions.
  FrontendReport report;
  /// Its triple; empty for this machine, which goes by several.
  std::string target;
  std::vector<Symbol> symbols;
  /// The list of its global constructors.
  std::optional<SymbolId> constructors;
  std::vector<Definition> definitions;
  /// Those that the build and the user gave, and the folder in which they count.
  std::vector<std::string> flags;
  std::filesystem::path directory;
  std::vector<std::string> tuning;
  Language language = Language::c;
  /// It is only there to be called by the inputs.
  bool is_support = false;
  bool has_main = false;
  bool is_optimised = false;
  /// It had to be compiled without adapters and unasked instances.
  bool lacks_additions = false;
};

/// Indexes the file's bitcode, and drops from it what the user's code does not reach. It needs the
/// input, the bitcode and, for a source, the provenance and the report. It leaves the files of the
/// functions' locations empty. Throws `UserError`.
void index_file(CompiledFile& file, const Ownership& ownership);

/// Whether a user's relation can mean the function by that name.
[[nodiscard]] bool answers_to(const Function& function, const std::string& name);

} // namespace metarel::extractor
