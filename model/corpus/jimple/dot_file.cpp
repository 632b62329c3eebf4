#include "model/corpus/jimple/dot_file.h"

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"

#include <fmt/format.h>
#include <graphviz/cgraph.h>

#include <cstdlib>
#include <map>
#include <memory>

namespace metarel::model {
namespace {

constexpr int most_dot_nodes = 20'000;
constexpr unsigned most_dot_mebibytes = 64;

std::string dot_label(void* object) {
  std::string name = "label";
  const char* const label = agget(object, name.data());
  return label == nullptr ? "" : label;
}

std::string last_dot_error() {
  const std::unique_ptr<char, decltype(&std::free)> message(aglasterr(), std::free);
  return message ? std::string(trim(message.get())) : "it is empty";
}

} // namespace

DotGraph read_dot(const std::filesystem::path& path) {
  const std::string text = read_file(path, most_dot_mebibytes);
  // Above this level nothing is printed, and `aglasterr` keeps the message.
  const agerrlevel_t level = agseterr(AGMAX);
  agreadline(1);
  const std::unique_ptr<Agraph_t, decltype(&agclose)> graph(agmemread(text.c_str()), agclose);
  agseterr(level);
  if (!graph) {
    throw UserError(fmt::format("{} is not a DOT graph: {}. Correct it, or delete its row.",
                                path.string(), last_dot_error()));
  }
  if (const int size = agnnodes(graph.get()); size == 0 || size > most_dot_nodes) {
    throw UserError(fmt::format("{} has {} nodes, and a graph needs 1 to {}. Delete its row.",
                                path.string(), size, most_dot_nodes));
  }
  DotGraph dot;
  std::map<Agnode_t*, std::size_t> numbers;
  for (Agnode_t* node = agfstnode(graph.get()); node != nullptr;
       node = agnxtnode(graph.get(), node)) {
    numbers[node] = dot.labels.size();
    dot.labels.push_back(dot_label(node));
  }
  for (Agnode_t* node = agfstnode(graph.get()); node != nullptr;
       node = agnxtnode(graph.get(), node)) {
    for (Agedge_t* edge = agfstout(graph.get(), node); edge != nullptr;
         edge = agnxtout(graph.get(), edge)) {
      const std::string label = lower_case(dot_label(edge));
      dot.arrows.push_back({numbers[node], numbers[aghead(edge)], label.empty() || label == "cfg"});
    }
  }
  return dot;
}

} // namespace metarel::model
