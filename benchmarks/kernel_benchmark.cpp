// Times the walk kernel's Gram matrix beside a dense version, Gram matrices on one and two threads,
// each kernel's features, and the built-in model.

#include "kernels/gram.h"
#include "kernels/random_walk.h"
#include "model/built_in.h"
#include "model/features/ingredient.h"
#include "model/features/packing.h"

#include <Eigen/Core>
#include <benchmark/benchmark.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <array>
#include <cstdio>
#include <ctime>
#include <random>
#include <utility>

namespace {

using namespace metarel;

constexpr kernels::WalkOptions walk_options{.length = 10, .walks_per_element = 1000};

/// Writes a control-flow graph of assignments, conditions and counted loops.
class FlowWriter {
public:
  explicit FlowWriter(std::uint64_t seed) : random_(seed) {}

  ProgramGraph write() && {
    add(Operation::parameter);
    for (auto loops = 1 + (random_() % 2); loops > 0; --loops) {
      add_assignments();
      add_loop();
    }
    add_assignments();
    add(Operation::exit);
    return std::move(graph_);
  }

private:
  NodeId add(Operation operation) {
    const auto node = static_cast<NodeId>(graph_.nodes.size());
    graph_.nodes.push_back({operation});
    for (const NodeId open : std::exchange(open_, {node})) {
      graph_.edges.push_back({open, node});
    }
    return node;
  }

  void add_assignments() {
    using enum Operation;
    constexpr std::array common = {load, load, add, merge, multiply, subtract, divide, convert};
    for (auto count = 1 + (random_() % 4); count > 0; --count) {
      this->add(common.at(random_() % common.size()));
    }
  }

  void add_loop() {
    const NodeId head = add(Operation::length);
    const NodeId test = add(Operation::branch);
    add(Operation::load);
    add_assignments();
    if (random_() % 2 == 0) {
      const NodeId condition = add(Operation::branch);
      add_assignments();
      open_.push_back(condition);
    }
    graph_.edges.push_back({add(Operation::add), head});
    open_ = {test};
  }

  std::mt19937_64 random_;
  ProgramGraph graph_;
  /// The nodes from which control goes to the next one.
  std::vector<NodeId> open_;
};

/// As many as the published benchmark has, and of about their size.
std::vector<ProgramGraph> flow_graphs() {
  std::vector<ProgramGraph> graphs;
  graphs.reserve(100);
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    graphs.push_back(FlowWriter(seed).write());
  }
  return graphs;
}

kernels::GramMatrix sparse_gram(const std::vector<ProgramGraph>& graphs) {
  std::vector<kernels::Features> rows;
  rows.reserve(graphs.size());
  for (const ProgramGraph& graph : graphs) {
    rows.push_back(
        kernels::walk_features(graph, GraphKind::cfg, kernels::Detail::operation, walk_options));
  }
  return kernels::GramMatrix(rows);
}

Eigen::MatrixXd adjacency_of(const ProgramGraph& graph) {
  Eigen::MatrixXd matrix = Eigen::MatrixXd::Zero(std::ssize(graph.nodes), std::ssize(graph.nodes));
  for (const Edge& edge : graph.edges) {
    matrix(edge.to, edge.from) += 1;
  }
  return matrix;
}

/// For each pair of graphs, X holds the matching walks that end at each pair of nodes, and a step
/// takes it to A X B'. Fills the lower triangle.
Eigen::MatrixXd dense_gram(const std::vector<ProgramGraph>& graphs) {
  std::vector<Eigen::MatrixXd> steps;
  std::ranges::transform(graphs, std::back_inserter(steps), adjacency_of);
  Eigen::MatrixXd gram = Eigen::MatrixXd::Zero(std::ssize(graphs), std::ssize(graphs));
  Eigen::MatrixXd matches;
  Eigen::MatrixXd walks;
  Eigen::MatrixXd half;
  for (unsigned first = 0; first < graphs.size(); ++first) {
    for (unsigned second = 0; second <= first; ++second) {
      matches.resize(steps[first].rows(), steps[second].rows());
      for (unsigned left = 0; left < matches.rows(); ++left) {
        for (unsigned right = 0; right < matches.cols(); ++right) {
          matches(left, right) =
              graphs[first].nodes[left].operation == graphs[second].nodes[right].operation ? 1 : 0;
        }
      }
      walks = matches;
      gram(first, second) = walks.sum();
      for (unsigned length = 1; length <= walk_options.length; ++length) {
        half.noalias() = steps[first] * walks;
        walks.noalias() = half * steps[second].transpose();
        walks.array() *= double{walk_options.damping} * matches.array();
        gram(first, second) += walks.sum();
      }
    }
  }
  return gram;
}

bool both_ways_agree(const std::vector<ProgramGraph>& graphs) {
  const kernels::GramMatrix sparse = sparse_gram(graphs);
  const Eigen::MatrixXd dense = dense_gram(graphs);
  for (unsigned first = 0; first < graphs.size(); ++first) {
    for (unsigned second = 0; second <= first; ++second) {
      if (std::abs(sparse(first, second) - dense(first, second)) > 1e-4 * dense(first, second)) {
        return false;
      }
    }
  }
  return true;
}

/// The seconds that one Gram matrix took, on average.
template <typename Gram> double time_gram(benchmark::State& state, const Gram& gram) {
  const std::vector<ProgramGraph> graphs = flow_graphs();
  const std::clock_t start = std::clock();
  tbb::task_arena(1).execute([&] {
    for ([[maybe_unused]] const auto iteration : state) {
      benchmark::DoNotOptimize(gram(graphs));
    }
  });
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC /
         static_cast<double>(state.iterations());
}

/// One subject each of 1,000 functions, from all over the built-in corpus.
std::vector<model::Subject> corpus_subjects() {
  constexpr std::size_t count = 1000;
  std::vector<model::Example> examples = model::built_in_examples();
  const auto function_of = [](const model::Example& example) { return example.subject.function; };
  examples.erase(std::ranges::unique(examples, {}, function_of).begin(), examples.end());
  std::vector<model::Subject> subjects;
  subjects.reserve(count);
  for (std::size_t index = 0; index < count; ++index) {
    subjects.push_back(model::unpacked(examples[index * examples.size() / count]));
  }
  return subjects;
}

void time_threads(benchmark::State& state, const std::vector<model::Subject>& subjects) {
  tbb::task_arena(static_cast<int>(state.range(0))).execute([&] {
    std::vector<kernels::Features> rows(subjects.size());
    for ([[maybe_unused]] const auto iteration : state) {
      tbb::parallel_for(std::size_t{0}, rows.size(), [&](std::size_t row) {
        rows[row] = model::features_of(subjects[row], model::Ingredient::walks, GraphKind::both);
      });
      benchmark::DoNotOptimize(kernels::GramMatrix(rows));
    }
  });
}

/// An iteration is one subject.
template <typename Work>
void register_per_subject(const std::string& name, const std::vector<model::Subject>& subjects,
                          const Work& work) {
  benchmark::RegisterBenchmark(name.c_str(), [&subjects, work](benchmark::State& state) {
    while (state.KeepRunningBatch(std::ssize(subjects))) {
      for (const model::Subject& subject : subjects) {
        benchmark::DoNotOptimize(work(subject));
      }
    }
  })->Unit(benchmark::kMicrosecond);
}

void register_on_corpus(const std::vector<model::Subject>& subjects) {
  benchmark::RegisterBenchmark("GramThreads",
                               [&](benchmark::State& state) { time_threads(state, subjects); })
      ->DenseRange(1, 2)
      ->UseRealTime()
      ->Unit(benchmark::kMillisecond);
  using enum model::Ingredient;
  for (const auto ingredient : {walks, short_walks, graphlets, node_paths, subtrees, focus_facts,
                                near_facts, inner_facts}) {
    register_per_subject("Kernel/" + std::string(name_of(ingredient)), subjects,
                         [=](const model::Subject& subject) {
                           return model::features_of(subject, ingredient, GraphKind::both);
                         });
  }
  benchmark::RegisterBenchmark("Model/load", [](benchmark::State& state) {
    for ([[maybe_unused]] const auto iteration : state) {
      benchmark::DoNotOptimize(model::built_in_model());
    }
  })->Unit(benchmark::kMicrosecond);
  for (const auto opinions : {model::Opinions::probability, model::Opinions::all}) {
    register_per_subject(opinions == model::Opinions::all ? "Model/all-opinions" : "Model/predict",
                         subjects, [=, trained = model::built_in_model()](const auto& subject) {
                           return trained.predict(subject, opinions);
                         });
  }
}

} // namespace

int main(int count, char** arguments) {
  benchmark::Initialize(&count, arguments);
  if (!tbb::task_arena(1).execute([] { return both_ways_agree(flow_graphs()); })) {
    std::fputs("the sparse and the dense walk kernel differ\n", stderr);
    return 1;
  }
  double dense_seconds = 0;
  benchmark::RegisterBenchmark("WalkGram/dense", [&](benchmark::State& state) {
    dense_seconds = time_gram(state, dense_gram);
  })->Unit(benchmark::kMillisecond);
  benchmark::RegisterBenchmark("WalkGram/sparse", [&](benchmark::State& state) {
    const double seconds = time_gram(state, sparse_gram);
    if (dense_seconds > 0) {
      state.counters["times_faster"] = dense_seconds / seconds;
    }
  })->Unit(benchmark::kMillisecond);
  const std::vector<model::Subject> subjects = corpus_subjects();
  register_on_corpus(subjects);
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return 0;
}
