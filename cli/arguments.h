#pragma once

#include "core/program_graph.h"
#include "core/results.h"
#include "kernels/kernel.h"
#include "report/graph.h"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace metarel::cli {

enum class Subcommand : std::uint8_t {
  predict,
  check,
  mutate,
  export_tests,
  label,
  train,
  evaluate,
  graph,
  relations,
  merge,
};

/// Where results go. An empty path is not written, and `-` is standard output.
struct OutputArguments {
  /// `-o`: the command's own product.
  std::filesystem::path product;
  std::filesystem::path json;
  std::filesystem::path html;
  std::filesystem::path markdown;
  std::filesystem::path sarif;
  std::filesystem::path mutation_report;
  std::filesystem::path baseline;
  std::filesystem::path examples;
};

/// How the user's code is compiled and linked.
struct BuildArguments {
  std::optional<std::filesystem::path> directory;
  std::vector<std::string> compiler_arguments;
  std::vector<std::string> instantiations;
  std::vector<std::string> libraries;
  std::vector<std::filesystem::path> library_folders;
};

struct LearningArguments {
  kernels::Kernel kernel = kernels::Kernel::combined;
  unsigned folds = 10;
  /// Zero chooses by the corpus's size.
  unsigned repeats = 0;
  bool with_built_in = false;
};

/// The command line as values. What a command has no flag for keeps its default.
struct Arguments {
  Subcommand command = Subcommand::predict;
  /// Code, corpora or reports, as the command takes them.
  std::vector<std::filesystem::path> inputs;
  BuildArguments build;
  std::vector<std::string> function_globs;
  std::optional<std::filesystem::path> config;
  std::optional<std::filesystem::path> model;
  std::optional<std::filesystem::path> baseline;
  std::optional<std::uint64_t> seed;
  unsigned jobs = 1;
  Shard shard;
  bool no_cache = false;
  bool verbose = false;

  bool explain = false;
  bool discover = false;
  bool no_discover = false;
  /// A share from 0 to 1.
  std::optional<double> min_score;
  bool minimal = false;
  bool export_findings = false;
  bool show_all = false;
  bool quiet = false;
  GraphKind graph_kind = GraphKind::both;
  std::optional<report::GraphFormat> graph_format;
  LearningArguments learning;
  OutputArguments outputs;
};

} // namespace metarel::cli
