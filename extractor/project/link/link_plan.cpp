#include "extractor/project/link/link_plan.h"

#include "core/lists.h"
#include "core/paths.h"
#include "extractor/project/link/library_names.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

namespace metarel::extractor {

/// Follows all that a unit reaches, and gives each definition a name of its own.
class LinkPlanner::Closure {
public:
  Closure(const LinkPlanner& planner, std::size_t unit) : planner_(planner), unit_(unit) {
    const std::vector<Symbol>& symbols = planner.files_[unit].symbols;
    for (SymbolId id = 0; id < symbols.size(); ++id) {
      if (symbols[id].linkage != Symbol::Linkage::undefined) {
        holders_.emplace(symbols[id].name, Reference{unit, id});
      }
      reach({unit, id});
    }
  }

  /// Makes the definition available to other files, and returns its name there.
  std::string request(Reference definition) {
    reach(definition);
    if (requested_.insert(definition).second) {
      part_for(definition.file).wanted.push_back(planner_.symbol_at(definition).name);
    }
    return claim_name(definition);
  }

  std::vector<LinkPlan::Part> finish() {
    while (!pending_.empty()) {
      const Reference next = pending_.back();
      pending_.pop_back();
      follow(next);
    }
    return std::move(parts_);
  }

private:
  LinkPlan::Part& part_for(std::size_t file) { return parts_[part_numbers_.at(file)]; }

  void reach(Reference reference) {
    if (!reached_.insert(reference).second) {
      return;
    }
    pending_.push_back(reference);
    if (part_numbers_.try_emplace(reference.file, parts_.size()).second) {
      parts_.push_back({reference.file});
      if (const auto constructors = planner_.files_[reference.file].constructors) {
        reach({reference.file, *constructors});
      }
    }
  }

  void follow(Reference reference) {
    const Symbol& symbol = planner_.symbol_at(reference);
    if (symbol.linkage == Symbol::Linkage::undefined) {
      if (const std::optional<Reference> definition = planner_.resolve(reference, unit_)) {
        rename(reference, request(*definition));
      }
    } else if (symbol.linkage != Symbol::Linkage::local) {
      claim_name(reference);
    }
    for (const SymbolId used : symbol.uses) {
      reach({reference.file, used});
    }
    if (const auto found = planner_.initialisers_.find(reference);
        found != planner_.initialisers_.end()) {
      std::ranges::for_each(found->second, [&](Reference constructors) { reach(constructors); });
    }
  }

  std::string claim_name(Reference definition) {
    const Symbol& symbol = planner_.symbol_at(definition);
    const Reference holder = holders_.try_emplace(symbol.name, definition).first->second;
    const bool are_one = symbol.linkage == Symbol::Linkage::shared &&
                         planner_.symbol_at(holder).linkage == Symbol::Linkage::shared;
    std::string name = holder == definition || are_one
                           ? symbol.name
                           : fmt::format("{}.in{}", symbol.name, part_numbers_.at(definition.file));
    rename(definition, name);
    return name;
  }

  void rename(Reference reference, const std::string& name) {
    if (const std::string& old = planner_.symbol_at(reference).name; old != name) {
      part_for(reference.file).renames[old] = name;
    }
  }

  const LinkPlanner& planner_;
  std::size_t unit_;
  std::vector<LinkPlan::Part> parts_;
  std::unordered_map<std::size_t, std::size_t> part_numbers_;
  std::unordered_map<std::string_view, Reference> holders_;
  std::set<Reference> reached_;
  std::set<Reference> requested_;
  std::vector<Reference> pending_;
};

LinkPlanner::LinkPlanner(std::span<const CompiledFile> files,
                         std::span<const std::string> peer_names)
    : files_(files), symbol_ids_(files.size()), peers_(peer_names.size()) {
  for (std::size_t file = 0; file < files.size(); ++file) {
    const std::vector<Symbol>& symbols = files[file].symbols;
    for (SymbolId id = 0; id < symbols.size(); ++id) {
      symbol_ids_[file].emplace(symbols[id].name, id);
      if (symbols[id].linkage < Symbol::Linkage::local) {
        definitions_[symbols[id].name].push_back({file, id});
      }
    }
    for (std::size_t name = 0; name < peer_names.size(); ++name) {
      for (const Definition& definition : files[file].definitions) {
        if (answers_to(definition.function, peer_names[name])) {
          peers_[name].push_back({file, &definition});
        }
      }
    }
  }
  for (std::size_t file = 0; file < files.size(); ++file) {
    if (files[file].constructors && !files[file].has_main) {
      add_initialised_variables(file);
    }
  }
}

LinkPlan LinkPlanner::plan(std::size_t unit, std::span<const Peer> extras) const {
  Closure closure(*this, unit);
  const auto request = [&](const Peer& peer) {
    Definition definition = *peer.definition;
    Function& function = definition.function;
    for (std::string* name : {&function.symbol, &function.entry,
                              function.adapter ? &function.adapter->symbol : nullptr}) {
      if (name != nullptr && !name->empty()) {
        *name = closure.request({peer.file, symbol_ids_[peer.file].at(*name)});
      }
    }
    return definition;
  };
  LinkPlan plan;
  for (const std::vector<Peer>& peers : peers_) {
    append(plan.peers, mapped(nearest_of(peers, unit), request));
  }
  plan.extras = mapped(extras, request);
  plan.parts = closure.finish();
  return plan;
}

std::vector<Hash> LinkPlanner::reach_hashes(std::span<const Peer> definitions) const {
  struct Visit {
    std::optional<Reference> definition;
    /// The last search that met it, and its place in that.
    const Peer* search = nullptr;
    std::size_t number = 0;
  };
  auto visits = mapped(
      files_, [](const CompiledFile& file) { return std::vector<Visit>(file.symbols.size()); });
  return mapped(definitions, [&](const Peer& root) {
    std::vector<Reference> order;
    const auto number_of = [&](Reference use) {
      std::optional<Reference>& definition = visits[use.file][use.symbol].definition;
      if (!definition) {
        const bool is_open = symbol_at(use).linkage == Symbol::Linkage::undefined;
        definition = is_open ? resolve(use, use.file).value_or(use) : use;
      }
      Visit& visit = visits[definition->file][definition->symbol];
      if (std::exchange(visit.search, &root) != &root) {
        visit.number = order.size();
        order.push_back(*definition);
      }
      return visit.number;
    };
    number_of({root.file, symbol_ids_[root.file].at(root.definition->function.called())});
    Hash hash = 0;
    // The list grows on the way.
    for (std::size_t next = 0; next < order.size();) {
      const Reference reached = order[next++];
      const Symbol& symbol = symbol_at(reached);
      const bool is_open = symbol.linkage == Symbol::Linkage::undefined;
      hash = combine(hash, is_open ? hash_text(symbol.name) : symbol.code);
      for (const SymbolId operand : symbol.operands) {
        hash = combine(hash, number_of({reached.file, operand}));
      }
      if (const auto constructors = files_[reached.file].constructors;
          constructors && symbol.is_variable && !symbol.is_constant) {
        number_of({reached.file, *constructors});
      }
    }
    return hash;
  });
}

const Symbol& LinkPlanner::symbol_at(Reference reference) const {
  return files_[reference.file].symbols[reference.symbol];
}

std::optional<LinkPlanner::Reference> LinkPlanner::resolve(Reference use, std::size_t unit) const {
  const Symbol& declared = symbol_at(use);
  const auto found = definitions_.find(declared.name);
  if (found == definitions_.end()) {
    return std::nullopt;
  }
  const auto rank_of = [&](Reference candidate) {
    const Symbol& symbol = symbol_at(candidate);
    const CompiledFile& file = files_[candidate.file];
    return std::tuple(symbol.type != declared.type, file.has_main && candidate.file != unit,
                      symbol.linkage, steps_between(files_[use.file].input.real, file.input.real),
                      candidate.file != unit, file.input.kind == FileKind::ir);
  };
  std::optional<Reference> best;
  for (const Reference candidate : found->second) {
    const CompiledFile& file = files_[candidate.file];
    // Another program's `round` or `y1` is not what this call means.
    const bool is_stranger =
        candidate.file != unit && (file.has_main || symbol_at(candidate).type != declared.type);
    if (file.target == files_[unit].target &&
        symbol_at(candidate).is_variable == declared.is_variable &&
        (!best || rank_of(candidate) < rank_of(*best)) &&
        !(is_stranger && host_defines(declared.name))) {
      best = candidate;
    }
  }
  return best;
}

std::vector<LinkPlanner::Peer> LinkPlanner::nearest_of(const std::vector<Peer>& peers,
                                                       std::size_t unit) const {
  std::vector<Peer> nearest;
  const auto rank_of = [&](const Peer& peer) {
    return std::tuple(peer.file != unit, !peer.definition->function.exported,
                      steps_between(files_[unit].input.real, files_[peer.file].input.real));
  };
  for (const Peer& peer : peers) {
    if (files_[peer.file].target != files_[unit].target) {
      continue;
    }
    // Overloads in one file stay together.
    if (!nearest.empty() && peer.file == nearest.front().file) {
      nearest.push_back(peer);
    } else if (nearest.empty() || rank_of(peer) < rank_of(nearest.front())) {
      nearest = {peer};
    }
  }
  return nearest;
}

void LinkPlanner::add_initialised_variables(std::size_t file) {
  const Reference constructors{file, *files_[file].constructors};
  std::vector<SymbolId> pending{constructors.symbol};
  std::set<SymbolId> seen{constructors.symbol};
  while (!pending.empty()) {
    const Reference next{file, pending.back()};
    pending.pop_back();
    const Symbol& symbol = symbol_at(next);
    if (symbol.is_variable && symbol.linkage == Symbol::Linkage::undefined) {
      if (const std::optional<Reference> variable = resolve(next, file)) {
        initialisers_[*variable].push_back(constructors);
      }
    }
    std::ranges::copy_if(symbol.uses, std::back_inserter(pending),
                         [&](SymbolId used) { return seen.insert(used).second; });
  }
}

} // namespace metarel::extractor
