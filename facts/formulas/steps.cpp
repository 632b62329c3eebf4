#include "facts/formulas/steps.h"

#include <algorithm>
#include <optional>

namespace metarel::facts {
namespace {

std::optional<Step> step_in(const Cone& cone, const Term& term) {
  const bool both = cone.has_target(term[0]) && cone.has_target(term[1]);
  const TermId other = term[cone.has_target(term[0]) ? 1 : 0];
  const bool is_constant = !cone.formulas.program[other].is_data;
  switch (term.op) {
  case Op::add:
  case Op::subtract:
    return other == zero_term ? Step::factor : (both ? Step::sum : Step::offset);
  case Op::divide:
    if (cone.has_target(term[1])) {
      return Step::quotient;
    }
    [[fallthrough]];
  case Op::multiply:
    return both ? Step::product : (is_constant ? Step::factor : Step::weight);
  case Op::minimum:
  case Op::maximum:
    return term.is_truth ? std::nullopt : std::optional(Step::extremum);
  case Op::absolute:
    return Step::magnitude;
  case Op::floor:
  case Op::round:
    return Step::rounding;
  case Op::remainder:
    return Step::remainder;
  case Op::sign:
    return Step::sign_test;
  case Op::less:
  case Op::less_equal:
    return other == zero_term ? Step::sign_test
                              : (is_constant ? Step::threshold : Step::comparison);
  case Op::equal:
    return Step::equality;
  case Op::power:
    return Step::power;
  case Op::exponential:
    return Step::exponential;
  case Op::logarithm:
    return Step::logarithm;
  case Op::sigmoid:
    return Step::monotone;
  case Op::sine:
  case Op::cosine:
  case Op::angle:
    return Step::periodic;
  default:
    return std::nullopt;
  }
}

/// A test hands on no value.
Path path_to(const Cone& cone, const Term& term, const std::vector<Path>& known) {
  const Path before = std::max(
      {term.op == Op::select ? Path::none : known[term[0]], known[term[1]], known[term[2]]});
  if (term.op == Op::input) {
    return Path::copies;
  }
  if (term.is_truth || term.op == Op::sign || before == Path::none) {
    return Path::none;
  }
  const auto limited = [&](Path kind) {
    return std::max(before, before == Path::affine ? Path::limited_affine : kind);
  };
  switch (term.op) {
  case Op::select:
    return cone.has_target(term[0]) ? limited(Path::limits) : before;
  case Op::minimum:
  case Op::maximum:
  case Op::absolute:
    return limited(Path::limits);
  case Op::floor:
  case Op::round:
  case Op::remainder:
    return limited(Path::rounds);
  case Op::multiply:
    if (known[term[0]] != Path::none && known[term[1]] != Path::none) {
      return Path::other;
    }
    [[fallthrough]];
  case Op::add:
  case Op::subtract:
  case Op::divide:
    if (term.op == Op::divide && known[term[1]] != Path::none) {
      return Path::other;
    }
    if (term[0] == zero_term && before != Path::copies) {
      return before;
    }
    return std::max(before, before == Path::copies || before == Path::affine
                                ? Path::affine
                                : Path::limited_affine);
  default:
    return Path::other;
  }
}

Reach reach_of(const Cone& cone) {
  const auto roots = cone.roots();
  const auto written = [](TermId id) { return id != undefined_term; };
  const auto reached = std::ranges::count_if(roots, [&](TermId id) { return cone.has_target(id); });
  if (reached == 0) {
    return Reach::none;
  }
  return reached == std::ranges::count_if(roots, written) ? Reach::all : Reach::some;
}

} // namespace

void add_steps(const Cone& cone, std::vector<Fact>& traits) {
  const Program& program = cone.formulas.program;
  std::vector<Path> paths(program.size());
  const bool is_cut = std::ranges::any_of(cone.formulas.cut_tests, [&](TermId test) {
    return cone.has_target(test) || cone.has_others(test);
  });
  Sight sight = is_cut ? Sight::loop_cut : Sight::clear;
  unsigned steps = 0;
  for (const TermId id : cone.moving) {
    const Term term = program[id];
    paths[id] = path_to(cone, term, paths);
    if (const std::optional<Step> step = step_in(cone, term)) {
      steps |= 1U << static_cast<unsigned>(*step);
    } else if (term.op == Op::opaque || term.op == Op::commutative) {
      sight = std::max(sight, term.op == Op::opaque ? Sight::unknown_parts : Sight::scrambled_bits);
    }
  }
  for (unsigned step = 0; steps >> step != 0; ++step) {
    if ((steps >> step & 1U) != 0) {
      traits.push_back(trait(Trait::step, step));
    }
  }
  Path path = Path::none;
  for (const TermId root : cone.roots()) {
    path = std::max(path, paths[root]);
  }
  traits.insert(traits.end(), {trait(Trait::sight, sight), trait(Trait::path, path),
                               trait(Trait::reach, reach_of(cone))});
}

} // namespace metarel::facts
