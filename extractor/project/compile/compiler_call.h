#pragma once

#include "extractor/exchange/messages.h"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace metarel::extractor {

struct CompilerCall {
  std::vector<std::string> arguments;
  /// Where it runs; empty for the working directory.
  std::filesystem::path directory;
  std::string standard_input;
  /// For the plugin, which only source needs.
  std::optional<FrontendRequest> request;
  /// If set, it links this program, and gives no bitcode.
  std::filesystem::path executable;
};

enum class CompilerEnding : std::uint8_t {
  /// It gave its answer, which may be that the code is wrong.
  answered,
  /// It met a bug of its own, which another way to compile may avoid.
  crashed,
  /// It was killed, or the machine refused it something. That says nothing about the code.
  interrupted,
};

struct CompilerOutput {
  bool succeeded = false;
  CompilerEnding ending = CompilerEnding::answered;
  /// Why it gave no answer, and the remedy.
  std::string breakdown;
  std::string bitcode;
  std::string diagnostics;
  FrontendReport report;
  /// Of the call and all that it read. Zero unless the cache has it.
  Hash identity = 0;
};

} // namespace metarel::extractor
