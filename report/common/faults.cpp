#include "report/common/faults.h"

#include "core/ranges.h"
#include "report/common/diagnostics.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

namespace metarel::report {

void FaultFinder::add(std::size_t index, const FunctionResult& result) {
  const auto is_open = [](const RelationResult& relation) {
    return relation.finding.kind == Finding::suspect && !relation.finding.accepted &&
           !relation.required;
  };
  if (std::ranges::none_of(result.relations, is_open)) {
    return;
  }
  const Function& function = result.function;
  const Location start{function.location.file, function.location.line};
  Suspected one{.member = {index, function.name, start},
                .symbol = function.symbol,
                .callees = result.callees};
  for (const Diagnostic& diagnostic : diagnose(result)) {
    const RelationResult* relation = diagnostic.relation;
    if (relation == nullptr || !is_open(*relation)) {
      continue;
    }
    if (one.member.relations.empty()) {
      one.member.message = diagnostic.message;
    }
    one.member.relations.push_back(static_cast<std::size_t>(relation - result.relations.data()));
    one.confidence = std::max(one.confidence, relation->finding.confidence);
    one.ids.insert(relation->id);
    one.partners.insert(relation->with.begin(), relation->with.end());
    if (const auto& repair = relation->finding.repair) {
      const Location& place = repair->location;
      one.lines.insert({place.file, place.line});
      one.is_faulty_itself =
          one.is_faulty_itself || (place.file == start.file && place.line >= start.line &&
                                   place.line <= function.last_line);
    }
  }
  // The instances of a template have one source.
  one.lines.insert(start);
  for (const RelationResult& relation : result.relations) {
    if (relation.check.verdict == Verdict::held && relation.id.starts_with("agreement.")) {
      one.twins.insert(relation.with.begin(), relation.with.end());
    }
  }
  suspected_.push_back(std::move(one));
}

bool FaultFinder::follows(const Suspected& one, const Suspected& other) {
  return (!one.is_faulty_itself && is_among(other.symbol, one.callees)) ||
         one.partners.contains(other.member.name) ||
         (one.twins.contains(other.member.name) &&
          any_in(one.ids, [&](const std::string& id) { return other.ids.contains(id); })) ||
         any_in(one.lines, [&](const Location& line) { return other.lines.contains(line); });
}

std::vector<Fault> FaultFinder::faults() const {
  std::vector<std::size_t> parents(suspected_.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto root_of = [&](std::size_t index) {
    while (parents[index] != index) {
      index = parents[index] = parents[parents[index]];
    }
    return index;
  };
  for (std::size_t one = 0; one < suspected_.size(); ++one) {
    for (std::size_t other = 0; other < suspected_.size(); ++other) {
      if (follows(suspected_[one], suspected_[other])) {
        parents[root_of(one)] = root_of(other);
      }
    }
  }
  std::map<std::size_t, std::vector<const Suspected*>> groups;
  for (std::size_t index = 0; index < suspected_.size(); ++index) {
    groups[root_of(index)].push_back(&suspected_[index]);
  }
  std::vector<Fault> faults;
  for (auto& [root, group] : groups) {
    const auto merit = [all = group](const Suspected* one) {
      const bool wraps = any_in(
          all, [&](const Suspected* other) { return is_among(other->symbol, one->callees); });
      return std::tuple(one->is_faulty_itself, !wraps, one->confidence);
    };
    std::ranges::stable_sort(group, std::greater<>(), merit);
    Fault& fault = faults.emplace_back();
    for (const Suspected* one : group) {
      fault.confidence = std::max(fault.confidence, one->confidence);
      fault.members.push_back(one->member);
    }
  }
  std::ranges::sort(faults, {}, [](const Fault& fault) {
    return std::pair(-fault.confidence.value_or(0), fault.members.front().function);
  });
  return faults;
}

} // namespace metarel::report
