#include "laws/proposals/propose.h"

#include "core/lists.h"
#include "core/text.h"
#include "laws/binding/bind.h"
#include "laws/proposals/instance.h"
#include "laws/proposals/partner.h"
#include "laws/proposals/statements.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <tuple>

namespace metarel::laws {
namespace {

/// What its parameters add to the bond of an overload: that only it takes SIMD registers, or that
/// only the types of the inputs differ.
Bond bond_of_overload(const Function& function, const Function& kin) {
  const auto is_simd = [](const Function& one) {
    return std::ranges::any_of(one.signature.parameters, [](const Binding& parameter) {
      return has_word(parameter.type, "simd sse avx neon") ||
             parameter.type.find("vector_size") != std::string::npos;
    });
  };
  const auto is_like = [](const Variable& one, const Variable& other) {
    return one.name == other.name &&
           (!one.is_written() || (is_floating(one.type) && is_floating(other.type)));
  };
  if (function.name != kin.name) {
    return Bond::guess;
  }
  return is_simd(function) && !is_simd(kin) ? Bond::sure
         : std::ranges::equal(function.signature.variables, kin.signature.variables, is_like)
             ? Bond::likely
             : Bond::guess;
}

/// Whether one of two namesakes computes with integers where the other does not.
bool rounds_apart(const Function& first, const Function& second) {
  const auto types_of = [](const Function& function) {
    const Signature& signature = function.signature;
    const auto type_of = [&](VariableId id) { return signature.variables[id].type; };
    return std::pair(mapped(signature.data_inputs(), type_of),
                     mapped(signature.data_outputs(), type_of));
  };
  const auto floats = [](const Function& function) {
    return std::ranges::all_of(function.signature.data_outputs(), [&](VariableId id) {
      return is_floating(function.signature.variables[id].type);
    });
  };
  // Overloads of an operator may take a fixed-point number, an integer or a real.
  const bool are_overloads = first.name == second.name || has_word(first.name, "operator");
  return floats(first) != floats(second) ||
         (!floats(first) && are_overloads && types_of(first) != types_of(second));
}

Bond weaker(Bond bond) { return bond == Bond::sure ? Bond::likely : Bond::guess; }

class Proposer {
public:
  Proposer(const Templates& templates, const Function& function)
      : lexicon_(templates.lexicon), function_(function), name_(function.name),
        is_internal_(is_internal(function, lexicon_)) {
    // `Lowpass::process` says what it is through its class, and `sinf_r` not by its last word.
    const auto is_vague = [&](const std::string& word) { return lexicon_.lists("vague", word); };
    words_ = std::ranges::all_of(name_.own, is_vague) ? name_.scope : name_.own;
    while (words_.size() > 1 &&
           (lexicon_.lists("suffix", words_.back()) || lexicon_.lists("isa", words_.back()))) {
      words_.pop_back();
    }
  }

  void add(const Template& from, const Kin* kin, std::span<const BranchPoint> branch_points) {
    const Signature& signature = function_.signature;
    if (from.has(Note::named) && signature.data_outputs().size() == 1 &&
        !from.names.match(words_, from.has(Note::last))) {
      return;
    }
    const Group shared =
        kin != nullptr ? shared_inputs(signature, kin->function.signature) : Group{};
    for (const Assignment& inputs : assignments_of(from, signature, shared)) {
      for (const Group& outputs : outputs_for(from, signature, inputs)) {
        Casting casting{function_, kin != nullptr ? &kin->function : nullptr, inputs, outputs};
        if (!from.has(Note::branches)) {
          add_instance(from, kin, casting);
          continue;
        }
        for (const BranchPoint& point : branch_points) {
          casting.branch_point = point.value;
          if (point.variable == inputs.front().front()) {
            add_instance(from, kin, casting);
          }
        }
      }
    }
  }

  /// What the comment gives as a formula, such as "same as `g(x, 0)`".
  void add_stated(const Template& from, std::span<const Kin> kin) {
    const Signature& signature = function_.signature;
    const auto name_of = [&](VariableId id) { return signature.variables[id].name; };
    for (const Statement& said : statements_in(function_.comment, lexicon_)) {
      if (said.role != "twin" || said.formula.empty()) {
        continue;
      }
      try {
        Relation relation = parse_relation(
            from.relation.id,
            fmt::format("f({}) == {}", fmt::join(mapped(signature.data_inputs(), name_of), ", "),
                        said.formula),
            Origin::user);
        drop_sizes(relation.claim.right);
        for (Law& law : laws::bind(relation, function_, mapped(kin, &Kin::function))) {
          law.is_users = false;
          law.is_proposed = true;
          proposals_.push_back({{&from, std::move(law), said.is_hedged ? Bond::guess : Bond::sure,
                                 Evidence{Evidence::Kind::stated}, !said.is_hedged}});
        }
      } catch (const UserError&) {
        continue; // It was prose after all.
      }
    }
  }

  [[nodiscard]] bool is_empty() const { return proposals_.empty(); }
  std::vector<Proposal> take() { return std::move(proposals_); }

private:
  /// The notation leaves out the lengths and strides of a call.
  void drop_sizes(Expression& node) const {
    std::erase_if(node.operands, [&](const Expression& operand) {
      const std::optional<VariableId> id = function_.signature.find(operand.name);
      return node.kind == Expression::Kind::call && operand.kind == Expression::Kind::name && id &&
             function_.signature.variables[*id].role != Role::data;
    });
    std::ranges::for_each(node.operands, [this](Expression& operand) { drop_sizes(operand); });
  }

  /// The words that speak for these outputs. One among several answers only for its own name.
  [[nodiscard]] Words words_for(const Template& from, const Group& outputs) const {
    const Signature& signature = function_.signature;
    const Variable& output = signature.variables[outputs.front()];
    if (signature.data_outputs().size() == outputs.size() || from.output.is(Sort::any) ||
        from.relation.id.starts_with("stream.") || output.place == Place::result) {
      return words_;
    }
    return words_of(output.name.ends_with('x') && from.has(Note::named)
                        ? output.name.substr(0, output.name.size() - 1)
                        : output.name);
  }

  /// Whether something speaks against taking the word at its face value: another word that may
  /// change its meaning, as in `signed_sqrt`, a second output, or an approximation.
  [[nodiscard]] bool is_qualified(const Template& from, const Words& words,
                                  const std::string& claim) const {
    constexpr std::size_t longest_prefix = 4;
    const auto qualifies = [&](const std::string& word) {
      return word.size() > longest_prefix && !lexicon_.lists("neutral", word) &&
             std::isdigit(static_cast<unsigned char>(word.back())) == 0 &&
             claim.find(word.substr(0, word.size() - 1)) == std::string::npos &&
             !from.names.match({&word, 1});
    };
    return from.has(Note::last) &&
           (std::ranges::any_of(words, qualifies) || is_approximation(function_, lexicon_) ||
            (words == words_ && function_.signature.data_outputs().size() > 1 &&
             !from.output.is(Sort::whole)));
  }

  void add_instance(const Template& from, const Kin* kin, const Casting& casting) {
    const Words words = words_for(from, casting.outputs);
    const std::optional<std::string> word = from.names.match(words, from.has(Note::last));
    std::optional<Instance> instance =
        word || !from.has(Note::named) ? instance_of(from, casting, lexicon_) : std::nullopt;
    if (!instance) {
      return;
    }
    Variant variant{&from, std::move(instance->law)};
    if (kin != nullptr) {
      const Kinship& kinship = kin->kinship;
      variant.bond = std::max(kinship.bond, bond_of_overload(function_, kin->function));
      if (Pattern{from.names.barred}.match(words) ||
          (from.relation.id.starts_with("agreement.") && rounds_apart(function_, kin->function))) {
        variant.bond = Bond::guess;
      }
      variant.claim = {.kind = kinship.is_stated ? Evidence::Kind::stated : Evidence::Kind::paired,
                       .subject = kin->function.name};
    } else if (from.is_for_any_name() && variant.law.needs_witnesses() &&
               !(word && from.has(Note::sure))) {
      // An object's getters ignore most of what made it, but its main function does not.
      const bool may_ignore =
          function_.adapter && function_.adapter->makes_calls && !from.names.match(name_.own);
      const Variable& input = function_.signature.variables[variant.law.target.on.front()];
      const bool is_plain = (input.shape == Shape::scalar || variant.law.target.on.size() > 1) &&
                            casting.outputs.size() == function_.signature.data_outputs().size() &&
                            is_floating(input.type) && function_.signature.data_inputs().size() > 1;
      variant.bond = may_ignore || !is_plain ? Bond::guess : Bond::likely;
      variant.claim = {.kind = Evidence::Kind::needed, .subject = input.name};
    } else if (word) {
      variant.bond = from.has(Note::sure) ? Bond::sure : Bond::likely;
      variant.bond = is_qualified(from, words, *word) ? weaker(variant.bond) : variant.bond;
      variant.claim = {.kind = Evidence::Kind::claimed, .subject = *word};
    } else if (from.is_for_any_name() && from.has(Note::sure)) {
      variant.bond = Bond::sure;
    }
    variant.bond = is_internal_ ? weaker(variant.bond) : variant.bond;
    variant.is_guess = instance->is_guess;
    variant.is_expected =
        !from.has(Note::held) &&
        (variant.bond > Bond::guess || (from.is_for_any_name() && !variant.law.needs_witnesses()));
    const Key key{from.relation.id, kin, casting.outputs.front(),
                  from.has(Note::each) ? variant.law.target.on : Group{}, casting.branch_point};
    const auto [place, is_new] = places_.try_emplace(key, proposals_.size());
    if (is_new) {
      proposals_.emplace_back();
    }
    Proposal& proposal = proposals_[place->second];
    // Names speak of one input. The law is tried on the others only in case they are misread.
    const std::vector<VariableId>& on = variant.law.target.on;
    const std::optional<VariableId> main = main_input(function_.signature);
    const bool is_aside = from.inputs.size() == 1 && from.inputs[0].name == "x" &&
                          !from.has(Note::each) && on.size() == 1 && main && main != on[0] &&
                          function_.signature.variables[on[0]].shape == Shape::scalar;
    variant.is_expected =
        variant.is_expected && !is_aside && (is_new || proposal.back().from != &from);
    proposal.push_back(std::move(variant));
  }

  using Key = std::tuple<std::string_view, const Kin*, VariableId, Group, Number>;

  const Lexicon& lexicon_;
  const Function& function_;
  Name name_;
  bool is_internal_;
  /// Those of its name that say what it computes.
  Words words_;
  std::vector<Proposal> proposals_;
  std::map<Key, std::size_t> places_;
};

bool takes(const Template& from, const Kin& kin) {
  return std::ranges::count(from.roles, kin.kinship.role) > 0;
}

bool is_of_streams(const std::string& id) { return id.starts_with("stream."); }
bool is_stated(const Template& from) { return from.relation.id == "agreement.stated"; }

bool may_be_predicted(const Template& from) {
  return !from.roles.empty() || is_stated(from) || is_of_streams(from.relation.id);
}

std::vector<Proposal> proposals_of(const Templates& templates, bool only_predictable,
                                   const Function& function, std::span<const Kin> kin,
                                   std::span<const BranchPoint> branch_points) {
  if (function.signature.data_inputs().empty()) {
    return {};
  }
  Proposer proposer(templates, function);
  for (const Template& from : templates.laws) {
    if (only_predictable && !may_be_predicted(from)) {
      continue;
    }
    if (is_stated(from)) {
      proposer.add_stated(from, kin);
    } else if (from.roles.empty()) {
      proposer.add(from, nullptr, branch_points);
    }
    for (const Kin& one : kin) {
      if (takes(from, one)) {
        proposer.add(from, &one, {});
      }
    }
  }
  return proposer.take();
}

} // namespace

std::vector<Proposal> propose(const Templates& templates, const Function& function,
                              std::span<const Kin> kin,
                              std::span<const BranchPoint> branch_points) {
  return proposals_of(templates, false, function, kin, branch_points);
}

bool is_predictable(const Law& law) {
  return law.is_proposed && (!law.peers.empty() || is_of_streams(law.id));
}

std::vector<std::string> predictable_ids(const Templates& templates) {
  std::vector<std::string> ids;
  for (const Template& from : templates.laws) {
    if (may_be_predicted(from)) {
      intern(ids, from.relation.id);
    }
  }
  return ids;
}

std::vector<Proposal> propose_predictable(const Templates& templates, const Function& function,
                                          std::span<const Kin> kin) {
  std::vector<Proposal> proposals = proposals_of(templates, true, function, kin, {});
  std::erase_if(proposals, [](const Proposal& one) { return !is_predictable(one.front().law); });
  return proposals;
}

bool can_relate(const Templates& templates, const Function& function, const Kin& kin) {
  Proposer proposer(templates, function);
  return !function.signature.data_inputs().empty() &&
         (kin.kinship.role == "called" ||
          std::ranges::any_of(templates.laws, [&](const Template& from) {
            if (takes(from, kin)) {
              proposer.add(from, &kin, {});
            }
            return !proposer.is_empty();
          }));
}

} // namespace metarel::laws
