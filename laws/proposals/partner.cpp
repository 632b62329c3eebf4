#include "laws/proposals/partner.h"

#include "core/ranges.h"
#include "laws/proposals/sorts.h"

#include <algorithm>
#include <numeric>

namespace metarel::laws {
namespace {

using Sizes = std::vector<std::optional<std::size_t>>;

std::string_view bare_name(const Variable& variable) {
  const std::string_view name = variable.name;
  return name.substr(std::min(name.find_first_not_of('_'), name.size()));
}

bool has_like_shape(const Variable& first, const Variable& second) {
  return size_of(first) == size_of(second) && (size_of(first) > 0 || first.shape == second.shape);
}

std::optional<VariableId> namesake_in(const Group& among, const Signature& signature,
                                      const Variable& wanted) {
  const auto found = std::ranges::find_if(among, [&](VariableId id) {
    const Variable& variable = signature.variables[id];
    return bare_name(variable) == bare_name(wanted) && has_like_shape(variable, wanted);
  });
  return found == among.end() ? std::nullopt : std::optional(*found);
}

/// The modes and sizes that no array's own size sets.
Group settings_of(const Signature& signature) {
  Group settings;
  for (VariableId id = 0; id < signature.variables.size(); ++id) {
    const Variable& variable = signature.variables[id];
    if (variable.is_read() && variable.role != Role::data && variable.role != Role::scratch &&
        std::ranges::none_of(signature.variables, [id](const Variable& array) {
          return array.is_read() && (array.rows.factor_of(id) != 0 ||
                                     array.columns.factor_of(id) != 0 || array.stride == id);
        })) {
      settings.push_back(id);
    }
  }
  return settings;
}

class Pairing {
public:
  Pairing(const Signature& own, const Group& taken, const Signature& peer, const Lexicon& lexicon)
      : own_(own), peer_(peer), lexicon_(lexicon), spare_(own.data_inputs()),
        free_(peer.data_inputs()) {
    std::erase_if(spare_, [&](VariableId id) { return is_among(id, taken); });
  }

  std::optional<Partner> run(const std::vector<Sizes>& arguments) {
    const Group all_free = free_;
    // Names that only partly agree, as in (a, b) and (b, c), say less than the order does.
    if (!arguments.empty() || shared_inputs(own_, peer_).size() == free_.size() || !line_up()) {
      pair_by_name();
    }
    for (const Sizes& sizes : arguments) {
      if (!take_argument(sizes)) {
        return std::nullopt;
      }
    }
    if (!line_up() && !fill_the_rest(all_free.size())) {
      return std::nullopt;
    }
    pair_settings();
    return std::move(partner_);
  }

private:
  void pass(VariableId own, VariableId peer) {
    partner_.rest.push_back({peer, Term::input(own)});
    const Variable& given = own_.variables[own];
    const Variable& taken = peer_.variables[peer];
    if (!is_floating(given.type) && highest_of(taken.type) < highest_of(given.type)) {
      partner_.premises.push_back({own, {lowest_of(taken.type), highest_of(taken.type)}});
      partner_.is_guess = partner_.is_guess || bare_name(given) != bare_name(taken);
    }
    std::erase(spare_, own);
    std::erase(free_, peer);
  }

  void pair_by_name() {
    for (const VariableId id : Group(free_)) {
      if (const auto own = namesake_in(spare_, own_, peer_.variables[id])) {
        pass(*own, id);
      }
    }
  }

  bool line_up() {
    if (!std::ranges::equal(spare_, free_, [&](VariableId own, VariableId peer) {
          return has_like_shape(own_.variables[own], peer_.variables[peer]);
        })) {
      return false;
    }
    while (!free_.empty()) {
      pass(spare_.front(), free_.front());
    }
    return true;
  }

  /// Several members fill as many inputs or one array, and one array may fill several scalars.
  bool take_argument(const Sizes& sizes) {
    const auto size_at = [&](VariableId id) { return size_of(peer_.variables[id]); };
    const auto fits = [&](std::optional<std::size_t> size, VariableId id) {
      return size.value_or(size_at(id)) == size_at(id);
    };
    const auto is_scalar = [&](VariableId id) { return size_at(id) == 1; };
    const bool are_scalars = std::ranges::all_of(sizes, [](auto size) { return size == 1U; });
    Group group;
    if (const auto run = std::ranges::search(
            free_, sizes, [&](VariableId id, auto size) { return fits(size, id); });
        !run.empty()) {
      group.assign(run.begin(), run.end());
    } else if (const auto array = std::ranges::find(free_, sizes.size(), size_at);
               are_scalars && array != free_.end()) {
      group = {*array};
      partner_.is_guess = true;
    } else if (sizes == Sizes{free_.size()} && std::ranges::all_of(free_, is_scalar)) {
      group = free_;
      partner_.is_guess = true;
    }
    std::erase_if(free_, [&](VariableId id) { return is_among(id, group); });
    partner_.arguments.push_back(group);
    return !group.empty();
  }

  [[nodiscard]] Number neutral_for(const Variable& variable) const {
    return std::ranges::any_of(
               words_of(variable.name),
               [&](const auto& word) { return lexicon_.lists("neutral_zero", word); })
               ? 0
               : 1;
  }

  /// False unless most of the peer's inputs have a counterpart.
  bool fill_the_rest(std::size_t inputs) {
    partner_.is_guess = true;
    for (const VariableId id : Group(free_)) {
      const auto like = std::ranges::find_if(spare_, [&](VariableId own) {
        return has_like_shape(own_.variables[own], peer_.variables[id]);
      });
      if (like != spare_.end()) {
        pass(*like, id);
      }
    }
    for (const VariableId id : free_) {
      partner_.rest.push_back({id, Term::of(neutral_for(peer_.variables[id]))});
    }
    for (const VariableId id : spare_) {
      if (const Variable& variable = own_.variables[id]; variable.shape == Shape::scalar) {
        partner_.premises.push_back({id, {neutral_for(variable), neutral_for(variable)}});
      }
    }
    const auto is_scalar = [&](VariableId id) { return size_of(peer_.variables[id]) == 1; };
    return std::ranges::all_of(free_, is_scalar) &&
           free_.size() + spare_.size() <= std::max<std::size_t>(2, inputs / 2);
  }

  /// The engine passes on those of one name by itself.
  void pair_settings() {
    Group own = settings_of(own_);
    Group peer = settings_of(peer_);
    std::erase_if(own, [&](VariableId id) { return peer_.find(own_.variables[id].name); });
    std::erase_if(peer, [&](VariableId id) {
      const std::optional<VariableId> namesake = own_.find(peer_.variables[id].name);
      return namesake && own_.variables[*namesake].role == peer_.variables[id].role;
    });
    for (std::size_t at = 0; at < peer.size() && own.size() == peer.size(); ++at) {
      partner_.rest.push_back({peer[at], Term::input(own[at])});
    }
    partner_.is_guess = partner_.is_guess || (!peer.empty() && own.size() != peer.size());
  }

  const Signature& own_;
  const Signature& peer_;
  const Lexicon& lexicon_;
  /// The inputs of each that have no counterpart yet.
  Group spare_;
  Group free_;
  Partner partner_;
};

} // namespace

Group shared_inputs(const Signature& own, const Signature& peer) {
  Group shared = own.data_inputs();
  const Group others = peer.data_inputs();
  std::erase_if(shared,
                [&](VariableId id) { return !namesake_in(others, peer, own.variables[id]); });
  return shared;
}

std::optional<Partner> partner_for(const Signature& own, const Group& taken, const Signature& peer,
                                   const std::vector<Sizes>& sizes, const Lexicon& lexicon) {
  return Pairing(own, taken, peer, lexicon).run(sizes);
}

std::optional<VariableId> counterpart(VariableId output, const Signature& own,
                                      const Signature& peer) {
  const Group outputs = own.data_outputs();
  const Group others = peer.data_outputs();
  if (const auto namesake = namesake_in(others, peer, own.variables[output])) {
    return namesake;
  }
  if (outputs.size() != others.size()) {
    const bool is_returned = !others.empty() && peer.variables[others.back()].is_returned();
    return outputs.size() == 1 && is_returned ? std::optional(others.back()) : std::nullopt;
  }
  return others[static_cast<std::size_t>(std::ranges::find(outputs, output) - outputs.begin())];
}

} // namespace metarel::laws
