#include "model/storage/model_json.h"

#include "core/error.h"
#include "core/lists.h"

#include <fmt/format.h>
#include <llvm/Support/Base64.h>
#include <nlohmann/json.hpp>

#include <charconv>
#include <functional>
#include <stdexcept>

namespace metarel::model {
namespace {

using Json = nlohmann::ordered_json;
using PutBlob = std::function<Json(const Blob&)>;
using GetBlob = std::function<Blob(const Json&)>;

constexpr std::string_view model_kind = "metarel model";
constexpr int deepest_nesting = 16;

std::string hex_of(Hash hash) { return fmt::format("{:016x}", hash); }

Hash hash_in(const Json& json) {
  const auto& text = json.get_ref<const std::string&>();
  Hash hash = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), hash, 16).ec != std::errc()) {
    throw std::invalid_argument("a hash is not hexadecimal");
  }
  return hash;
}

template <typename Value> Value named(std::optional<Value> value, const Json& name) {
  if (!value) {
    throw std::invalid_argument(name.dump() + " is no known name");
  }
  return *value;
}

std::string dumped(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

Json head_to_json(const Head& head) {
  if (const auto* layer = std::get_if<RadialLayer>(&head)) {
    return {{"offsets", layer->offsets}, {"weights", layer->weights}, {"votes", layer->votes}};
  }
  const auto& forest = std::get<Forest>(head);
  const auto node_to_json = [](const Forest::Node& node) {
    return Json::array({node.decision, node.unit, node.if_lacking, node.if_present});
  };
  return {{"units", forest.units}, {"trees", mapped(forest.trees, [&](const auto& tree) {
                                      return mapped(tree, node_to_json);
                                    })}};
}

Head head_from_json(const Json& json) {
  if (json.contains("offsets")) {
    return RadialLayer{json.at("offsets"), json.at("weights"), json.at("votes")};
  }
  const auto node_from_json = [](const Json& node) {
    return Forest::Node{node.at(0), node.at(1), node.at(2), node.at(3)};
  };
  return Forest{
      json.at("units").get<std::uint16_t>(),
      mapped(json.at("trees"), [&](const Json& tree) { return mapped(tree, node_from_json); })};
}

Json panel_to_json(const Panel& panel, const PutBlob& put) {
  Json mix = Json::object();
  for (const Panel::Share& share : panel.mix) {
    mix[std::string(name_of(share.ingredient))] = share.weight;
  }
  Json biases = Json::object();
  for (std::size_t index = 0; index < panel.relations.size(); ++index) {
    biases[panel.relations[index]] = panel.biases[index];
  }
  Json json = {{"mix", mix},
               {"cost", panel.cost},
               {"least_coverage", panel.least_coverage},
               {"biases", biases},
               {"weights", put(panel.weights.blob())}};
  for (std::size_t index = 0; index < panel.doubts.size(); ++index) {
    json["doubts"][panel.relations[index]] = {panel.doubts[index].trust,
                                              panel.doubts[index].offset};
  }
  if (!is_linear(panel.head)) {
    json.update({{"head", head_to_json(panel.head)}, {"slopes", panel.slopes}});
  }
  return json;
}

Panel panel_from_json(const Json& json, const GetBlob& get) {
  Panel panel{.cost = json.at("cost"), .least_coverage = json.at("least_coverage")};
  for (const auto& share : json.at("mix").items()) {
    panel.mix.push_back({named(ingredient_named(share.key()), share.key()), share.value()});
  }
  for (const auto& bias : json.at("biases").items()) {
    panel.relations.push_back(bias.key());
    panel.biases.push_back(bias.value());
    if (json.contains("doubts")) {
      const Json& doubt = json.at("doubts").at(bias.key());
      panel.doubts.push_back({doubt.at(0), doubt.at(1)});
    }
  }
  if (json.contains("head")) {
    panel.head = head_from_json(json.at("head"));
    json.at("slopes").get_to(panel.slopes);
    if (!fits(panel.head, panel.relations.size()) || panel.slopes.size() != panel.biases.size()) {
      throw std::invalid_argument("the head does not match the relations");
    }
  }
  panel.weights =
      WeightTable(get(json.at("weights")), units_of(panel.head, panel.relations.size()));
  return panel;
}

Json whole_to_json(const ModelData& model, Hash checksum, const PutBlob& put) {
  Json json = {{"kind", model_kind},
               {"format", model.format},
               {"features_version", features_version},
               {"graph_version", model.graph_version},
               {"corpus_hash", hex_of(model.corpus_hash)},
               {"checksum", hex_of(checksum)},
               {"kernel", kernels::name_of(model.kernel)},
               {"graph", kernels::name_of(model.graph)},
               {"rows", model.rows},
               {"probability", panel_to_json(model.probability, put)},
               {"intent", panel_to_json(model.intent, put)},
               {"text", panel_to_json(model.text, put)},
               {"neighbours", put(model.neighbours.blob())}};
  if (!model.laws.relations.empty()) {
    json["laws"] = panel_to_json(model.laws, put);
  }
  if (model.learner != LearnerKind::svm) {
    json["learner"] = name_of(model.learner);
  }
  return json;
}

ModelData whole_from_json(const Json& json, const GetBlob& get) {
  const Json& kernel = json.at("kernel");
  const Json& graph = json.at("graph");
  const Json learner = json.value("learner", "svm");
  return {.format = json.at("format"),
          .learner = named(learner_named(learner.get<std::string>()), learner),
          .kernel = named(kernels::kernel_named(kernel.get<std::string>()), kernel),
          .graph = named(kernels::graph_kind_named(graph.get<std::string>()), graph),
          .graph_version = json.at("graph_version"),
          .corpus_hash = hash_in(json.at("corpus_hash")),
          .checksum = hash_in(json.at("checksum")),
          .rows = json.at("rows"),
          .probability = panel_from_json(json.at("probability"), get),
          .intent = panel_from_json(json.at("intent"), get),
          .text = panel_from_json(json.at("text"), get),
          .laws = json.contains("laws") ? panel_from_json(json.at("laws"), get) : Panel(),
          .neighbours = Neighbours(get(json.at("neighbours")))};
}

/// Parses a model file of this release or an older one, and explains whatever `read` finds wrong.
template <typename Read>
auto read_model_json(std::string_view text, const std::string& source, const Read& read) {
  const auto damaged = [&](std::string_view cause) {
    return UserError(fmt::format("{} is damaged or is no model file: {}. Copy it again, or make a "
                                 "new one with `metarel train`.",
                                 source, cause));
  };
  try {
    const Json json = Json::parse(text, [](int depth, Json::parse_event_t, const Json&) {
      if (depth > deepest_nesting) {
        throw std::invalid_argument("it is nested too deeply");
      }
      return true;
    });
    if (!json.is_object() || json.value("kind", "") != model_kind) {
      throw std::invalid_argument(fmt::format(R"(it lacks "kind": "{}")", model_kind));
    }
    if (json.at("format").get<double>() > model_format ||
        json.at("features_version").get<double>() > features_version) {
      throw UserError(fmt::format("{} comes from a newer release of metarel. Upgrade metarel, or "
                                  "train the model again with this release.",
                                  source));
    }
    return read(json);
  } catch (const Json::parse_error& error) {
    throw damaged(error.byte > text.size() ? "its JSON ends too early"
                                           : fmt::format("it is not JSON at byte {}", error.byte));
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    throw damaged(what.substr(what.find("] ") + 2, 200));
  } catch (const std::invalid_argument& error) {
    throw damaged(error.what());
  }
}

std::string from_base64(const Json& text) {
  std::vector<char> bytes;
  if (llvm::errorToBool(llvm::decodeBase64(text.get_ref<const std::string&>(), bytes))) {
    throw std::invalid_argument("a block of bytes is not Base64");
  }
  return {bytes.begin(), bytes.end()};
}

} // namespace

Hash checksum_of(const ModelData& model) {
  return hash_text(
      dumped(whole_to_json(model, 0, [](const Blob& blob) { return hash_text(blob.bytes()); })));
}

std::string model_to_json(const ModelData& model, std::span<const KeptCorpus> corpora) {
  Json json = whole_to_json(model, model.checksum,
                            [](const Blob& blob) { return llvm::encodeBase64(blob.bytes()); });
  json["corpora"] = Json::array();
  for (const KeptCorpus& corpus : corpora) {
    Json files = Json::array();
    for (const KeptCorpus::File& file : corpus.files) {
      files.push_back({{"path", file.path}, {"content", llvm::encodeBase64(file.content)}});
      // JSON cannot hold a name that is not UTF-8.
      if (Json::parse(dumped(file.path)) != file.path) {
        files.back()["path_bytes"] = llvm::encodeBase64(file.path);
      }
    }
    json["corpora"].push_back(std::move(files));
  }
  return dumped(json, 1) + '\n';
}

ModelData model_from_json(std::string_view text, const std::string& source) {
  return read_model_json(text, source, [&](const Json& json) {
    if (json.at("format").get<double>() < 1 ||
        json.at("features_version").get<double>() < features_version) {
      throw UserError(fmt::format("{0} comes from an older release of metarel. Bring it up to date "
                                  "with `metarel train {0} -o NEW_MODEL`.",
                                  source));
    }
    ModelData model =
        whole_from_json(json, [](const Json& blob) { return Blob(from_base64(blob)); });
    if (checksum_of(model) != model.checksum) {
      throw std::invalid_argument("its content does not match its checksum");
    }
    return model;
  });
}

std::vector<KeptCorpus> corpora_from_json(std::string_view text, const std::string& source) {
  return read_model_json(text, source, [](const Json& json) {
    std::vector<KeptCorpus> corpora;
    for (const Json& files : json.at("corpora")) {
      KeptCorpus& corpus = corpora.emplace_back();
      for (const Json& file : files) {
        corpus.files.push_back({file.contains("path_bytes") ? from_base64(file.at("path_bytes"))
                                                            : file.at("path").get<std::string>(),
                                from_base64(file.at("content"))});
      }
    }
    return corpora;
  });
}

std::string model_to_image(const ModelData& model) {
  std::string blobs;
  const Json json = whole_to_json(model, model.checksum, [&](const Blob& blob) {
    const std::size_t start = blobs.size();
    blobs += blob.bytes();
    return Json::array({start, blob.bytes().size()});
  });
  return dumped(json) + '\n' + blobs;
}

ModelData model_from_image(std::string_view image) {
  const std::size_t end = image.find('\n');
  return whole_from_json(Json::parse(image.substr(0, end)), [&](const Json& place) {
    return Blob::borrowed(image.substr(end + 1 + place.at(0).get<std::size_t>(), place.at(1)));
  });
}

} // namespace metarel::model
