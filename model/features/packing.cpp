#include "model/features/packing.h"

#include "core/error.h"
#include "core/hash.h"
#include "core/lists.h"

#include <cereal/archives/portable_binary.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>
#include <zstd.h>

#include <bit>
#include <memory>
#include <sstream>
#include <unordered_map>
#include <utility>

namespace metarel {

template <typename Archive> void serialize(Archive& archive, Fact& fact) {
  archive(fact.aspect, fact.value);
}

namespace model {
namespace {

constexpr std::string_view pack_heading = "metarel examples 2\n";
constexpr int quick_level = 1;
constexpr int pack_level = 17;
constexpr std::size_t largest_pack = std::size_t{1} << 31U;

/// A node as far as the kernels see it. Few differ, so each is stored once.
struct NodeKind {
  Operation operation{};
  NodeRole role{};
  std::string callee;
  std::optional<double> constant;
  std::vector<Fact> facts;

  template <typename Archive> void serialize(Archive& archive) {
    archive(operation, role, callee, constant, facts);
  }

  [[nodiscard]] Hash hash() const {
    Hash hash =
        combine(hash_text(callee), (static_cast<Hash>(operation) << 8U) | static_cast<Hash>(role));
    hash = constant ? combine(hash, std::bit_cast<Hash>(*constant)) : hash;
    for (const Fact fact : facts) {
      hash = combine(hash, (Hash{fact.aspect} << 16U) | fact.value);
    }
    return hash;
  }
};

struct PackedGraph {
  std::optional<NodeId> focus;
  std::vector<Fact> traits;
  std::vector<std::uint32_t> nodes;
  /// Each edge's start is relative to the one before, and its end to its start, so they repeat.
  std::vector<std::uint32_t> edges;

  template <typename Archive> void serialize(Archive& archive) {
    archive(focus, traits, nodes, edges);
  }
};

struct PackedExample {
  /// Without its graph.
  Example rest;
  PackedGraph view;

  template <typename Archive> void serialize(Archive& archive) {
    Subject& subject = rest.subject;
    Outline& outline = subject.outline;
    archive(rest.file, rest.group, rest.variant_of, rest.labels, subject.function, subject.comment,
            subject.on, subject.of, outline.target_scalars, outline.target_arrays,
            outline.other_scalars, outline.other_arrays, outline.integer_target,
            outline.integer_output, outline.array_output, view);
  }
};

template <typename... Values> std::string archived(const Values&... values) {
  std::ostringstream stream;
  cereal::PortableBinaryOutputArchive{stream}(values...);
  return std::move(stream).str();
}

template <typename... Values> void restore(std::string plain, Values&... values) {
  std::istringstream stream(std::move(plain));
  cereal::PortableBinaryInputArchive{stream}(values...);
}

std::string compressed(std::string_view plain, int level) {
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                     ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, level);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string bytes(ZSTD_compressBound(plain.size()), '\0');
  bytes.resize(
      ZSTD_compress2(context.get(), bytes.data(), bytes.size(), plain.data(), plain.size()));
  bytes.shrink_to_fit();
  return bytes;
}

std::optional<std::string> decompressed(std::string_view bytes) {
  const std::size_t size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
  if (size > largest_pack) {
    return std::nullopt;
  }
  std::string plain(size, '\0');
  if (ZSTD_decompress(plain.data(), size, bytes.data(), bytes.size()) != size) {
    return std::nullopt;
  }
  return plain;
}

/// The kinds of node of some graphs.
struct NodeKinds {
  std::vector<NodeKind> all;
  std::unordered_map<Hash, std::uint32_t> numbers;

  PackedGraph pack(const ProgramGraph& graph) {
    PackedGraph packed{graph.focus, graph.traits};
    for (const Node& node : graph.nodes) {
      NodeKind kind{node.operation, node.role, node.callee, node.constant, node.facts};
      const auto [place, is_new] = numbers.try_emplace(kind.hash(), all.size());
      if (is_new) {
        all.push_back(std::move(kind));
      }
      packed.nodes.push_back(place->second);
    }
    NodeId from = 0;
    for (const Edge& edge : graph.edges) {
      packed.edges.insert(
          packed.edges.end(),
          {edge.from - std::exchange(from, edge.from), edge.to - edge.from,
           (std::uint32_t{edge.position} << 8U) | static_cast<std::uint32_t>(edge.kind)});
    }
    return packed;
  }

  [[nodiscard]] ProgramGraph unpack(const PackedGraph& packed) const {
    ProgramGraph graph{.focus = packed.focus, .traits = packed.traits};
    graph.nodes = mapped(packed.nodes, [&](std::uint32_t number) {
      const NodeKind& kind = all.at(number);
      return Node{.operation = kind.operation,
                  .role = kind.role,
                  .callee = kind.callee,
                  .constant = kind.constant,
                  .facts = kind.facts};
    });
    NodeId from = 0;
    for (std::size_t index = 0; index + 2 < packed.edges.size(); index += 3) {
      from += packed.edges[index];
      const std::uint32_t label = packed.edges[index + 2];
      graph.edges.push_back({from, from + packed.edges[index + 1],
                             static_cast<EdgeKind>(label & 0xffU),
                             static_cast<std::uint16_t>(label >> 8U)});
    }
    return graph;
  }
};

} // namespace

Example packed(Example example) {
  NodeKinds kinds;
  const PackedGraph view = kinds.pack(std::exchange(example.subject.view, {}));
  const PackedGraph partner = kinds.pack(std::exchange(example.subject.partner, {}));
  example.packed_graphs = compressed(archived(kinds.all, view, partner), quick_level);
  return example;
}

Subject unpacked(const Example& example) {
  Subject subject = example.subject;
  if (!example.packed_graphs.empty()) {
    NodeKinds kinds;
    PackedGraph view;
    PackedGraph partner;
    restore(decompressed(example.packed_graphs).value(), kinds.all, view, partner);
    subject.view = kinds.unpack(view);
    subject.partner = kinds.unpack(partner);
  }
  return subject;
}

std::string pack_examples(std::span<const Example> examples) {
  NodeKinds kinds;
  std::vector<PackedExample> packs;
  for (const Example& example : examples) {
    if (!example.is_anonymous && !example.is_law) {
      packs.push_back({example, kinds.pack(unpacked(example).view)});
    }
  }
  return std::string(pack_heading) + compressed(archived(kinds.all, packs), pack_level);
}

std::vector<Example> unpack_examples(std::string_view bytes) {
  std::optional<std::string> plain;
  if (bytes.starts_with(pack_heading)) {
    plain = decompressed(bytes.substr(pack_heading.size()));
  }
  if (!plain) {
    throw UserError("the packed examples are damaged or from another release. Write them again "
                    "with `metarel train --save-examples`.");
  }
  NodeKinds kinds;
  std::vector<PackedExample> packs;
  restore(std::move(*plain), kinds.all, packs);
  return mapped(packs, [&](PackedExample& one) {
    one.rest.subject.view = kinds.unpack(one.view);
    return packed(std::move(one.rest));
  });
}

} // namespace model
} // namespace metarel
