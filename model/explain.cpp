#include "core/lists.h"
#include "model/model.h"
#include "model/storage/model_data.h"

#include <algorithm>
#include <cmath>

namespace metarel::model {
namespace {

constexpr std::size_t influences_shown = 3;
constexpr std::size_t neighbours_shown = 3;
constexpr double least_influence = 0.01;
/// Each line costs a prediction, so a long function has only its weightiest lines tried.
constexpr std::size_t most_lines_tried = 64;

/// The log odds that remain when something is taken from the subject.
struct Ablation {
  unsigned line = 0;
  std::string text;
  std::vector<float> log_odds;
};

std::vector<float> log_odds_of(const ModelData& model, const Subject& subject) {
  SubjectFeatures features(subject, model.graph);
  return model.probability.ask(features).log_odds;
}

/// The nodes of a line stay as blanks, so that what lies before and after them stays connected.
Subject without_line(Subject subject, unsigned line) {
  for (NodeId id = 0; id < subject.view.nodes.size(); ++id) {
    Node& node = subject.view.nodes[id];
    if (node.line == line && id != subject.view.focus) {
      node = {.role = node.role};
    }
  }
  return subject;
}

Subject without_fact(Subject subject, Fact fact) {
  std::erase(subject.view.nodes[*subject.view.focus].facts, fact);
  std::erase(subject.view.traits, fact);
  return subject;
}

std::vector<Ablation> line_ablations(const ModelData& model, const Subject& subject) {
  struct Line {
    unsigned number = 0;
    std::size_t data_nodes = 0;
    /// The text of its last operation on data, which is the outermost.
    std::string_view text;
  };
  std::map<unsigned, Line> by_number;
  for (const Node& node : subject.view.nodes) {
    if (node.line == 0 || family_of(node.operation) == OperationFamily::boundary) {
      continue;
    }
    Line& line = by_number[node.line];
    line.number = node.line;
    if (node.role != NodeRole::index || line.data_nodes == 0) {
      line.text = node.text;
    }
    line.data_nodes += node.role != NodeRole::index ? 1 : 0;
  }
  auto lines = mapped(by_number, [](const auto& entry) { return entry.second; });
  std::ranges::stable_sort(lines, std::greater{}, &Line::data_nodes);
  lines.resize(std::min(lines.size(), most_lines_tried));
  return mapped(lines, [&](const Line& line) {
    return Ablation{line.number, std::string(line.text),
                    log_odds_of(model, without_line(subject, line.number))};
  });
}

std::vector<Ablation> fact_ablations(const ModelData& model, const Subject& subject,
                                     const DescribeFact& describe) {
  std::vector<Ablation> ablations;
  if (subject.view.focus) {
    std::vector<Fact> facts = subject.view.nodes[*subject.view.focus].facts;
    // The first trait says how far the others can be trusted.
    append(facts, {subject.view.traits.begin() + (subject.view.traits.empty() ? 0 : 1),
                   subject.view.traits.end()});
    for (const Fact fact : facts) {
      ablations.push_back({0, describe(fact), log_odds_of(model, without_fact(subject, fact))});
    }
  }
  return ablations;
}

std::vector<Explanation::Influence> strongest(const std::vector<Ablation>& ablations,
                                              std::size_t relation, float whole) {
  std::vector<Explanation::Influence> influences;
  for (const Ablation& ablation : ablations) {
    const double weight = whole - ablation.log_odds[relation];
    if (std::abs(weight) >= least_influence) {
      influences.push_back({ablation.line, ablation.text, weight});
    }
  }
  std::ranges::stable_sort(influences, std::greater{},
                           [](const auto& influence) { return std::abs(influence.weight); });
  influences.resize(std::min(influences.size(), influences_shown));
  return influences;
}

} // namespace

std::map<std::string, Explanation, std::less<>> Model::explain(const Subject& subject,
                                                               const DescribeFact& describe) const {
  const Panel& panel = data_->probability;
  SubjectFeatures features(subject, data_->graph);
  const std::vector<float> whole = panel.ask(features).log_odds;
  const std::vector<Ablation> lines = line_ablations(*data_, subject);
  const std::vector<Ablation> facts = fact_ablations(*data_, subject, describe);
  const std::vector<Neighbours::Match> matches =
      data_->neighbours.nearest(panel.sketch(features), neighbours_shown, panel.relations.size());

  std::map<std::string, Explanation, std::less<>> explanations;
  for (std::size_t index = 0; index < panel.relations.size(); ++index) {
    Explanation& explanation = explanations[panel.relations[index]];
    explanation.lines = strongest(lines, index, whole[index]);
    explanation.facts = strongest(facts, index, whole[index]);
    for (const auto& [entry, similarity] : matches) {
      explanation.neighbours.push_back({entry.function, similarity, entry.labels[index]});
    }
  }
  return explanations;
}

} // namespace metarel::model
