#include "extractor/signature/extents.h"
#include "extractor/signature/name_hints.h"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>

#include <cmath>

namespace metarel::extractor::signature {
namespace {

/// The widest of the counts that grow with `length`.
std::optional<Polynomial> widest_count(const Counts& counts, SymbolId length, bool is_exact) {
  const auto size_of_count = [&](const Polynomial& count) {
    return count.with(length, 1000).at(10);
  };
  std::optional<Polynomial> widest;
  for (const Count& count : counts) {
    const Polynomial* tightest = nullptr;
    for (const Polynomial& option : count.bound.options) {
      if (count.bound.is_exact == is_exact && option.split(length).factor.at(1) > 0 &&
          (tightest == nullptr || option.symbols().size() < tightest->symbols().size())) {
        tightest = &option;
      }
    }
    if (tightest != nullptr && (!widest || size_of_count(*tightest) > size_of_count(*widest))) {
      widest = *tightest;
    }
  }
  return widest;
}

} // namespace

bool ExtentFinder::can_be_length(VariableId id) const {
  return draft_.is_free_integer(id) ||
         (draft_.is_integer_input(id) && draft_[id].role == Role::length);
}

Extent& ExtentFinder::extent_in(const Dimension& dimension) {
  Variable& variable = draft_[*dimension.array];
  return dimension.is_columns ? variable.columns : variable.rows;
}

/// How near the two are declared: in one struct, side by side, or with only arrays between them.
double ExtentFinder::affinity(VariableId array, VariableId integer) const {
  const Slot& slot = draft_.slots[array];
  if (slot.record != draft_.slots[integer].record) {
    return 0;
  }
  if (!slot.record.empty()) {
    return 1.5;
  }
  const auto [first, last] = std::minmax(array, integer);
  const bool is_grouped =
      llvm::all_of(llvm::seq(first + 1, last + (first == last ? 1 : 0)), [&](VariableId id) {
        return draft_[id].shape != Shape::scalar || draft_[id].role == Role::stride;
      });
  if (last - first == 1) {
    return integer > array ? 1.1 : 1;
  }
  return is_grouped ? 0.5 : 0;
}

bool ExtentFinder::sizes_another_input(VariableId integer, VariableId array) const {
  return llvm::any_of(dimensions_, [&](const Dimension& other) {
    return other.array != array && draft_[*other.array].is_read() &&
           (other.own == integer || widest_count(other.counts, draft_.slots[integer].symbol, true));
  });
}

/// 4 for the limit of a loop over the array, 3 for the index of its last item or a part of a sum,
/// and 2 for any other influence on an index.
std::map<VariableId, double> ExtentFinder::evidence_for(const Dimension& dimension) const {
  std::map<VariableId, double> scores;
  const auto note = [&](SymbolId symbol, double score) {
    if (const auto id = draft_.variable_of(symbol); id && can_be_length(*id)) {
      scores[*id] = std::max(scores[*id], score);
    }
  };
  for (const Count& count : dimension.counts) {
    for (const Polynomial& option : count.bound.options) {
      for (const SymbolId symbol : option.symbols()) {
        const bool is_whole = option.symbols().size() == 1 && option.constant() <= 0;
        if (option.split(symbol).factor.at(1) > 0) {
          note(symbol, count.bound.is_exact ? 2 + (is_whole ? 1 : 0) + (count.moves ? 1 : 0) : 2.5);
        }
      }
    }
    if (count.bound.options.empty() || !count.bound.is_exact) {
      for (const SymbolId source : count.sources) {
        note(source, 2);
      }
    }
  }
  return scores;
}

std::optional<VariableId> ExtentFinder::choose_length(const Dimension& dimension) {
  const VariableId array = *dimension.array;
  std::map<VariableId, double> scores = evidence_for(dimension);
  const std::map<VariableId, double> evidence = scores;
  for (const VariableId id : draft_.ids()) {
    if (!can_be_length(id) || scores.contains(id)) {
      continue;
    }
    // A length need not be used, if the indices come from other parameters or from data.
    const bool follows_output = id > 0 && id - 1 != array &&
                                draft_[id - 1].shape != Shape::scalar && !draft_[id - 1].is_read();
    const bool is_above =
        llvm::any_of(evidence, [&](const auto& other) { return uses_.is_below(other.first, id); });
    const bool is_foreign = draft_.slots[id].record != draft_.slots[array].record;
    if (llvm::any_of(evidence, [&](const auto& other) {
          return follows_output ? affinity(array, other.first) >= 1
                                : is_foreign && affinity(array, other.first) > 0;
        })) {
      continue;
    }
    const bool is_idle = is_unused(id) && draft_[id].role == Role::data &&
                         ((!uses_.cases.contains(id) && draft_.slots[id].record.empty()) ||
                          suggests(draft_[id].name, Hint::length));
    if ((draft_[array].is_read() || evidence.empty()) && (is_above || is_idle) &&
        !sizes_another_input(id, array) && draft_[id].role == Role::data) {
      scores[id] = 2;
    } else if (evidence.empty() &&
               (draft_[id].role == Role::length || suggests(draft_[id].name, Hint::length) ||
                (is_floating(draft_[array].type) && affinity(array, id) >= 1))) {
      scores[id] = 0;
    }
  }
  std::optional<VariableId> best;
  double best_score = -100;
  for (auto [id, score] : scores) {
    const std::string& name = draft_[id].name;
    score += affinity(array, id) + (suggests(name, Hint::length) ? 1 : 0);
    score -= suggests(name, Hint::window) || suggests(name, Hint::position) ? 0.6 : 0;
    score -= suggests(name, Hint::stride) ? 2 : 0;
    score -= suggests(name, Hint::lower) ? 2 : 0;
    for (const Dimension& other : dimensions_) {
      // Rows and columns, or two arrays, that could have either of two lengths take one each.
      score -= &other != &dimension && (other.length == id || other.own == id) &&
                       (other.array == array || draft_[array].is_read())
                   ? (other.array == array ? 0.8 : 0.05)
                   : 0;
    }
    const VariableId lower = id;
    if (llvm::any_of(scores, [&](const auto& upper) {
          return uses_.is_below(lower, upper.first) && draft_[array].is_read() &&
                 (upper.second >= 4 || !sizes_another_input(upper.first, array));
        })) {
      score -= 5;
    }
    if (score > best_score) {
      best = id;
      best_score = score;
    }
  }
  return best;
}

/// Reading `x[n]` is a fault to report, unless `n` looks like a degree, a count of intervals or the
/// end of a range.
bool ExtentFinder::may_be_last_index(VariableId length, VariableId array) const {
  const std::string& name = draft_[length].name;
  const SymbolId symbol = draft_.slots[length].symbol;
  const bool is_count = suggests(name, Hint::length);
  const auto is_point = [&](VariableId id) {
    return draft_[id].shape == Shape::scalar && draft_[id].is_read() &&
           is_floating(draft_[id].type);
  };
  const auto is_start = [&](VariableId id) {
    return id < length && draft_.is_free_integer(id) && affinity(array, id) >= 1;
  };
  const auto has_intervals = [&](const Dimension& other) {
    return draft_[*other.array].is_read() && other.array != array &&
           draft_[*other.array].shape == Shape::array &&
           widest_count(other.counts, symbol, true) == Polynomial::of(symbol);
  };
  const auto has_loop = [&](const Dimension& own) {
    return own.array == array && llvm::any_of(own.counts, std::mem_fn(&Count::moves));
  };
  const auto has_edges = [&](const Dimension& own) {
    return own.array == array && llvm::any_of(own.counts, [&](const Count& count) {
             return llvm::is_contained(count.bound.options, Polynomial::of(symbol));
           });
  };
  return suggests(name, Hint::degree) || suggests(name, Hint::range_end) ||
         (!is_count &&
          (llvm::any_of(draft_.ids(), is_start) || llvm::none_of(dimensions_, has_loop))) ||
         (suggests(draft_[array].name, Hint::coefficients) &&
          llvm::any_of(draft_.ids(), is_point) && !draft_[array].is_written() &&
          llvm::none_of(dimensions_,
                        [&](const Dimension& other) { return other.array != array; })) ||
         (llvm::any_of(dimensions_, has_intervals) && llvm::any_of(dimensions_, has_edges));
}

/// Whether a loop that stops short or runs too far does so in the inputs as in an output.
bool ExtentFinder::mirrors_inputs(const Polynomial& count, VariableId length) const {
  bool has_input = false;
  for (const Dimension& other : dimensions_) {
    if (draft_[*other.array].is_read() && other.length == length) {
      has_input = true;
      const Variable& input = draft_[*other.array];
      if ((other.is_columns ? input.columns : input.rows) != Extent::of(length) ||
          widest_count(other.counts, draft_.slots[length].symbol, true) != count) {
        return false;
      }
    }
  }
  return has_input && (count - count.constant()).as_symbol() != 0;
}

Polynomial ExtentFinder::input_count(const Dimension& dimension, VariableId length) {
  const SymbolId symbol = draft_.slots[length].symbol;
  Polynomial count = widest_count(dimension.counts, symbol, true).value_or(Polynomial::of(symbol));
  for (const SymbolId other : count.symbols()) {
    const auto id = draft_.variable_of(other);
    if (other != symbol && (count.split(other).factor.at(1) < 0 || !id ||
                            uses_.is_below(*id, length) || draft_[*id].role == Role::stride)) {
      count = count.with(other, 0);
      count = count - count.constant();
    }
  }
  if (count.symbols().size() != 1 || count.degree() != 1) {
    return count.is_constant() ? Polynomial::of(symbol) : count;
  }
  const double factor = draft_[*dimension.array].stride ? std::min(count.coefficient(symbol), 1.0)
                                                        : count.coefficient(symbol);
  if (factor < 1) {
    return Polynomial::of(symbol) * (suggests(draft_[length].name, Hint::bytes) ? factor : 1);
  }
  const bool keeps_constant =
      factor > 1 || (count.constant() > 0 && may_be_last_index(length, *dimension.array));
  return Polynomial::of(symbol) * std::ceil(factor) +
         (keeps_constant ? std::ceil(count.constant()) : 0);
}

Polynomial ExtentFinder::output_count(const Dimension& dimension, VariableId length) {
  const SymbolId symbol = draft_.slots[length].symbol;
  const auto exact = widest_count(dimension.counts, symbol, true);
  const auto loose = widest_count(dimension.counts, symbol, false);
  const bool has_exact_loop = llvm::any_of(dimension.counts, [](const Count& count) {
    return count.moves && count.bound.is_exact && !count.bound.options.empty();
  });
  if (exact && (has_exact_loop || !loose)) {
    const bool is_given =
        draft_.trace.regions[draft_.slots[*dimension.array].place.region].is_callers();
    return is_given && mirrors_inputs(*exact, length) ? Polynomial::of(symbol) : *exact;
  }
  // One that no loop bounds may take every item of the arrays that feed it, as a merge does.
  Polynomial all = Polynomial::of(symbol);
  for (const Count& count : dimension.counts) {
    for (const SymbolId source : count.bound.options.empty() ? count.sources : Symbols{}) {
      const auto id = draft_.variable_of(source);
      if (id && !all.mentions(source) && draft_[*id].role == Role::length &&
          sizes_another_input(*id, *dimension.array) &&
          sizes_another_input(length, *dimension.array) &&
          draft_[*dimension.array].shape == Shape::array) {
        all = all + Polynomial::of(source);
      }
    }
  }
  return loose && loose->degree() == 1 && loose->at(100) > all.at(100) ? *loose : all;
}

Extent ExtentFinder::extent_of(Polynomial count) {
  constexpr int largest_divisor = 64;
  constexpr double largest_term = 65'536;
  while (count.degree() > 1) {
    const SymbolId outer = llvm::find_if(count.terms(), [](const auto& term) {
                             return term.degree() > 1;
                           })->factors[1];
    fix(outer, Role::length, 1);
    count = count.with(outer, 1);
  }
  Extent extent;
  while (extent.divisor < largest_divisor &&
         llvm::any_of(
             count.terms(),
             [&](const auto& term) {
               const double scaled = term.coefficient * extent.divisor;
               return term.degree() > 0 && std::abs(scaled - std::rint(scaled)) > 1e-6;
             })) {
    ++extent.divisor;
  }
  const auto scaled = [&](double coefficient) {
    return std::clamp(coefficient * extent.divisor, -largest_term, largest_term);
  };
  extent.constant = static_cast<int>(std::floor(scaled(count.constant()) + 1e-6));
  for (const SymbolId symbol : count.symbols()) {
    if (const auto id = draft_.variable_of(symbol)) {
      extent.terms.push_back(
          {*id, static_cast<int>(std::ceil(scaled(count.coefficient(symbol)) - 1e-6))});
    }
  }
  return extent;
}

void ExtentFinder::resolve_own(Dimension& dimension) {
  const VariableId own = *dimension.own;
  const SymbolId symbol = draft_.slots[own].symbol;
  dimension.length = own;
  extent_in(dimension) = Extent::of(own);
  if (draft_[*dimension.array].is_read() || !draft_[own].implicit ||
      widest_count(dimension.counts, symbol, true)) {
    return;
  }
  // An output container that the caller must have sized to fit.
  if (const auto length = choose_length(dimension); length && *length != own) {
    const Polynomial count = output_count(dimension, *length);
    if (count.as_symbol() != 0 && draft_[*length].role == Role::length) {
      draft_.unify(own, *length);
    } else if (!uses_.ranked.contains(own) || draft_[*length].role == Role::length) {
      extent_in(dimension) = extent_of(count);
      draft_.slots[own].is_dropped = true;
      dimension.length = draft_[*length].role == Role::length ? length : first_length();
    }
  }
}

/// `f(vector<int> v, int n)` or `sort(v, low, high)`, which never ask the container for its size.
bool ExtentFinder::is_sized_apart(const Dimension& dimension) const {
  const VariableId own = *dimension.own;
  const Variable& array = draft_[*dimension.array];
  if (!draft_[own].implicit || !array.is_read() || !is_unused(own) || uses_.ranked.contains(own) ||
      llvm::none_of(dimension.counts, std::mem_fn(&Count::moves)) ||
      llvm::any_of(dimension.counts, [&](const Count& count) {
        return llvm::is_contained(count.sources, draft_.slots[own].symbol);
      })) {
    return false;
  }
  return llvm::any_of(evidence_for(dimension), [&](const auto& evidence) {
    const Variable& integer = draft_[evidence.first];
    const bool is_end = suggests(integer.name, Hint::range_end);
    return !integer.implicit && !suggests(integer.name, Hint::window) &&
           (suggests(integer.name, Hint::length) || (is_end && array.is_written()) ||
            (array.shape == Shape::matrix && evidence.second >= 4));
  });
}

void ExtentFinder::resolve(Dimension& dimension) {
  if (dimension.own && !is_sized_apart(dimension)) {
    resolve_own(dimension);
    return;
  }
  if (const auto own = std::exchange(dimension.own, std::nullopt)) {
    draft_.slots[*own].is_dropped = true;
  }
  const VariableId array = *dimension.array;
  Variable& variable = draft_[array];
  const Slot& slot = draft_.slots[array];
  double fixed = 0;
  bool is_fixed = !dimension.counts.empty() && (variable.shape == Shape::matrix || variable.stride);
  for (const Count& count : dimension.counts) {
    const bool is_constant =
        count.bound.options.size() == 1 && count.bound.options[0].is_constant();
    fixed =
        std::max(fixed, is_constant ? std::min(count.bound.options[0].constant(), 65'536.0) : 0);
    is_fixed = is_fixed && is_constant;
  }
  dimension.length = declared_length(dimension);
  dimension.is_declared = dimension.length.has_value();
  if (!dimension.is_declared && !is_fixed) {
    dimension.length = choose_length(dimension);
  }
  if (!dimension.length) {
    extent_in(dimension) = Extent::fixed(std::max(1, static_cast<int>(std::ceil(fixed))));
    const bool is_gathered = llvm::any_of(dimension.counts, [&](const Count& count) {
      return draft_.trace.is(count.index.as_symbol(), Symbol::Kind::element);
    });
    const ParameterOverride* stated = draft_.override_of(variable.name);
    if (fixed == 1 && slot.item == size_of(variable.type) && variable.shape == Shape::array &&
        !variable.stride &&
        llvm::all_of(draft_.accesses_of(slot.place.region), [](const Access& access) {
          return access.width == 0 || access.offset.is_zero();
        })) {
      // One number, which is also handed on to code that cannot be seen.
      variable.shape = Shape::scalar;
      variable.direction =
          variable.is_written() && !slot.usage.is_read ? Direction::out : variable.direction;
    } else if (!is_fixed && !dimension.counts.empty() && !is_gathered &&
               (stated == nullptr || (!stated->length && !stated->rows))) {
      const bool is_bare = variable.name.find('.') == std::string::npos;
      draft_.problems.push_back(
          {slot.is_text ? "text parameter" : "array of unknown length",
           fmt::format("Nothing shows how long `{}` is.", variable.name),
           fmt::format("{0}{1}{0} = {{ {2} }}", is_bare ? "" : "\"", variable.name,
                       variable.shape == Shape::matrix ? R"(rows = "4", columns = "4")"
                                                       : R"(length = "16")")});
    }
    return;
  }
  const VariableId length = *dimension.length;
  extent_in(dimension) = extent_of(variable.is_read() ? input_count(dimension, length)
                                                      : output_count(dimension, length));
  if (dimension.is_columns && variable.stride && draft_[*variable.stride].implicit) {
    draft_[length].domain.allowed.highest = draft_[*variable.stride].domain.choices.at(0);
  }
  // An output of `k` items does not make `k` a length, if it also indexes the input.
  const auto indexes_input = [&](VariableId id) {
    return llvm::any_of(dimensions_, [&](const Dimension& other) {
      return other.length && draft_[*other.array].is_read() &&
             llvm::any_of(other.counts, [&](const Count& count) {
               return llvm::is_contained(count.sources, draft_.slots[id].symbol);
             });
    });
  };
  for (const Extent::Term& term : extent_in(dimension).terms) {
    if (term.factor > 0 && draft_.is_free_integer(term.variable) &&
        (variable.is_read() || !indexes_input(term.variable))) {
      draft_[term.variable].role = Role::length;
    }
  }
}

void ExtentFinder::expect_size(VariableId array) {
  Variable& variable = draft_[array];
  variable.rows = Extent::fixed(0);
  if (variable.shape == Shape::matrix) {
    variable.columns = Extent::fixed(0);
  }
  const auto size = draft_.trace.final_values.find(*draft_.slots[array].size_place);
  if (size == draft_.trace.final_values.end()) {
    return;
  }
  const SymbolId before = draft_.slots[*draft_.slots[array].own_rows].symbol;
  const Bound bound = draft_.bounds.upper(draft_.bounds.normal(size->second).with(before, 0), 0);
  if (bound.is_exact && !bound.options.empty() && bound.options[0].degree() <= 1 &&
      llvm::all_of(bound.options[0].symbols(), [&](SymbolId symbol) {
        const auto id = draft_.variable_of(symbol);
        return id && draft_[*id].role != Role::data;
      })) {
    variable.rows = extent_of(bound.options[0]);
  }
}

} // namespace metarel::extractor::signature
