#pragma once

#include "core/program_graph.h"
#include "facts/terms/graph_index.h"

#include <cstddef>
#include <optional>
#include <vector>

namespace metarel::facts {

/// The basic blocks of a graph in reverse post-order, with their dominators and natural loops.
struct ControlFlow {
  using BlockId = std::size_t;

  struct Block {
    std::vector<NodeId> nodes;
    /// In the order of a branch's sides.
    std::vector<BlockId> successors;
    /// In the order of a merge's operands. One that cannot be reached is absent.
    std::vector<std::optional<BlockId>> predecessors;
    BlockId dominator = 0;
    /// The innermost loop around it.
    std::optional<std::size_t> loop;
  };

  struct NaturalLoop {
    BlockId header = 0;
    /// The last block of the loop in reverse post-order.
    BlockId last = 0;
    std::optional<std::size_t> parent;
  };

  ControlFlow(const ProgramGraph& graph, const GraphIndex& index);

  [[nodiscard]] bool is_within(BlockId block, std::size_t loop) const;

  std::vector<Block> blocks;
  /// Outer loops come first.
  std::vector<NaturalLoop> loops;
  /// Absent for constants and for nodes that cannot be reached.
  std::vector<std::optional<BlockId>> block_of;

private:
  void find_blocks(NodeId entry, const GraphIndex& index);
  void find_dominators();
  void find_loops();
};

} // namespace metarel::facts
