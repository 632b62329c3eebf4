#include "report/graph/document.h"
#include "report/common/json_writer.h"
#include "report/common/unicode.h"
#include "report/common/wording.h"
#include "report/graph/graphviz.h"
#include "report/graph/reading.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace metarel::report {
namespace {

/// The layout's time grows faster than the square of a function's size.
constexpr std::size_t most_edges_drawn = 1500;
constexpr std::size_t most_edges_in_drawing = 20'000;
constexpr std::size_t most_edges_curved = 300;
constexpr std::size_t longest_label = 200;

constexpr std::array<std::string_view, 3> role_fills = {"#f1f3f5", "#dbeafe", "#fde68a"};
constexpr std::array<std::string_view, 4> edge_looks = {
    R"(color="#343a40", weight=4)", R"(color="#2563eb")", R"(color="#9333ea", style=dashed)",
    R"(color="#c2410c", style=dotted)"};

std::string dot_string(std::string_view text) {
  std::string result = "\"";
  for (const char letter : printable(shortened(text, longest_label))) {
    result += letter == '"' || letter == '\\' ? "\\" : "";
    result += letter;
    // Graphviz reads entities in labels.
    result += letter == '&' ? "amp;" : "";
  }
  return result + '"';
}

std::size_t count_edges(const FunctionGraph& entry, GraphKind kind) {
  return static_cast<std::size_t>(std::ranges::count_if(
      entry.graph->edges, [kind](const Edge& edge) { return includes(kind, edge.kind); }));
}

std::string dot_node(const Node& node, const std::string& name) {
  const std::string text(node.text.empty() ? name_of(node.operation) : node.text);
  const bool shows_line = node.line > 0 && node.operation != Operation::constant;
  return fmt::format(R"(  {} [label={}, operation="{}", role="{}", line={}, fillcolor="{}"];)"
                     "\n",
                     name, dot_string(shows_line ? fmt::format("{}: {}", node.line, text) : text),
                     name_of(node.operation), name_of(node.role), node.line,
                     role_fills.at(static_cast<std::size_t>(node.role)));
}

/// Gives each statement a rank of its own, in the order of the listing, with no edge added.
std::string dot_ranking(const Edge& edge, const Listing& listing) {
  const std::optional<std::size_t> from = listing.row_of[edge.from];
  const std::optional<std::size_t> to = listing.row_of[edge.to];
  if (!from || !to) {
    return "";
  }
  if (*to <= *from) {
    return ", constraint=false";
  }
  return edge.kind == EdgeKind::control_flow && *to > *from + 1
             ? fmt::format(", minlen={}", *to - *from)
             : "";
}

/// Control dependences are many, and say their side only where no control flow does.
std::string dot_side(const ProgramGraph& graph, const Edge& edge, GraphKind kind) {
  const std::string_view side = side_of(graph, edge);
  if (side.empty() || (edge.kind != EdgeKind::control_flow && kind != GraphKind::pdg)) {
    return "";
  }
  return fmt::format(R"(, {}="{}")", kind == GraphKind::pdg ? "headlabel" : "taillabel", side);
}

std::string dot_statements(const FunctionGraph& entry, GraphKind kind, const std::string& prefix) {
  const Location& location = entry.function->location;
  const ProgramGraph& graph = *entry.graph;
  const Listing listing(graph);
  std::string dot =
      fmt::format("  label={};\n", dot_string(entry.function->name + "  " +
                                              place_text({location.file, location.line})));
  for (const NodeId id : listing.statements) {
    dot += dot_node(graph.nodes[id], prefix + std::to_string(id));
  }
  for (NodeId id = 0; id < graph.nodes.size(); ++id) {
    if (!listing.row_of[id]) {
      dot += dot_node(graph.nodes[id], prefix + std::to_string(id));
    }
  }
  for (const Edge& edge : graph.edges) {
    if (includes(kind, edge.kind)) {
      dot += fmt::format("  {0}{1} -> {0}{2} [kind=\"{3}\", position={4}, {5}{6}{7}];\n", prefix,
                         edge.from, edge.to, name_of(edge.kind), edge.position,
                         edge_looks.at(static_cast<std::size_t>(edge.kind)),
                         dot_side(graph, edge, kind),
                         kind == GraphKind::pdg ? "" : dot_ranking(edge, listing));
    }
  }
  return dot;
}

std::string dot_document(std::span<const FunctionGraph> graphs, GraphKind kind,
                         std::string_view settings) {
  std::string dot = fmt::format(R"(digraph {} {{
  graph [fontname="sans-serif", labelloc=t, ranksep=0.3, nodesep=0.25{}];
  node [shape=box, style="rounded,filled", color="#868e96", fontname="monospace", fontsize=10, height=0.3];
  edge [arrowsize=0.6, fontname="sans-serif", fontsize=9, labeldistance=1.9, labelangle=20];
)",
                                word_for(kind), settings);
  if (graphs.size() == 1) {
    return dot + dot_statements(graphs.front(), kind, "n") + "}\n";
  }
  for (std::size_t index = 0; index < graphs.size(); ++index) {
    dot += fmt::format("subgraph cluster_{} {{\n{}}}\n", index,
                       dot_statements(graphs[index], kind, fmt::format("f{}n", index)));
  }
  return dot + "}\n";
}

std::string svg_document(std::span<const FunctionGraph> graphs, GraphKind kind) {
  std::size_t total = 0;
  std::size_t largest = 0;
  for (const FunctionGraph& entry : graphs) {
    const std::size_t edges = count_edges(entry, kind);
    if (edges > most_edges_drawn) {
      throw UserError(fmt::format(
          "the graph of {} has {}, and SVG takes at most {}. Use --kind cfg, or --format dot.",
          printable(entry.function->name), counted(edges, "edge"), with_commas(most_edges_drawn)));
    }
    total += edges;
    largest = std::max(largest, edges);
  }
  if (total > most_edges_in_drawing) {
    throw UserError(fmt::format("the graphs have {}, and SVG takes at most {}. Choose fewer "
                                "functions with --function, or use --format dot.",
                                counted(total, "edge"), with_commas(most_edges_in_drawing)));
  }
  // `pack` lays out each function on its own, which keeps the time linear in their number.
  const std::string settings =
      std::string(graphs.size() > 1 ? R"(, pack=20, packmode="array_t")" : "") +
      (largest > most_edges_curved ? ", splines=line, nslimit=1, nslimit1=1, mclimit=0.2" : "");
  return render_svg(dot_document(graphs, kind, settings));
}

void write_graph_json(JsonWriter& json, const FunctionGraph& entry, GraphKind kind) {
  json.member("name", entry.function->name);
  json.member("file", entry.function->location.file);
  json.member("line", entry.function->location.line);
  std::size_t id = 0;
  json.records("nodes", entry.graph->nodes, [&](const Node& node) {
    json.member("id", id++);
    json.member("operation", node.operation);
    json.member("role", node.role);
    json.member("text", node.text);
    json.member("line", node.line);
    if (!node.callee.empty()) {
      json.member("callee", node.callee);
    }
    if (node.constant) {
      json.key("constant", [&] { json.exact(*node.constant, NumberType::float64); });
    }
  });
  json.array("edges", [&] {
    for (const Edge& edge : entry.graph->edges) {
      if (includes(kind, edge.kind)) {
        json.record([&] {
          json.member("from", edge.from);
          json.member("to", edge.to);
          json.member("kind", edge.kind);
          json.member("position", edge.position);
        });
      }
    }
  });
}

} // namespace

std::string graph_document(std::span<const FunctionGraph> graphs, GraphKind kind,
                           GraphFormat format) {
  if (format == GraphFormat::dot) {
    return dot_document(graphs, kind, "");
  }
  if (format == GraphFormat::svg) {
    return svg_document(graphs, kind);
  }
  return json_text([&](JsonWriter& json) {
    json.member("format", json_format);
    json.member("kind", kind);
    json.objects("functions", graphs,
                 [&](const FunctionGraph& entry) { write_graph_json(json, entry, kind); });
  });
}

} // namespace metarel::report
