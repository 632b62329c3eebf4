#include "facts/terms/control_flow.h"

#include <algorithm>

namespace metarel::facts {

ControlFlow::ControlFlow(const ProgramGraph& graph, const GraphIndex& index)
    : block_of(graph.nodes.size()) {
  const auto entry = std::ranges::find(graph.nodes, Operation::entry, &Node::operation);
  find_blocks(entry == graph.nodes.end() ? 0 : static_cast<NodeId>(entry - graph.nodes.begin()),
              index);
  find_dominators();
  find_loops();
}

bool ControlFlow::is_within(BlockId block, std::size_t loop) const {
  std::optional<std::size_t> around = blocks[block].loop;
  while (around && *around != loop) {
    around = loops[*around].parent;
  }
  return around.has_value();
}

void ControlFlow::find_blocks(NodeId entry, const GraphIndex& index) {
  struct Visit {
    std::vector<NodeId> nodes;
    std::size_t sides_done = 0;
  };
  std::vector<bool> seen(block_of.size());
  std::vector<Visit> path;
  const auto enter = [&](NodeId node) {
    Visit visit;
    for (bool goes_on = true; goes_on;) {
      seen[node] = true;
      visit.nodes.push_back(node);
      const std::span<const Edge> next = index.flow_from(node);
      goes_on = next.size() == 1 && !seen[next.front().to] &&
                index.into(next.front().to, EdgeKind::control_flow).size() == 1;
      node = goes_on ? next.front().to : node;
    }
    path.push_back(std::move(visit));
  };
  for (enter(entry); !path.empty();) {
    const std::span<const Edge> next = index.flow_from(path.back().nodes.back());
    if (path.back().sides_done == next.size()) {
      blocks.push_back({.nodes = std::move(path.back().nodes)});
      path.pop_back();
    } else if (const NodeId node = next[next.size() - ++path.back().sides_done].to; !seen[node]) {
      enter(node);
    }
  }
  std::ranges::reverse(blocks);
  for (BlockId id = 0; id < blocks.size(); ++id) {
    for (const NodeId node : blocks[id].nodes) {
      block_of[node] = id;
    }
  }
  for (Block& block : blocks) {
    for (const Edge& edge : index.flow_from(block.nodes.back())) {
      block.successors.push_back(*block_of[edge.to]);
    }
    std::optional<NodeId> previous;
    for (const Edge& edge : index.into(block.nodes.front(), EdgeKind::control_flow)) {
      if (previous != edge.from) {
        block.predecessors.push_back(block_of[edge.from]);
      }
      previous = edge.from;
    }
  }
}

/// Edges that lead backwards are left out, which is exact for structured control flow.
void ControlFlow::find_dominators() {
  for (BlockId id = 1; id < blocks.size(); ++id) {
    std::optional<BlockId> common;
    for (const std::optional<BlockId> source : blocks[id].predecessors) {
      if (!source || *source >= id) {
        continue;
      }
      BlockId other = *source;
      for (common = common.value_or(other); *common != other;) {
        BlockId& later = *common > other ? *common : other;
        later = blocks[later].dominator;
      }
    }
    blocks[id].dominator = common.value_or(0);
  }
}

void ControlFlow::find_loops() {
  for (BlockId header = 0; header < blocks.size(); ++header) {
    std::vector<BlockId> pending;
    for (const std::optional<BlockId> source : blocks[header].predecessors) {
      if (source && *source >= header) {
        pending.push_back(*source);
      }
    }
    if (pending.empty()) {
      continue;
    }
    const std::size_t loop = loops.size();
    loops.push_back({header, header, blocks[header].loop});
    blocks[header].loop = loop;
    while (!pending.empty()) {
      const BlockId id = pending.back();
      pending.pop_back();
      if (id > header && blocks[id].loop != loop) {
        blocks[id].loop = loop;
        loops[loop].last = std::max(loops[loop].last, id);
        for (const std::optional<BlockId> source : blocks[id].predecessors) {
          pending.push_back(source.value_or(0));
        }
      }
    }
  }
}

} // namespace metarel::facts
