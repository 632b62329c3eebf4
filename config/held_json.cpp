#include "config/held_json.h"

#include "core/form_names.h"
#include "core/lists.h"
#include "engine/evaluate/operations.h"

#include <nlohmann/json.hpp>

#include <array>
#include <cstdlib>
#include <span>
#include <stdexcept>

namespace metarel::config {
namespace {

using Written = nlohmann::ordered_json;
using Read = nlohmann::json;
using Spellings = std::span<const std::string_view>;

constexpr std::array<std::string_view, 7> comparators{"==", "!=", "<", "<=", ">", ">=", "in"};
constexpr std::array<std::string_view, 5> draw_kinds{"shift", "scale", "other", "item", "place"};

template <class Enum> Enum spelt(const Read& word, Spellings spellings) {
  const auto found = std::ranges::find(spellings, word.get<std::string>());
  if (found == spellings.end()) {
    throw std::invalid_argument(word.dump() + " has no meaning in a law");
  }
  return static_cast<Enum>(found - spellings.begin());
}

/// As text, which keeps infinities and all the digits of a `long double`.
std::string written(Number number) { return to_text(number, NumberType::long_double); }

Number number_in(const Read& text) {
  return std::strtold(text.get<std::string>().c_str(), nullptr);
}

Written written(const Term& term) {
  switch (term.kind) {
  case Term::Kind::number:
    return Written::array({"number", written(term.number), term.spelling});
  case Term::Kind::input:
    return Written::array({"input", term.variable});
  case Term::Kind::drawn:
    return Written::array({"drawn", term.index});
  case Term::Kind::result:
    return Written::array({"result", term.index, term.variable});
  case Term::Kind::operation:
    break;
  }
  Written list = Written::array({engine::operation_of(term.operation).name});
  list.push_back(mapped(term.operands, [](const Term& operand) { return written(operand); }));
  return list;
}

Written written(const Claim& claim) {
  return Written::array({written(claim.left),
                         comparators.at(static_cast<std::size_t>(claim.comparator)),
                         written(claim.right)});
}

Written written(const Law& law) {
  Written json{{"on", law.target.on}, {"of", law.target.of}, {"claim", written(law.claim)}};
  for (const Step& step : law.steps) {
    json["steps"].push_back(
        Written::array({step.function, mapped(step.arguments, [](const Step::Argument& argument) {
                          return Written::array({argument.variable, written(argument.value)});
                        })}));
  }
  for (const Draw& draw : law.draws) {
    json["draws"].push_back(
        Written::array({draw_kinds.at(static_cast<std::size_t>(draw.kind)), draw.name,
                        draw.function, draw.like, draw.is_positive}));
  }
  for (const Law::Peer& peer : law.peers) {
    json["peers"].push_back(Written::array({peer.name, peer.symbol}));
  }
  for (const Claim& condition : law.given) {
    json["given"].push_back(written(condition));
  }
  for (const auto& [variable, range, form] : law.premises) {
    json["premises"].push_back(
        Written::array({variable, written(range.lowest), written(range.highest),
                        form_names.at(static_cast<std::size_t>(form))}));
  }
  for (const int place : law.places) {
    json["places"].push_back(place);
  }
  if (law.target_range.is_bounded()) {
    json["range"] = {written(law.target_range.lowest), written(law.target_range.highest)};
  }
  if (law.has_margin()) {
    json["margin"] = written(law.margin);
  }
  json["proposed"] = law.is_proposed;
  json["generic"] = law.is_generic;
  return json;
}

/// Reads a law, and refuses one that points at what it does not have.
class LawReader {
public:
  explicit LawReader(HeldRelation& held) : held_(held), law_(held.law) {}

  void read(const Read& json) {
    const auto each = [&](const char* key) { return json.value(key, Read::array()); };
    law_.id = held_.id;
    for (const Read& peer : each("peers")) {
      law_.peers.push_back({peer.at(0), peer.at(1)});
    }
    require(held_.variables.size() == law_.peers.size() + 1 && !each("steps").empty());
    law_.target = {mapped(json.at("on"), [&](const Read& one) { return variable(0, one); }),
                   variable(0, json.at("of"))};
    for (const Read& draw : each("draws")) {
      const auto kind = spelt<Draw::Kind>(draw.at(0), draw_kinds);
      const bool has_like = kind == Draw::Kind::other || kind == Draw::Kind::item;
      law_.draws.push_back({kind, draw.at(1), has_like ? variable(draw.at(2), draw.at(3)) : 0,
                            has_like ? draw.at(2).get<FunctionId>() : 0, draw.at(4)});
    }
    for (const Read& condition : each("given")) {
      law_.given.push_back(claim(condition));
    }
    for (const Read& step : each("steps")) {
      require(step.at(0) < held_.variables.size());
      law_.steps.push_back({step.at(0), mapped(step.at(1), [&](const Read& argument) {
                              return Step::Argument{variable(step.at(0), argument.at(0)),
                                                    term(argument.at(1))};
                            })});
    }
    for (const Read& premise : each("premises")) {
      law_.premises.push_back({variable(0, premise.at(0)),
                               {number_in(premise.at(1)), number_in(premise.at(2))},
                               spelt<Form>(premise.at(3), form_names)});
    }
    if (const Read range = each("range"); !range.empty()) {
      law_.target_range = {number_in(range.at(0)), number_in(range.at(1))};
    }
    law_.claim = claim(json.at("claim"));
    law_.margin = json.contains("margin") ? term(json.at("margin")) : Term();
    each("places").get_to(law_.places);
    law_.is_proposed = json.at("proposed");
    law_.is_generic = json.at("generic");
  }

private:
  void require(bool holds) const {
    if (!holds) {
      throw std::invalid_argument("the parts of the law " + held_.id + " do not fit together");
    }
  }

  [[nodiscard]] VariableId variable(FunctionId function, VariableId id) const {
    require(function < held_.variables.size() && id < held_.variables[function].size());
    return id;
  }

  [[nodiscard]] Term term(const Read& json) const {
    const std::string head = json.at(0);
    if (head == "number") {
      return Term::of(number_in(json.at(1)), json.at(2));
    }
    if (head == "input") {
      return Term::input(variable(0, json.at(1)));
    }
    if (head == "drawn") {
      require(json.at(1) < law_.draws.size());
      return Term::drawn(json.at(1));
    }
    if (head == "result") {
      require(json.at(1) < law_.steps.size());
      return Term::result(json.at(1), variable(law_.steps[json.at(1)].function, json.at(2)));
    }
    const std::optional<Operator> operation =
        head == "-" ? (json.at(1).size() == 1 ? Operator::negate : Operator::subtract)
                    : engine::operator_named(head);
    require(operation && json.at(1).size() == engine::operation_of(*operation).arity);
    return Term::of(*operation, mapped(json.at(1), [&](const Read& one) { return term(one); }));
  }

  [[nodiscard]] Claim claim(const Read& json) const {
    return {term(json.at(0)), spelt<Comparator>(json.at(1), comparators), term(json.at(2))};
  }

  const HeldRelation& held_;
  Law& law_;
};

} // namespace

void write_held(const HeldRelation& held, Written& json) {
  json.update(
      {{"relation", held.id}, {"on", held.on}, {"of", held.of}, {"statement", held.statement}});
  if (!held.law.steps.empty()) {
    json.update({{"variables", held.variables}, {"law", written(held.law)}});
  }
}

HeldRelation read_held(const Read& json) {
  HeldRelation held{json.at("relation"), json.at("on"), json.at("of"), json.at("statement")};
  if (json.contains("law")) {
    json.at("variables").get_to(held.variables);
    LawReader(held).read(json.at("law"));
  }
  return held;
}

} // namespace metarel::config
