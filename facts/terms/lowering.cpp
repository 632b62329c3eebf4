#include "core/lists.h"
#include "facts/terms/control_flow.h"
#include "facts/terms/summary.h"
#include "facts/terms/translation.h"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace metarel::facts {
namespace {

using BlockId = ControlFlow::BlockId;

/// For each node that touches memory, a dense number for the object that it touches.
std::vector<std::optional<std::size_t>> memory_objects(const ProgramGraph& graph) {
  std::vector<NodeId> parents(graph.nodes.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto root = [&](NodeId id) {
    while (parents[id] != id) {
      id = parents[id] = parents[parents[id]];
    }
    return id;
  };
  std::vector<bool> touches(graph.nodes.size());
  for (const Edge& edge : graph.edges) {
    if (edge.kind == EdgeKind::memory) {
      touches[edge.from] = true;
      if (graph.nodes[edge.to].operation != Operation::call) {
        touches[edge.to] = true;
        parents[root(edge.to)] = root(edge.from);
      }
    }
  }
  std::vector<std::optional<std::size_t>> objects(graph.nodes.size());
  std::size_t count = 0;
  for (NodeId id = 0; id < graph.nodes.size(); ++id) {
    if (touches[id]) {
      std::optional<std::size_t>& object = objects[root(id)];
      object = object ? *object : count++;
      objects[id] = object;
    }
  }
  return objects;
}

/// Walks the blocks once, turning merges into selects and recurrences.
class Lowering {
public:
  Lowering(const ProgramGraph& graph, const GraphIndex& index, const Signature& signature)
      : graph_(graph), index_(index), signature_(signature), flow_(graph, index),
        objects_(memory_objects(graph)), values_(graph.nodes.size()), memory_(flow_.blocks.size()),
        recurrences_(flow_.loops.size()) {
    for (std::size_t loop = 0; loop < flow_.loops.size() && loop < most_loops; ++loop) {
      const std::optional<std::size_t> parent = flow_.loops[loop].parent;
      const LoopSet outer = parent ? program_.loops()[id_of(*parent)].nest : 0;
      program_.loops().push_back({.nest = outer | set_of(id_of(loop))});
    }
    for (const std::optional<std::size_t> object : objects_) {
      memory_.front().resize(std::max(memory_.front().size(), object ? *object + 1 : 0));
    }
  }

  Summary lower() && {
    for (BlockId block = 0; block < flow_.blocks.size(); ++block) {
      enter(block);
      for (const NodeId node : flow_.blocks[block].nodes) {
        if (graph_.nodes[node].operation != Operation::merge) {
          values_[node] = evaluate(node, block);
        }
      }
      for (std::size_t loop = flow_.loops.size(); loop-- > 0;) {
        if (flow_.loops[loop].last == block) {
          close(loop);
        }
      }
    }
    return {.program = std::move(program_), .nodes = std::move(values_)};
  }

private:
  /// What each way into a block brings.
  using Arrival = std::function<TermId(BlockId source, std::size_t position)>;

  struct Recurrence {
    TermId carried = undefined_term;
    Arrival next;
  };

  static LoopId id_of(std::size_t loop) {
    return static_cast<LoopId>(std::min<std::size_t>(loop, most_loops - 1));
  }

  /// The condition on which `block` stays in `loop`, if it is where the loop ends.
  TermId stay_condition(BlockId block, std::size_t loop) {
    const std::vector<BlockId>& next = flow_.blocks[block].successors;
    if (next.size() != 2 || flow_.is_within(next[0], loop) == flow_.is_within(next[1], loop)) {
      return undefined_term;
    }
    const TermId condition = values_[flow_.blocks[block].nodes.back()];
    return flow_.is_within(next[0], loop) ? condition : program_.opposite(condition);
  }

  /// A value of the block `from` as the block `to` sees it. Control left through `exit`, if known.
  TermId leave(TermId value, BlockId from, BlockId to, std::optional<BlockId> exit) {
    for (auto loop = flow_.blocks[from].loop; loop && !flow_.is_within(to, *loop);
         loop = flow_.loops[*loop].parent) {
      if (!program_[value].varies_in(id_of(*loop))) {
        continue;
      }
      TermId stay = undefined_term;
      if (exit) {
        BlockId last = *exit;
        bool is_only_way = true;
        while (last != 0 && !flow_.is_within(last, *loop)) {
          is_only_way = flow_.blocks[last].predecessors.size() == 1;
          last = flow_.blocks[last].dominator;
        }
        stay = is_only_way ? stay_condition(last, *loop) : undefined_term;
      }
      if (program_[value].op == Op::store || program_[value].op == Op::select) {
        value = assuming(program_, value, id_of(*loop), stay, false);
      }
      value = program_.make({.op = Op::after, .loop = id_of(*loop)}, {value, stay});
    }
    return value;
  }

  TermId operand(NodeId node, BlockId user, BlockId way) {
    if (graph_.nodes[node].operation == Operation::constant) {
      return values_[node] = translate(program_, graph_.nodes[node], {});
    }
    return flow_.block_of[node] ? leave(values_[node], *flow_.block_of[node], user, way)
                                : undefined_term;
  }

  /// Chooses by the branches between `first` and `last`. `ends` gives the value for an edge that
  /// ends the choice. The conditions are as the block `viewer` sees them.
  TermId choose(BlockId first, BlockId last, BlockId viewer,
                const std::function<std::optional<TermId>(BlockId, BlockId)>& ends) {
    std::vector<std::optional<TermId>> chosen(last + 1 - first);
    for (BlockId block = last + 1; block-- > first;) {
      std::optional<TermId>& own = chosen[block - first];
      const std::vector<BlockId>& sides = flow_.blocks[block].successors;
      for (const std::size_t next : std::views::reverse(sides)) {
        std::optional<TermId> side = ends(block, next);
        if (!side && next > block && next <= last) {
          side = chosen[next - first];
        }
        if (side && own && side != own) {
          const TermId condition = values_[flow_.blocks[block].nodes.back()];
          side = program_.make(Op::select, {leave(condition, block, viewer, {}), *side, *own});
        }
        own = side ? side : own;
      }
    }
    return chosen.front().value_or(undefined_term);
  }

  /// Joins what arrives at `block`, over the edges that lead forwards or over those that lead back.
  TermId join(BlockId block, bool backwards, const Arrival& arrival) {
    const ControlFlow::Block& own = flow_.blocks[block];
    std::vector<std::pair<BlockId, TermId>> arrivals;
    for (std::size_t position = 0; position < own.predecessors.size(); ++position) {
      const std::optional<BlockId> source = own.predecessors[position];
      if (source && (*source >= block) == backwards) {
        arrivals.emplace_back(*source, arrival(*source, position));
      }
    }
    if (std::ranges::all_of(arrivals, [&](auto one) { return one.second == arrivals[0].second; })) {
      return arrivals.empty() ? undefined_term : arrivals[0].second;
    }
    std::ranges::sort(arrivals);
    return choose(backwards ? block : own.dominator, arrivals.back().first, block,
                  [&](BlockId from, BlockId to) -> std::optional<TermId> {
                    if (to != block || (from >= block) != backwards) {
                      return std::nullopt;
                    }
                    return std::ranges::lower_bound(arrivals, std::pair(from, TermId{0}))->second;
                  });
  }

  TermId merge(BlockId block, bool is_array, bool recurs, const Arrival& arrival) {
    const TermId first = join(block, false, arrival);
    const std::optional<std::size_t> loop = flow_.blocks[block].loop;
    if (!recurs || !loop || flow_.loops[*loop].header != block) {
      return first;
    }
    const LoopId id = id_of(*loop);
    const TermId carried = program_.carried(id, first, program_.loops()[id].nest, is_array);
    recurrences_[*loop].push_back({carried, arrival});
    return carried;
  }

  [[nodiscard]] std::vector<bool> written_in_loop_at(BlockId header) const {
    std::vector<bool> written(memory_.front().size());
    const std::optional<std::size_t> loop = flow_.blocks[header].loop;
    if (!loop || flow_.loops[*loop].header != header) {
      return written;
    }
    for (BlockId block = header; block <= flow_.loops[*loop].last; ++block) {
      for (const NodeId node : flow_.blocks[block].nodes) {
        const Operation operation = graph_.nodes[node].operation;
        if (objects_[node] && (operation == Operation::store || operation == Operation::sort) &&
            flow_.is_within(block, *loop)) {
          written[*objects_[node]] = true;
        }
      }
    }
    return written;
  }

  void enter(BlockId block) {
    const std::vector<bool> written = written_in_loop_at(block);
    for (std::size_t object = 0; block != 0 && object < written.size(); ++object) {
      memory_[block].push_back(
          merge(block, true, written[object], [this, block, object](BlockId source, std::size_t) {
            return leave(memory_[source][object], source, block, source);
          }));
    }
    for (const NodeId node : flow_.blocks[block].nodes) {
      if (graph_.nodes[node].operation != Operation::merge) {
        continue;
      }
      values_[node] =
          merge(block, false, true, [this, block, node](BlockId source, std::size_t position) {
            const std::span<const Edge> edges = index_.into(node, EdgeKind::data);
            return position < edges.size() ? operand(edges[position].from, block, source)
                                           : undefined_term;
          });
    }
  }

  void close(std::size_t loop) {
    const BlockId header = flow_.loops[loop].header;
    for (const Recurrence& recurrence : recurrences_[loop]) {
      program_.close(recurrence.carried, join(header, true, recurrence.next));
    }
    const TermId condition =
        choose(header, flow_.loops[loop].last, header,
               [&](BlockId from, BlockId to) -> std::optional<TermId> {
                 if (!flow_.is_within(from, loop) || (to != header && flow_.is_within(to, loop))) {
                   return std::nullopt;
                 }
                 return to == header ? one_term : zero_term;
               });
    program_.loops()[id_of(loop)].condition = condition;
  }

  TermId size_of(const Extent& extent) {
    TermId size = program_.constant(extent.constant);
    for (const Extent::Term& term : extent.terms) {
      const TermId length = program_.input(static_cast<std::uint32_t>(term.variable), false, false);
      size = program_.make(
          Op::add, {size, program_.make(Op::multiply, {length, program_.constant(term.factor)})});
    }
    return size;
  }

  /// Items are taken to lie side by side, as strides change no relation.
  TermId parameter(NodeId id) {
    const Node& node = graph_.nodes[id];
    const std::size_t count = signature_.variables.size();
    const VariableId variable = node.variable.value_or(count + id);
    if (variable < count && signature_.variables[variable].role == Role::stride) {
      return one_term;
    }
    for (const Variable& matrix : signature_.variables) {
      if (matrix.stride == variable) {
        return size_of(matrix.column_major ? matrix.rows : matrix.columns);
      }
    }
    const bool is_array = objects_[id].has_value();
    return program_.input(static_cast<std::uint32_t>(variable),
                          is_array || node.role != NodeRole::index, is_array);
  }

  TermId access(NodeId id, TermId& array, std::span<const TermId> operands) {
    const Node& node = graph_.nodes[id];
    const Term shape{.op = node.operation == Operation::load ? Op::load : Op::store,
                     .variable = static_cast<std::uint32_t>(node.variable.value_or(no_variable))};
    const TermId size = program_.constant(static_cast<double>(node.constant.value_or(1)));
    const TermId index = program_.make(Op::divide, {operands.front(), size});
    if (node.operation == Operation::load) {
      return program_.make(shape, {array, index});
    }
    array = program_.make(shape, {array, index, operands.back()});
    return operands.back();
  }

  /// A sort's operands are addresses, which an access to the same object converts to elements.
  TermId sorted_count(NodeId sort, std::span<const TermId> operands) {
    for (NodeId id = 0; id < objects_.size() && operands.size() == 2; ++id) {
      const Node& node = graph_.nodes[id];
      if (objects_[id] == objects_[sort] && node.constant) {
        return program_.make(Op::divide, {program_.make(Op::subtract, {operands[1], operands[0]}),
                                          program_.constant(static_cast<double>(*node.constant))});
      }
    }
    return undefined_term;
  }

  TermId evaluate(NodeId id, BlockId block) {
    const Node& node = graph_.nodes[id];
    auto operands = mapped(index_.into(id, EdgeKind::data),
                           [&](const Edge& edge) { return operand(edge.from, block, block); });
    TermId elsewhere = undefined_term;
    TermId& array = objects_[id] ? memory_[block][*objects_[id]] : elsewhere;
    switch (node.operation) {
    case Operation::parameter:
    case Operation::allocate: {
      const TermId value = node.operation == Operation::parameter ? parameter(id) : undefined_term;
      array = value;
      return objects_[id] || node.operation == Operation::allocate ? zero_term : value;
    }
    case Operation::load:
    case Operation::store:
      if (!objects_[id] && node.operation == Operation::load) {
        array = program_.input(static_cast<std::uint32_t>(signature_.variables.size()), true, true);
      }
      return operands.empty() ? undefined_term : access(id, array, operands);
    case Operation::sort:
      return array = program_.make(Op::sort, {array, sorted_count(id, operands)});
    case Operation::output:
      return objects_[id] ? array : translate(program_, node, operands);
    case Operation::call:
      for (const Edge& edge : index_.into(id, EdgeKind::memory)) {
        const TermId index = program_.make({.op = Op::opaque}, {zero_term});
        operands.push_back(program_.make(Op::load, {memory_[block][*objects_[edge.from]], index}));
      }
      [[fallthrough]];
    default:
      return translate(program_, node, operands);
    }
  }

  const ProgramGraph& graph_;
  const GraphIndex& index_;
  const Signature& signature_;
  ControlFlow flow_;
  std::vector<std::optional<std::size_t>> objects_;
  Program program_;
  std::vector<TermId> values_;
  /// The content of each object at the end of each block.
  std::vector<std::vector<TermId>> memory_;
  std::vector<std::vector<Recurrence>> recurrences_;
};

} // namespace

Summary lower(const ProgramGraph& graph, const GraphIndex& index, const Signature& signature) {
  return Lowering(graph, index, signature).lower();
}

} // namespace metarel::facts
