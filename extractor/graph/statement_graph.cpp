#include "extractor/graph/statement_graph.h"

#include "core/adapter.h"
#include "extractor/graph/markers.h"
#include "extractor/graph/operations.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Operator.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <string>

namespace metarel::extractor {
namespace {

std::optional<Number> number_in(const llvm::Value& value) {
  if (const auto* integer = llvm::dyn_cast<llvm::ConstantInt>(&value)) {
    return integer->getBitWidth() == 1 ? static_cast<Number>(integer->getZExtValue())
                                       : integer->getValue().signedRoundToDouble();
  }
  if (const auto* real = llvm::dyn_cast<llvm::ConstantFP>(&value)) {
    llvm::APFloat number = real->getValueAPF();
    bool rounded = false;
    number.convert(llvm::APFloat::IEEEdouble(), llvm::APFloat::rmNearestTiesToEven, &rounded);
    return number.convertToDouble();
  }
  if (llvm::isa<llvm::UndefValue>(value)) {
    return std::numeric_limits<Number>::quiet_NaN();
  }
  return llvm::cast<llvm::Constant>(value).isNullValue() ? std::optional<Number>(0) : std::nullopt;
}

/// The line in the file of the function itself, also for code inlined from another file.
unsigned line_of(const llvm::Instruction& instruction) {
  llvm::SmallVector<const llvm::DILocation*> places;
  for (const llvm::DILocation* place = instruction.getDebugLoc(); place != nullptr;
       place = place->getInlinedAt()) {
    if (place->getFilename() != added_file) {
      places.push_back(place);
    }
  }
  for (const llvm::DILocation* place : places) {
    if (place->getLine() != 0 && place->getFile() == places.back()->getFile()) {
      return place->getLine();
    }
  }
  return 0;
}

std::string_view symbol_of(Operation operation) {
  static const std::map<Operation, std::string_view> symbols = {
      {Operation::add, "+"},           {Operation::subtract, "-"},    {Operation::multiply, "*"},
      {Operation::divide, "/"},        {Operation::remainder, "%"},   {Operation::bit_and, "&"},
      {Operation::bit_or, "|"},        {Operation::bit_xor, "^"},     {Operation::shift_left, "<<"},
      {Operation::shift_right, ">>"},  {Operation::equal, "=="},      {Operation::not_equal, "!="},
      {Operation::less, "<"},          {Operation::less_equal, "<="}, {Operation::greater, ">"},
      {Operation::greater_equal, ">="}};
  const auto found = symbols.find(operation);
  return found == symbols.end() ? "" : found->second;
}

class StatementWriter {
public:
  explicit StatementWriter(const llvm::Function& function) : function_(function) {}

  StatementGraph write() && {
    const llvm::ReversePostOrderTraversal<const llvm::Function*> order(&function_);
    for (const llvm::BasicBlock* block : order) {
      result_.blocks[block];
    }
    block_ = &result_.blocks.front().second;
    add_statement({Operation::entry}, "");
    add_parameters();
    for (auto& [block, nodes] : result_.blocks) {
      block_ = &nodes;
      for (const llvm::Instruction& instruction : *block) {
        line_ = line_of(instruction);
        add_instruction(instruction);
      }
    }
    for (const auto& [block, nodes] : result_.blocks) {
      connect_flow(*block, nodes);
      connect_merges(*block);
    }
    write_texts();
    return std::move(result_);
  }

private:
  NodeId add_node(Meaning meaning, llvm::StringRef name) {
    Node node;
    node.operation = meaning.operation;
    node.callee = meaning.callee;
    node.line = line_;
    result_.graph.nodes.push_back(std::move(node));
    names_.push_back(name.str());
    return static_cast<NodeId>(names_.size() - 1);
  }

  NodeId add_statement(Meaning meaning, llvm::StringRef name,
                       llvm::ArrayRef<NodeId> operands = {}) {
    const NodeId id = add_node(meaning, name);
    block_->statements.push_back(id);
    for (const auto& [position, operand] : llvm::enumerate(operands)) {
      connect(operand, id, EdgeKind::data, position);
    }
    return id;
  }

  NodeId add_constant(std::optional<Number> value, llvm::StringRef name = "constant") {
    const NodeId id = add_node({Operation::constant}, value ? to_text(*value) : name.str());
    node(id).constant = value;
    return id;
  }

  Node& node(NodeId id) { return result_.graph.nodes[id]; }

  void connect(NodeId from, NodeId to, EdgeKind kind, std::size_t position) {
    result_.graph.edges.push_back({from, to, kind, static_cast<std::uint16_t>(position)});
  }

  NodeId operand(const llvm::Value* value) {
    if (const auto found = nodes_.find(value); found != nodes_.end()) {
      return found->second;
    }
    if (const auto* address = llvm::dyn_cast<llvm::GEPOperator>(value);
        address != nullptr && llvm::isa<llvm::Constant>(value)) {
      llvm::APInt offset(function_.getDataLayout().getIndexTypeSizeInBits(value->getType()), 0);
      const llvm::Value* base =
          value->stripAndAccumulateConstantOffsets(function_.getDataLayout(), offset, true);
      return add_constant(offset.signedRoundToDouble(), base->getName());
    }
    if (llvm::isa<llvm::GlobalValue>(value)) {
      const NodeId id = add_constant(0);
      names_[id] = value->getName().str();
      return id;
    }
    return add_constant(llvm::isa<llvm::Constant>(value) ? number_in(*value) : std::nullopt);
  }

  void add_parameters() {
    for (const llvm::Argument& argument : function_.args()) {
      const llvm::AttributeSet marks = function_.getAttributes().getParamAttrs(argument.getArgNo());
      const bool is_buffer = argument.getType()->isPointerTy();
      const bool is_read = !marks.hasAttribute(marker::unread_attribute);
      if (!is_read && argument.use_empty()) {
        continue;
      }
      const NodeId id =
          add_statement({is_read ? Operation::parameter : Operation::allocate}, argument.getName());
      nodes_[&argument] = id;
      VariableId variable = 0;
      if (!marks.getAttribute(marker::variable_attribute)
               .getValueAsString()
               .getAsInteger(10, variable)) {
        node(id).variable = variable;
      }
      const bool is_data = node(id).variable ? !marks.hasAttribute(marker::index_attribute)
                                             : !argument.getType()->isIntegerTy();
      node(id).role = is_read && is_data ? NodeRole::data : NodeRole::index;
      if (is_buffer) {
        block_->accesses.push_back({id, &argument, false, true});
      }
    }
  }

  /// One node for each term of the offset. Its constant is the term's scale in bytes.
  NodeId add_address(const llvm::GetElementPtrInst& address) {
    const llvm::DataLayout& layout = function_.getDataLayout();
    const unsigned width = layout.getIndexTypeSizeInBits(address.getType());
    llvm::MapVector<llvm::Value*, llvm::APInt> terms;
    llvm::APInt offset(width, 0);
    NodeId id = operand(address.getPointerOperand());
    if (!address.collectOffset(layout, width, terms, offset)) {
      return add_statement({Operation::other}, "", {id});
    }
    const auto advance = [&](NodeId index, Number scale) {
      id = add_statement({Operation::address}, address.getName(), {id, index});
      node(id).constant = scale;
    };
    for (const auto& [index, scale] : terms) {
      advance(operand(index), scale.signedRoundToDouble());
    }
    if (!offset.isZero()) {
      const Number size =
          layout.getTypeAllocSize(address.getResultElementType()).getKnownMinValue();
      const Number scale =
          size > 0 && std::fmod(offset.signedRoundToDouble(), size) == 0 ? size : 1;
      advance(add_constant(offset.signedRoundToDouble() / scale), scale);
    }
    return id;
  }

  NodeId add_access(const llvm::Value* pointer, llvm::Type* type, std::optional<NodeId> stored) {
    llvm::SmallVector<NodeId> operands{operand(pointer)};
    if (stored) {
      operands.push_back(*stored);
    }
    const NodeId id = add_statement({stored ? Operation::store : Operation::load}, "", operands);
    node(id).constant = function_.getDataLayout().getTypeAllocSize(type).getKnownMinValue();
    block_->accesses.push_back({id, pointer, true, stored.has_value()});
    return id;
  }

  NodeId add_call(const llvm::CallBase& call) {
    const Meaning meaning = meaning_of(call);
    llvm::SmallVector<const llvm::Value*> arguments(call.args());
    if (meaning.operation == Operation::output) {
      arguments.erase(arguments.begin());
    } else if (meaning.operation == Operation::allocate) {
      arguments.clear();
    } else if (meaning.operation == Operation::absolute) {
      arguments.resize(1);
    }
    llvm::SmallVector<NodeId> operands;
    for (const llvm::Value* argument : arguments) {
      operands.push_back(operand(argument));
    }
    const NodeId id = add_statement(meaning, "", operands);
    if (meaning.operation == Operation::output) {
      node(id).variable = llvm::cast<llvm::ConstantInt>(call.getArgOperand(0))->getZExtValue();
    } else if (meaning.operation == Operation::allocate) {
      block_->accesses.push_back({id, &call, false, true});
    } else if (meaning.operation == Operation::call && meaning.callee.empty()) {
      callees_[id] = call.getCalledOperand()->getName();
    }
    const bool sorts = meaning.operation == Operation::sort;
    for (const llvm::Value* pointer : arguments) {
      if (!pointer->getType()->isPointerTy() || llvm::isa<llvm::Function>(pointer)) {
        continue;
      }
      block_->accesses.push_back({id, pointer, true, sorts});
      if (sorts) {
        break;
      }
      if (meaning.operation == Operation::call && may_write(call, pointer)) {
        add_access(pointer, llvm::Type::getInt8Ty(call.getContext()), id);
      }
    }
    return id;
  }

  static bool may_write(const llvm::CallBase& call, const llvm::Value* pointer) {
    const llvm::Value* object = pointer->stripInBoundsOffsets();
    const auto* argument = llvm::dyn_cast<llvm::Argument>(object);
    return !call.onlyReadsMemory() && !llvm::isa<llvm::Constant>(object) &&
           (argument == nullptr || !argument->onlyReadsMemory());
  }

  NodeId add_plain(const llvm::Instruction& instruction) {
    const Meaning meaning = meaning_of(instruction);
    llvm::SmallVector<NodeId> operands;
    if (!llvm::isa<llvm::PHINode, llvm::AllocaInst>(instruction)) {
      for (const llvm::Value* value : instruction.operand_values()) {
        if (!llvm::isa<llvm::BasicBlock>(value)) {
          operands.push_back(operand(value));
        }
      }
    }
    const bool is_named = llvm::isa<llvm::PHINode, llvm::AllocaInst>(instruction);
    const NodeId id = add_statement(meaning, is_named ? instruction.getName() : "", operands);
    if (llvm::isa<llvm::AllocaInst>(instruction)) {
      block_->accesses.push_back({id, &instruction, false, true});
    }
    return id;
  }

  void add_instruction(const llvm::Instruction& instruction) {
    NodeId id = 0;
    if (keeps_value(instruction)) {
      id = operand(instruction.getOperand(0));
    } else if (const auto* address = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction)) {
      id = add_address(*address);
    } else if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction)) {
      id = add_access(load->getPointerOperand(), load->getType(), std::nullopt);
    } else if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction)) {
      const llvm::Value* value = store->getValueOperand();
      id = add_access(store->getPointerOperand(), value->getType(), operand(value));
    } else if (const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction)) {
      id = add_call(*call);
    } else {
      id = add_plain(instruction);
    }
    nodes_[&instruction] = id;
  }

  void connect_flow(const llvm::BasicBlock& block, const BlockNodes& nodes) {
    for (std::size_t at = 1; at < nodes.statements.size(); ++at) {
      connect(nodes.statements[at - 1], nodes.statements[at], EdgeKind::control_flow, 0);
    }
    for (const auto& [side, next] : llvm::enumerate(llvm::successors(&block))) {
      connect(nodes.statements.back(), result_.blocks[next].statements.front(),
              EdgeKind::control_flow, side);
    }
  }

  /// A merge has an operand for each predecessor, in the order of the predecessors' nodes.
  void connect_merges(const llvm::BasicBlock& block) {
    std::vector<std::pair<NodeId, const llvm::BasicBlock*>> sources;
    for (const llvm::BasicBlock* source : llvm::predecessors(&block)) {
      if (result_.blocks.contains(source)) {
        sources.emplace_back(result_.blocks[source].statements.back(), source);
      }
    }
    std::ranges::sort(sources);
    sources.erase(std::unique(sources.begin(), sources.end()), sources.end());
    for (const llvm::PHINode& phi : block.phis()) {
      line_ = line_of(phi);
      for (const auto& [position, source] : llvm::enumerate(sources)) {
        connect(operand(phi.getIncomingValueForBlock(source.second)), nodes_[&phi], EdgeKind::data,
                position);
      }
    }
  }

  [[nodiscard]] std::string name_for(NodeId id) const {
    const Operation operation = result_.graph.nodes[id].operation;
    if (operation == Operation::constant || operation == Operation::parameter) {
      return names_[id];
    }
    const llvm::StringRef stem = llvm::StringRef(names_[id]).split('.').first;
    return (stem.empty() || operation == Operation::address ? "t" : stem.str() + '.') +
           std::to_string(id);
  }

  void write_texts() {
    std::vector<llvm::SmallVector<std::string, 2>> operands(names_.size());
    for (const Edge& edge : result_.graph.edges) {
      if (edge.kind == EdgeKind::data) {
        operands[edge.to].push_back(name_for(edge.from));
      }
    }
    for (NodeId id = 0; id < names_.size(); ++id) {
      Node& own = node(id);
      const std::string symbol(symbol_of(own.operation));
      const OperationFamily family = family_of(own.operation);
      std::string action = callees_.contains(id) ? callees_[id].str() : own.callee;
      action = action.empty() ? name_of(own.operation) : action;
      if (own.operation == Operation::constant || own.operation == Operation::parameter) {
        own.text = names_[id];
      } else if (!symbol.empty() && own.callee.empty()) {
        own.text = name_for(id) + " = " + llvm::join(operands[id], ' ' + symbol + ' ');
      } else if (family == OperationFamily::boundary || family == OperationFamily::control ||
                 own.operation == Operation::store || own.operation == Operation::sort) {
        own.text = operands[id].empty() ? action : action + ' ' + llvm::join(operands[id], ", ");
      } else {
        own.text = name_for(id) + " = " + action + '(' + llvm::join(operands[id], ", ") + ')';
      }
    }
  }

  const llvm::Function& function_;
  StatementGraph result_;
  BlockNodes* block_ = nullptr;
  unsigned line_ = 0;
  llvm::DenseMap<const llvm::Value*, NodeId> nodes_;
  llvm::DenseMap<NodeId, llvm::StringRef> callees_;
  std::vector<std::string> names_;
};

} // namespace

StatementGraph statements_of(const llvm::Function& function) {
  return StatementWriter(function).write();
}

} // namespace metarel::extractor
