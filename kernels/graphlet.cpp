#include "kernels/graphlet.h"

#include "core/lists.h"

#include <algorithm>
#include <array>

namespace metarel::kernels {
namespace {

constexpr std::size_t smallest_graphlet = 3;
constexpr std::size_t largest_graphlet = 5;

/// All edges between a node and one neighbour, as sums of their labels.
struct Link {
  NodeId node = 0;
  Hash out = 0;
  Hash in = 0;
};

/// A graph without hubs, whose loops have become part of their nodes' labels.
struct Skeleton {
  std::vector<Hash> labels;
  std::vector<std::vector<Link>> links;
};

Skeleton skeleton_of(const ProgramGraph& graph, GraphKind kind, Detail detail,
                     std::size_t most_neighbours) {
  Skeleton skeleton{node_labels(graph, detail), std::vector<std::vector<Link>>(graph.nodes.size())};
  const auto link = [&](NodeId from, NodeId to, Hash out, Hash in) {
    std::vector<Link>& links = skeleton.links[from];
    const auto found = std::ranges::find(links, to, &Link::node);
    if (found != links.end()) {
      found->out += out;
      found->in += in;
    } else if (links.size() <= most_neighbours) {
      links.push_back({to, out, in});
    }
  };
  for (const Edge& edge : graph.edges) {
    if (!includes(kind, edge.kind)) {
      continue;
    }
    const Hash label = label_of(edge, graph);
    if (edge.from == edge.to) {
      skeleton.labels[edge.from] += label;
    } else {
      link(edge.from, edge.to, label, 0);
      link(edge.to, edge.from, 0, label);
    }
  }
  auto is_hub = mapped(skeleton.links, [&](const std::vector<Link>& links) {
    return links.size() > most_neighbours;
  });
  for (std::size_t node = 0; node < is_hub.size(); ++node) {
    std::erase_if(skeleton.links[node],
                  [&](const Link& other) { return is_hub[node] || is_hub[other.node]; });
  }
  return skeleton;
}

struct Graphlet {
  std::size_t size = 0;
  std::array<NodeId, largest_graphlet> nodes{};
  std::array<Hash, largest_graphlet> labels{};
  std::array<std::array<Hash, largest_graphlet>, largest_graphlet> edges{};
};

/// The least hash over the orders of the nodes. Sorting them by their surroundings first leaves
/// only the orders among look-alikes to try.
Hash canonical_hash(const Graphlet& graphlet) {
  const std::size_t size = std::min(graphlet.size, largest_graphlet);
  std::array<Hash, largest_graphlet> colours = graphlet.labels;
  for (std::size_t from = 0; from < size; ++from) {
    for (std::size_t to = 0; to < size; ++to) {
      colours[from] += graphlet.edges[from][to] * (graphlet.labels[to] | 1U);
      colours[to] += graphlet.edges[from][to] * ((graphlet.labels[from] >> 7U) | 1U);
    }
  }
  std::array<std::size_t, largest_graphlet> order{};
  for (std::size_t node = 0; node < size; ++node) {
    std::size_t place = node;
    for (; place > 0 && colours[order[place - 1]] > colours[node]; --place) {
      order[place] = order[place - 1];
    }
    order[place] = node;
  }
  const auto next_order = [&] {
    for (std::size_t first = 0, last = 0; first < size; first = last) {
      while (last < size && colours[order[last]] == colours[order[first]]) {
        ++last;
      }
      if (std::next_permutation(order.data() + first, order.data() + last)) {
        return true;
      }
    }
    return false;
  };
  Hash least = UINT64_MAX;
  do {
    Hash hash = hash_text("graphlet");
    for (std::size_t from = 0; from < size; ++from) {
      Hash row = graphlet.labels[order[from]];
      for (std::size_t to = 0; to < size; ++to) {
        row = (row * 0x9e3779b97f4a7c15ULL) + graphlet.edges[order[from]][order[to]];
      }
      hash = scramble(hash + row);
    }
    least = std::min(least, hash);
  } while (next_order());
  return scramble(least);
}

/// Wernicke's ESU algorithm, which meets each connected set of nodes once.
class GraphletCensus {
public:
  GraphletCensus(const Skeleton& skeleton, std::size_t largest, std::size_t budget)
      : skeleton_(skeleton), largest_(largest), budget_(budget), touched_(skeleton.labels.size()) {}

  /// Nothing if the budget runs out.
  std::optional<Features> run() && {
    for (NodeId root = 0; root < skeleton_.labels.size(); ++root) {
      candidates_ = {root};
      touched_[root] = true;
      extend(0);
      if (count_ > budget_) {
        return std::nullopt;
      }
    }
    return std::move(counter_).take();
  }

private:
  void extend(std::size_t first) {
    const std::size_t end = candidates_.size();
    for (std::size_t index = first; index < end && count_ <= budget_; ++index) {
      const NodeId node = candidates_[index];
      push(node);
      if (graphlet_.size >= smallest_graphlet) {
        counter_.add(canonical_hash(graphlet_));
        ++count_;
      }
      if (graphlet_.size < largest_) {
        offer_neighbours(node);
        extend(index + 1);
        for (; candidates_.size() > end; candidates_.pop_back()) {
          touched_[candidates_.back()] = false;
        }
      }
      --graphlet_.size;
    }
  }

  void offer_neighbours(NodeId node) {
    for (const Link& link : skeleton_.links[node]) {
      if (!touched_[link.node]) {
        touched_[link.node] = true;
        candidates_.push_back(link.node);
      }
    }
  }

  void push(NodeId node) {
    const std::size_t place = graphlet_.size++;
    graphlet_.nodes[place] = node;
    graphlet_.labels[place] = skeleton_.labels[node];
    const std::vector<Link>& links = skeleton_.links[node];
    for (std::size_t other = 0; other < place; ++other) {
      const auto link = std::ranges::find(links, graphlet_.nodes[other], &Link::node);
      graphlet_.edges[place][other] = link == links.end() ? 0 : link->out;
      graphlet_.edges[other][place] = link == links.end() ? 0 : link->in;
    }
  }

  const Skeleton& skeleton_;
  std::size_t largest_;
  std::size_t budget_;
  std::size_t count_ = 0;
  /// Earlier roots, and the nodes that are or were candidates for the current set.
  std::vector<bool> touched_;
  std::vector<NodeId> candidates_;
  Graphlet graphlet_;
  FeatureCounter counter_;
};

} // namespace

Features graphlet_features(const ProgramGraph& graph, GraphKind kind, Detail detail,
                           const GraphletOptions& options) {
  const Skeleton skeleton = skeleton_of(graph, kind, detail, options.most_neighbours);
  for (std::size_t largest = largest_graphlet; largest > smallest_graphlet; --largest) {
    if (auto features = GraphletCensus(skeleton, largest, options.most_graphlets).run()) {
      return std::move(*features);
    }
  }
  return *GraphletCensus(skeleton, smallest_graphlet, SIZE_MAX).run();
}

} // namespace metarel::kernels
