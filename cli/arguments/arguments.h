#pragma once

#include "driver/session/request.h"
#include "report/graph/document.h"

#include <cstdint>
#include <filesystem>
#include <optional>

namespace metarel::cli {

enum class Subcommand : std::uint8_t {
  predict,
  check,
  mutate,
  export_tests,
  monitor,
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
  std::filesystem::path examples;
};

/// The command line as values. What a command has no flag for keeps its default.
struct Arguments {
  Subcommand command = Subcommand::predict;
  driver::Request request;
  bool verbose = false;
  bool no_discover = false;
  bool minimal = false;
  bool export_findings = false;
  bool show_all = false;
  bool quiet = false;
  std::optional<report::GraphFormat> graph_format;
  OutputArguments outputs;

  /// `export` does, and `monitor` with `-o`.
  [[nodiscard]] bool writes_tests() const {
    return command == Subcommand::export_tests ||
           (command == Subcommand::monitor && !outputs.product.empty());
  }
};

} // namespace metarel::cli
