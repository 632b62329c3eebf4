#pragma once

#include "core/program_graph.h"
#include "core/results.h"
#include "kernels/kernel.h"
#include "model/storage/learner_kind.h"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace metarel::driver {

/// How the user's code is compiled and linked.
struct BuildRequest {
  std::optional<std::filesystem::path> directory;
  std::vector<std::string> compiler_arguments;
  std::vector<std::string> instantiations;
  std::vector<std::string> libraries;
  std::vector<std::filesystem::path> library_folders;
};

struct LearningRequest {
  model::LearnerKind learner = model::LearnerKind::svm;
  kernels::Kernel kernel = kernels::Kernel::combined;
  GraphKind graph = GraphKind::both;
  unsigned folds = 10;
  /// Zero chooses by the corpus's size.
  unsigned repeats = 0;
  bool with_built_in = false;
  /// Corpora of which the model keeps nothing but weights.
  std::vector<std::filesystem::path> anonymous;
};

struct MonitorRequest {
  /// For the program's `main`.
  std::vector<std::string> arguments;
  /// In the long run, one execution in this many is sampled. With zero, the program runs as it is.
  unsigned rate = 20'000;
  std::optional<std::filesystem::path> saved_inputs;
  /// Standard output is taken, so the program's goes to standard error.
  bool diverts_output = false;
};

/// What is asked for. The configuration fills in what is left open.
struct Request {
  Command command = Command::predict;
  /// Code, corpora or reports, as the work takes them.
  std::vector<std::filesystem::path> inputs;
  BuildRequest build;
  std::vector<std::string> function_globs;
  std::optional<std::filesystem::path> config;
  std::optional<std::filesystem::path> model;
  std::optional<std::filesystem::path> baseline;
  /// Files that `monitor` saved.
  std::vector<std::filesystem::path> recorded_inputs;
  /// Where the run's findings are recorded as accepted.
  std::optional<std::filesystem::path> new_baseline;
  /// That baseline is also to list what held.
  bool records_held = false;
  /// A git revision. Only what has changed since is analysed, and it is set against that revision.
  std::optional<std::string> since;
  std::optional<std::uint64_t> seed;
  /// A share from 0 to 1.
  std::optional<double> min_score;
  /// Also such a share.
  std::optional<double> min_confidence;
  unsigned jobs = 1;
  Shard shard;
  bool no_cache = false;
  bool explain = false;
  bool no_laws = false;
  bool labels_laws = false;
  bool discover = false;
  bool evolve = false;
  bool for_export = false;
  bool keep_graphs = false;
  LearningRequest learning;
  MonitorRequest monitor;
};

} // namespace metarel::driver
