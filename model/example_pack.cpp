#include "model/example_pack.h"

#include "core/error.h"
#include "core/lists.h"

#include <cereal/archives/portable_binary.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>
#include <zstd.h>

#include <memory>
#include <sstream>
#include <utility>

namespace metarel {

template <typename Archive> void serialize(Archive& archive, Fact& fact) {
  archive(fact.aspect, fact.value);
}

namespace model {
namespace {

constexpr std::string_view pack_heading = "metarel examples 1\n";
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
};

struct PackedExample {
  /// Without its graph.
  Example rest;
  std::optional<NodeId> focus;
  std::vector<std::uint32_t> nodes;
  /// Each edge's start is relative to the one before, and its end to its start, so they repeat.
  std::vector<std::uint32_t> edges;

  template <typename Archive> void serialize(Archive& archive) {
    Subject& subject = rest.subject;
    Outline& outline = subject.outline;
    archive(rest.file, rest.group, rest.variant_of, rest.labels, subject.function, subject.comment,
            subject.on, subject.of, outline.target_scalars, outline.target_arrays,
            outline.other_scalars, outline.other_arrays, outline.integer_target,
            outline.integer_output, outline.array_output, focus, nodes, edges);
  }
};

template <typename... Values> std::string archived(const Values&... values) {
  std::ostringstream stream;
  cereal::PortableBinaryOutputArchive{stream}(values...);
  return std::move(stream).str();
}

std::string compressed(std::string_view plain) {
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                     ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, pack_level);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string bytes(ZSTD_compressBound(plain.size()), '\0');
  bytes.resize(
      ZSTD_compress2(context.get(), bytes.data(), bytes.size(), plain.data(), plain.size()));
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

Example unpacked(PackedExample packed, const std::vector<NodeKind>& kinds) {
  ProgramGraph& view = packed.rest.subject.view;
  view.focus = packed.focus;
  for (const std::uint32_t number : packed.nodes) {
    const NodeKind& kind = kinds.at(number);
    view.nodes.push_back({.operation = kind.operation,
                          .role = kind.role,
                          .callee = kind.callee,
                          .constant = kind.constant,
                          .facts = kind.facts});
  }
  NodeId from = 0;
  for (std::size_t index = 0; index + 2 < packed.edges.size(); index += 3) {
    from += packed.edges[index];
    const std::uint32_t label = packed.edges[index + 2];
    view.edges.push_back({from, from + packed.edges[index + 1],
                          static_cast<EdgeKind>(label & 0xffU),
                          static_cast<std::uint16_t>(label >> 8U)});
  }
  return std::move(packed.rest);
}

} // namespace

std::string pack_examples(std::span<const Example> examples) {
  std::vector<NodeKind> kinds;
  std::map<std::string, std::uint32_t> numbers;
  std::vector<PackedExample> packs;
  for (const Example& example : examples) {
    PackedExample& packed = packs.emplace_back(PackedExample{.rest = example});
    const ProgramGraph view = std::exchange(packed.rest.subject.view, {});
    packed.focus = view.focus;
    for (const Node& node : view.nodes) {
      NodeKind kind{node.operation, node.role, node.callee, node.constant, node.facts};
      const auto [place, is_new] = numbers.try_emplace(archived(kind), kinds.size());
      if (is_new) {
        kinds.push_back(std::move(kind));
      }
      packed.nodes.push_back(place->second);
    }
    NodeId from = 0;
    for (const Edge& edge : view.edges) {
      packed.edges.insert(
          packed.edges.end(),
          {edge.from - std::exchange(from, edge.from), edge.to - edge.from,
           (std::uint32_t{edge.position} << 8U) | static_cast<std::uint32_t>(edge.kind)});
    }
  }
  return std::string(pack_heading) + compressed(archived(kinds, packs));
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
  std::vector<NodeKind> kinds;
  std::vector<PackedExample> packs;
  std::istringstream stream(std::move(*plain));
  cereal::PortableBinaryInputArchive{stream}(kinds, packs);
  return mapped(packs, [&](PackedExample& packed) { return unpacked(std::move(packed), kinds); });
}

} // namespace model
} // namespace metarel
