#include "extractor/project/names/listing.h"

#include "core/paths.h"
#include "harness/call_writer.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/Triple.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <optional>

namespace metarel::extractor {
namespace {

using DemangledPart = char* (llvm::ItaniumPartialDemangler::*)(char*, std::size_t*) const;

std::string demangled_part(const std::string& symbol, DemangledPart part) {
  llvm::ItaniumPartialDemangler demangler;
  if (!symbol.starts_with("_Z") || demangler.partialDemangle(symbol.c_str()) ||
      !demangler.isFunction()) {
    return symbol;
  }
  const std::unique_ptr<char, decltype(&std::free)> text((demangler.*part)(nullptr, nullptr),
                                                         &std::free);
  return text ? text.get() : symbol;
}

/// Spells template arguments as people do: no default allocator, and no space between brackets.
std::string without_template_noise(std::string name) {
  constexpr std::string_view allocator = ", std::allocator<";
  for (std::size_t start = 0; (start = name.find(allocator)) != std::string::npos;) {
    std::size_t end = start + allocator.size();
    for (int depth = 1; depth > 0 && end < name.size(); ++end) {
      depth += static_cast<int>(name[end] == '<') - static_cast<int>(name[end] == '>');
    }
    name.erase(start, end - start);
  }
  for (std::size_t at = 0; (at = name.find(" >", at + 1)) != std::string::npos;) {
    if (!std::string_view(name).substr(0, at).ends_with("operator")) {
      name.erase(at, 1);
    }
  }
  return name;
}

std::string qualified_source_name(const llvm::DISubprogram& subprogram) {
  std::string name = subprogram.getName().str();
  for (const llvm::DIScope* scope = subprogram.getScope();
       llvm::isa_and_nonnull<llvm::DINamespace, llvm::DIType>(scope); scope = scope->getScope()) {
    const auto* space = llvm::dyn_cast<llvm::DINamespace>(scope);
    if (!scope->getName().empty() && (space == nullptr || !space->getExportSymbols())) {
      name.insert(0, scope->getName().str() + "::");
    }
  }
  return without_template_noise(std::move(name));
}

/// Lambdas and the members of local classes, which nothing outside their function can name.
bool is_local_member(const llvm::DISubprogram& subprogram) {
  for (const llvm::DIScope* scope = subprogram.getScope(); scope != nullptr;
       scope = scope->getScope()) {
    if (llvm::isa<llvm::DILocalScope>(scope) ||
        (llvm::isa<llvm::DIType>(scope) && scope->getName().empty())) {
      return true;
    }
  }
  return false;
}

unsigned last_line_in(const llvm::Function& function, const llvm::DISubprogram& subprogram) {
  unsigned last = subprogram.getLine();
  for (const llvm::Instruction& instruction : llvm::instructions(function)) {
    const llvm::DILocation* place = instruction.getDebugLoc().get();
    if (place != nullptr && place->getInlinedAt() == nullptr &&
        place->getFile() == subprogram.getFile()) {
      last = std::max(last, place->getLine());
    }
  }
  return last;
}

/// A vector extension that the function may use and this processor lacks.
std::string missing_feature_of(const llvm::Function& function) {
  const llvm::StringRef features = function.getFnAttribute("target-features").getValueAsString();
  for (llvm::StringRef feature : llvm::split(features, ',')) {
    if (llvm::is_contained({"+avx", "+avx2", "+avx512f", "+fma"}, feature)) {
      static const llvm::StringMap<bool> host = llvm::sys::getHostCPUFeatures();
      if (!host.lookup(feature.drop_front())) {
        return feature.drop_front().str();
      }
    }
  }
  return {};
}

/// Why it cannot be called here, whatever its parameters are.
std::optional<Obstacle> obstacle_to_running(const llvm::Function& function) {
  if (const std::string& target = function.getParent()->getTargetTriple();
      !is_host_target(target)) {
    return foreign_target_obstacle(target);
  }
  if (const std::string feature = missing_feature_of(function); !feature.empty()) {
    return Obstacle{"compiled for another processor",
                    fmt::format("It is compiled for processors with {}, which this one lacks. To "
                                "check it, give its source, with -march=native after `--`.",
                                feature)};
  }
  const llvm::DISubroutineType* type = function.getSubprogram()->getType();
  if (type != nullptr && type->getCC() == llvm::dwarf::DW_CC_nocall) {
    return Obstacle{"changed by the optimiser",
                    "The optimiser has changed its parameters to suit its callers. To check it, "
                    "give metarel the source file, or IR compiled with -O0."};
  }
  return std::nullopt;
}

} // namespace

bool is_written_by_user(const llvm::Function& function) {
  if (function.isDeclaration() || !function.hasName() || function.hasMetadata(support_mark)) {
    return false;
  }
  const llvm::StringRef symbol = function.getName();
  for (const char* made :
       {"__cxx_global_", "_GLOBAL__", "__clang_", "__tls_", "_ZT", "_ZZ", harness::entry_prefix}) {
    if (symbol.starts_with(made)) {
      return false;
    }
  }
  const llvm::DISubprogram* subprogram = function.getSubprogram();
  if (subprogram == nullptr) {
    // Beside functions that have debug info, one without it is the compiler's or a header's.
    return function.hasExternalLinkage() ||
           (function.hasLocalLinkage() && function.getParent()->debug_compile_units().empty());
  }
  return !subprogram->isArtificial() && !subprogram->isThunk() && !subprogram->getName().empty() &&
         subprogram->getFile() != nullptr && subprogram->getFilename() != added_file &&
         !is_local_member(*subprogram) && !subprogram->getName().contains("(lambda at ");
}

bool is_instantiation(const llvm::Function& function) {
  const llvm::DISubprogram* subprogram = function.getSubprogram();
  if (subprogram == nullptr) {
    return false;
  }
  for (const llvm::DIScope* scope = subprogram->getScope(); scope != nullptr;
       scope = scope->getScope()) {
    if (llvm::isa<llvm::DIType>(scope) && scope->getName().contains('<')) {
      return true;
    }
  }
  return !subprogram->getTemplateParams().empty();
}

bool is_host_target(const std::string& triple) {
  const llvm::Triple target(llvm::Triple::normalize(triple));
  const llvm::Triple host(llvm::sys::getProcessTriple());
  return triple.empty() || (target.getArch() == host.getArch() && target.getOS() == host.getOS() &&
                            target.isX32() == host.isX32());
}

Obstacle foreign_target_obstacle(const std::string& triple) {
  return {"compiled for another target",
          fmt::format("It is compiled for another target, {}, so it cannot run here. To check it, "
                      "compile it for this machine: give its source, with --target={} after `--`.",
                      triple, llvm::sys::getProcessTriple())};
}

Function describe_function(const llvm::Function& function) {
  Function described;
  described.symbol = function.getName().str();
  described.exported = !function.isDiscardableIfUnused();
  const llvm::DISubprogram* subprogram = function.getSubprogram();
  if (subprogram == nullptr || subprogram->getUnit() == nullptr ||
      subprogram->getUnit()->getEmissionKind() != llvm::DICompileUnit::FullDebug) {
    described.name = without_template_noise(
        demangled_part(described.symbol, &llvm::ItaniumPartialDemangler::getFunctionName));
    described.language = described.symbol.starts_with("_Z") ? Language::cpp : Language::c;
    described.status = Status::skipped;
    described.obstacle = {"no debug info",
                          "It has no debug info, so the types of its parameters are unknown. "
                          "Compile it with -g, or give metarel the source file."};
    return described;
  }

  described.name = qualified_source_name(*subprogram);
  described.location.line = subprogram->getLine();
  described.last_line = last_line_in(function, *subprogram);
  const auto language =
      static_cast<llvm::dwarf::SourceLanguage>(subprogram->getUnit()->getSourceLanguage());
  described.language = llvm::dwarf::isCPlusPlus(language) ? Language::cpp : Language::c;
  if (described.symbol == "main") {
    described.status = Status::skipped;
    described.obstacle = {"a program's entry point",
                          "It is a program's entry point. Move what it computes into a function "
                          "that takes and returns numbers."};
  } else if (std::optional<Obstacle> obstacle = obstacle_to_running(function)) {
    described.status = Status::not_run;
    described.obstacle = std::move(*obstacle);
  }
  return described;
}

std::filesystem::path path_of(const llvm::DIFile& file) {
  return real_path_of(std::filesystem::path(file.getDirectory().str()) / file.getFilename().str());
}

std::string parameters_of_symbol(const std::string& symbol) {
  return demangled_part(symbol, &llvm::ItaniumPartialDemangler::getFunctionParameters);
}

std::string bare_name_of_symbol(const std::string& symbol) {
  return demangled_part(symbol, &llvm::ItaniumPartialDemangler::getFunctionBaseName);
}

} // namespace metarel::extractor
