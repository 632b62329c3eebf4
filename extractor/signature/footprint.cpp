#include "extractor/signature/footprint.h"

#include <llvm/ADT/STLExtras.h>

#include <cmath>

namespace metarel::extractor::signature {
namespace {

Polynomial polynomial_of(const Polynomial::Term& term) {
  Polynomial made = term.coefficient;
  for (const SymbolId factor : term.factors) {
    made = factor == 0 ? made : made * Polynomial::of(factor);
  }
  return made;
}

class Measurer {
public:
  Measurer(const Trace& trace, Bounds& bounds, std::size_t item, std::size_t number)
      : trace_(trace), bounds_(bounds), item_(static_cast<double>(item)),
        number_(static_cast<double>(number)) {}

  Footprint measure(const Accesses& all) {
    constexpr std::size_t most_accesses = 256;
    Accesses accesses;
    for (const Access& access : all) {
      // Constant offsets cost nothing to bound, and the last of many may be the largest.
      if (access.offset.is_constant() ||
          (accesses.size() < most_accesses && llvm::none_of(accesses, [&](const Access& seen) {
             return seen.offset == access.offset && seen.guard == access.guard;
           }))) {
        accesses.push_back(access);
      }
    }
    for (Access& access : accesses) {
      access.offset = without_inner_index(with_plain_steps(access.offset), access.guard);
    }
    made_.step = step_of(accesses);
    const bool has_step = made_.step != 0;
    for (const Access& access : accesses) {
      if (!has_step) {
        made_.outer.push_back(count_of(access.offset, access.width, access.guard, item_));
      } else if (const Symbols steps = multipliers_in(access.offset);
                 access.offset.mentions(made_.step) || !steps.empty()) {
        add_stepped(access, access.offset.mentions(made_.step) ? made_.step : steps[0]);
      } else if (!bounds_.moves(access.offset)) {
        made_.inner.push_back(count_of(access.offset, access.width, access.guard, item_));
      }
    }
    return std::move(made_);
  }

private:
  [[nodiscard]] bool is_input(SymbolId symbol) const {
    return trace_.is(symbol, Symbol::Kind::input);
  }

  /// By its name, or as a struct's field, or as the earlier parameter.
  [[nodiscard]] bool is_likelier_step(SymbolId first, SymbolId second) const {
    const auto rank = [&](SymbolId id) {
      const Symbol& symbol = trace_.symbols[id];
      return std::tuple(!symbol.is_named_step,
                        trace_.regions[symbol.place.region].kind == Region::Kind::parameter,
                        symbol.place);
    };
    return rank(first) < rank(second);
  }

  Symbols inputs_behind(SymbolId symbol) {
    Symbols inputs = bounds_.sources_of(Polynomial::of(symbol));
    llvm::erase_if(inputs, [&](SymbolId source) { return !is_input(source); });
    return inputs;
  }

  /// A step such as `abs(inc)` or `inc ? inc : 1` is taken to be `inc`.
  Polynomial with_plain_steps(Polynomial offset) {
    for (const SymbolId symbol : offset.symbols()) {
      if ((trace_.is(symbol, Symbol::Kind::choice) || trace_.is(symbol, Symbol::Kind::opaque)) &&
          !bounds_.moves(Polynomial::of(symbol)) && bounds_.moves(offset.split(symbol).factor)) {
        if (const Symbols inputs = inputs_behind(symbol); inputs.size() == 1) {
          offset = offset.with(symbol, Polynomial::of(inputs[0]));
        }
      }
    }
    return offset;
  }

  Polynomial without_inner_index(const Polynomial& offset, GuardId guard) {
    Polynomial inner;
    for (const Polynomial::Term& term : offset.terms()) {
      const Symbol& symbol = trace_.symbols[term.factors[0]];
      const bool is_loop = symbol.kind == Symbol::Kind::trip && symbol.operands.empty();
      if (item_ > number_ && term.degree() == 1 && (is_loop || is_input(term.factors[0])) &&
          std::fmod(term.coefficient, item_) != 0) {
        // A diagonal moves by a whole item and one number.
        const double beside = std::remainder(term.coefficient, item_);
        const bool is_diagonal = item_ > 3 * number_ && std::abs(beside) == number_;
        inner =
            inner + (is_diagonal ? Polynomial::of(term.factors[0]) * beside : polynomial_of(term));
      }
    }
    if (!inner.is_zero()) {
      const Count count = count_of(inner, static_cast<std::size_t>(number_), guard, number_);
      // A flat loop over several items is not an index within one.
      if (llvm::any_of(count.bound.options, [&](const Polynomial& option) {
            return option.is_constant() || option.at(1) * number_ >= item_ + number_ ||
                   option.terms()[0].coefficient > 1;
          })) {
        return offset;
      }
      made_.within.push_back(count);
    }
    return offset - inner;
  }

  /// The inputs that multiply something that moves, once for each such term.
  Symbols multipliers_in(const Polynomial& offset) {
    Symbols found;
    for (const Polynomial::Term& term : offset.terms()) {
      if (term.degree() > 1 && bounds_.moves(polynomial_of(term))) {
        llvm::copy_if(term.factors, std::back_inserter(found),
                      [&](SymbolId factor) { return is_input(factor); });
      }
    }
    return found;
  }

  /// A hop through an array of `n` items, as in `i += hop`, does not make the array longer.
  bool stays_within_length(const Access& access, SymbolId step) {
    const Bound bound = bounds_.upper(access.offset, access.guard);
    return bound.is_exact && llvm::any_of(bound.options, [&](const Polynomial& option) {
             return option.degree() == 1 && option.coefficient(step) <= 0;
           });
  }

  SymbolId step_of(const Accesses& accesses) {
    Symbols votes;
    std::size_t hops = 0;
    for (const Access& access : accesses) {
      const Symbols steps = multipliers_in(access.offset);
      hops += !steps.empty() && stays_within_length(access, steps[0]) ? steps.size() : 0;
      votes.append(steps);
    }
    made_.hops = hops > 0 && 2 * hops >= votes.size();
    if (made_.hops) {
      return 0;
    }
    if (votes.empty()) {
      const SymbolId step = step_of_single_items(accesses);
      return step != 0 ? step : step_of_one_row(accesses);
    }
    // Of two, the row's step is the one that the outer, and so older, loop multiplies.
    std::reverse(votes.begin(), votes.end());
    return *llvm::max_element(votes, [&](SymbolId left, SymbolId right) {
      return llvm::count(votes, left) < llvm::count(votes, right);
    });
  }

  /// In `x[n / 2 * step]`, nothing moves, but the step divides every index.
  SymbolId step_of_single_items(const Accesses& accesses) {
    const auto first =
        llvm::find_if(accesses, [](const Access& access) { return access.offset.degree() > 1; });
    Symbols steps = first == accesses.end() ? Symbols() : first->offset.symbols();
    llvm::erase_if(steps, [&](SymbolId step) {
      return !is_input(step) || llvm::any_of(accesses, [&](const Access& access) {
        return !access.offset.split(step).rest.is_zero();
      });
    });
    return steps.empty() ? 0 : *llvm::min_element(steps, [&](SymbolId left, SymbolId right) {
      return is_likelier_step(left, right);
    });
  }

  /// In `a[row * columns + j]`, nothing that moves is multiplied.
  SymbolId step_of_one_row(const Accesses& accesses) {
    SymbolId step = 0;
    for (const Access& access : accesses) {
      const auto* product = llvm::find_if(access.offset.terms(), [&](const Polynomial::Term& term) {
        return term.degree() == 2 && is_input(term.factors[0]) && is_input(term.factors[1]);
      });
      if (product == access.offset.terms().end() || access.offset.constant() < 0) {
        if (bounds_.moves(access.offset)) {
          return 0;
        }
        continue;
      }
      const Symbols rest = bounds_.sources_of(access.offset - polynomial_of(*product));
      const SymbolId first = product->factors[1];
      const SymbolId second = product->factors[0];
      const bool is_named =
          trace_.symbols[first].is_named_step || trace_.symbols[second].is_named_step;
      const bool is_first =
          !is_named && llvm::is_contained(rest, first) != llvm::is_contained(rest, second)
              ? llvm::is_contained(rest, first)
              : is_likelier_step(first, second);
      step = is_first ? first : second;
    }
    return step;
  }

  void add_stepped(const Access& access, SymbolId step) {
    auto [outer, inner] = access.offset.split(step);
    for (const SymbolId symbol : inner.symbols()) {
      // BLAS starts from the far end when the step is negative.
      if (trace_.is(symbol, Symbol::Kind::choice) && !bounds_.moves(Polynomial::of(symbol)) &&
          llvm::is_contained(inputs_behind(symbol), step)) {
        inner = inner.with(symbol, 0);
      }
    }
    for (const SymbolId further : multipliers_in(inner)) {
      inner = inner.with(further, 1);
      made_.unit_steps.push_back(further);
    }
    made_.outer.push_back(count_of(outer, static_cast<std::size_t>(item_), access.guard, item_));
    made_.inner.push_back(count_of(inner, access.width, access.guard, item_));
  }

  Count count_of(const Polynomial& offset, std::size_t width, GuardId guard, double unit) {
    Count count{bounds_.upper(offset, guard), offset * (1 / unit), bounds_.moves(offset),
                bounds_.sources_of(offset)};
    const bool is_unrolled = llvm::any_of(count.index.terms(), [&](const Polynomial::Term& term) {
      return trace_.is(term.factors[0], Symbol::Kind::trip) && term.coefficient > 1;
    });
    // In a butterfly's `x[j + half]`, the parts are never all at their largest.
    const bool is_uneven_sum =
        offset.symbols().size() > 1 && llvm::any_of(offset.symbols(), [&](SymbolId symbol) {
          return trace_.is(symbol, Symbol::Kind::counter);
        });
    for (Polynomial& option : count.bound.options) {
      option = (option + static_cast<double>(width)) * (1 / unit);
      if (is_uneven_sum && option.symbols().size() == 1 && option.terms()[0].coefficient > 1) {
        count.bound.is_exact = false;
      }
      const Polynomial varying = option - option.constant();
      if (is_unrolled && varying.as_symbol() != 0) {
        option = varying;
      } else if (llvm::all_of(varying.terms(), [](const Polynomial::Term& term) {
                   return term.coefficient == std::rint(term.coefficient);
                 })) {
        // Of the part beyond a whole item, a field's offset rounds up and a halved index down.
        const bool is_field = unit > number_ || width < static_cast<std::size_t>(unit);
        option =
            varying + (is_field ? std::ceil(option.constant()) : std::floor(option.constant()));
      }
    }
    return count;
  }

  const Trace& trace_;
  Bounds& bounds_;
  double item_;
  double number_;
  Footprint made_;
};

} // namespace

std::optional<double> constant_in(const Count& count) {
  const bool is_constant = !count.bound.options.empty() &&
                           llvm::all_of(count.bound.options, std::mem_fn(&Polynomial::is_constant));
  return is_constant ? std::optional(count.bound.options[0].constant()) : std::nullopt;
}

Footprint footprint_of(const Accesses& accesses, std::size_t item, std::size_t number,
                       const Trace& trace, Bounds& bounds) {
  return Measurer(trace, bounds, item, number).measure(accesses);
}

} // namespace metarel::extractor::signature
