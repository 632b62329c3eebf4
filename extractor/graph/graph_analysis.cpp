#include "extractor/graph/graph_analysis.h"

#include "extractor/graph/memory_objects.h"
#include "extractor/graph/statement_graph.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/CFG.h>

#include <algorithm>
#include <map>

namespace metarel::extractor {
namespace {

/// Writes never hide earlier ones completely, so each depends on those before it. A read is tied to
/// this many of the nearest, and reaches the rest through them.
constexpr std::size_t most_reaching_writes = 8;

/// Ascending.
using Writes = llvm::SmallVector<NodeId, 4>;

bool add_writes(Writes& into, const Writes& from) {
  Writes all;
  std::ranges::set_union(into, from, std::back_inserter(all));
  if (all.size() > most_reaching_writes) {
    all.erase(all.begin() + 1, all.end() - (most_reaching_writes - 1));
  }
  return std::exchange(into, all) != all;
}

/// The accesses to one object, block by block.
using Accesses = llvm::DenseMap<const llvm::BasicBlock*, std::vector<MemoryAccess>>;

void connect_object(StatementGraph& statements, const Accesses& accesses,
                    std::optional<VariableId> variable) {
  llvm::DenseMap<const llvm::BasicBlock*, Writes> reaching;
  const auto walk = [&](const llvm::BasicBlock* block, bool connects) {
    Writes writes = reaching.lookup(block);
    const auto own = accesses.find(block);
    if (own == accesses.end()) {
      return writes;
    }
    for (const MemoryAccess& access : own->second) {
      Node& node = statements.graph.nodes[access.node];
      if (connects && family_of(node.operation) == OperationFamily::memory && access.reads) {
        node.variable = variable;
      }
      for (const NodeId write : connects ? writes : Writes()) {
        statements.graph.edges.push_back({write, access.node, EdgeKind::memory, 0});
      }
      if (access.writes) {
        writes = {access.node};
      }
    }
    return writes;
  };
  for (bool changed = true; changed;) {
    changed = false;
    for (const auto& [block, nodes] : statements.blocks) {
      const Writes writes = walk(block, false);
      for (const llvm::BasicBlock* next : llvm::successors(block)) {
        changed |= !writes.empty() && add_writes(reaching[next], writes);
      }
    }
  }
  for (const auto& [block, nodes] : statements.blocks) {
    walk(block, true);
  }
}

void add_memory_dependences(StatementGraph& statements, const llvm::Function& function) {
  MemoryObjects objects(function);
  std::map<MemoryObjects::Id, Accesses> by_object;
  llvm::DenseMap<MemoryObjects::Id, VariableId> variables;
  for (const auto& [block, nodes] : statements.blocks) {
    for (const MemoryAccess& access : nodes.accesses) {
      const MemoryObjects::Id object = objects.object_of(access.pointer);
      by_object[object][block].push_back(access);
      const Node& node = statements.graph.nodes[access.node];
      if (!access.reads && node.variable) {
        variables.try_emplace(object, *node.variable);
      }
    }
  }
  for (const auto& [object, accesses] : by_object) {
    const auto found = variables.find(object);
    connect_object(statements, accesses,
                   found == variables.end() ? std::nullopt : std::optional(found->second));
  }
}

/// A block depends on a side of a branch if it post-dominates that side but not the branch.
void add_control_dependences(StatementGraph& statements, const llvm::PostDominatorTree& tree) {
  for (const auto& [block, nodes] : statements.blocks) {
    if (llvm::succ_size(block) < 2) {
      continue;
    }
    const llvm::DomTreeNode* joined = tree.getNode(block)->getIDom();
    for (const auto& [side, next] : llvm::enumerate(llvm::successors(block))) {
      for (const llvm::DomTreeNode* at = tree.getNode(next);
           at != joined && at->getBlock() != nullptr; at = at->getIDom()) {
        for (const NodeId dependent : statements.blocks.find(at->getBlock())->second.statements) {
          statements.graph.edges.push_back({nodes.statements.back(), dependent,
                                            EdgeKind::control_dependence,
                                            static_cast<std::uint16_t>(side)});
        }
      }
    }
  }
}

/// Data spreads from the data parameters. A buffer's content is data, but its address is not.
void spread_roles(StatementGraph& statements) {
  ProgramGraph& graph = statements.graph;
  std::vector<bool> is_buffer(graph.nodes.size());
  for (const MemoryAccess& access : statements.blocks.front().second.accesses) {
    is_buffer[access.node] = !access.reads;
  }
  std::vector<std::vector<NodeId>> users(graph.nodes.size());
  for (const Edge& edge : graph.edges) {
    if (edge.kind == EdgeKind::memory || (edge.kind == EdgeKind::data && !is_buffer[edge.from])) {
      users[edge.from].push_back(edge.to);
    }
  }
  std::vector<NodeId> pending;
  for (NodeId id = 0; id < graph.nodes.size(); ++id) {
    if (graph.nodes[id].role == NodeRole::data) {
      pending.push_back(id);
    }
  }
  while (!pending.empty()) {
    const NodeId id = pending.back();
    pending.pop_back();
    for (const NodeId user : users[id]) {
      if (std::exchange(graph.nodes[user].role, NodeRole::data) != NodeRole::data) {
        pending.push_back(user);
      }
    }
  }
}

} // namespace

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): LLVM takes its address.
llvm::AnalysisKey GraphAnalysis::Key;

ProgramGraph GraphAnalysis::run(llvm::Function& function, llvm::FunctionAnalysisManager& analyses) {
  StatementGraph statements = statements_of(function);
  add_memory_dependences(statements, function);
  add_control_dependences(statements,
                          analyses.getResult<llvm::PostDominatorTreeAnalysis>(function));
  spread_roles(statements);
  std::vector<Edge>& edges = statements.graph.edges;
  std::ranges::sort(edges);
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  return std::move(statements.graph);
}

} // namespace metarel::extractor
