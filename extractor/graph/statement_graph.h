#pragma once

#include "core/program_graph.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/MapVector.h>

#include <vector>

namespace llvm {
class BasicBlock;
class Function;
class Value;
} // namespace llvm

namespace metarel::extractor {

/// A node that reads or writes the memory that `pointer` points into.
struct MemoryAccess {
  NodeId node = 0;
  const llvm::Value* pointer = nullptr;
  bool reads = false;
  bool writes = false;
};

/// The consecutive statements of a basic block. Constants lie among them, but are no statements.
struct BlockNodes {
  std::vector<NodeId> statements;
  std::vector<MemoryAccess> accesses;
};

/// A function's nodes, with the edges of control flow and of data in registers.
struct StatementGraph {
  ProgramGraph graph;
  /// The reachable blocks, in reverse post-order.
  llvm::MapVector<const llvm::BasicBlock*, BlockNodes> blocks;
};

[[nodiscard]] StatementGraph statements_of(const llvm::Function& function);

} // namespace metarel::extractor
