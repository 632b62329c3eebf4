#include "model/corpus/jimple/single_assignment.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <set>

namespace metarel::model::jimple {

SingleAssignment::SingleAssignment(const Flow& flow)
    : flow_(flow), values_(flow.points.size()), merges_(flow.points.size()) {
  for (std::size_t point = 0; point < flow.points.size(); ++point) {
    const Step& step = flow.points[point].step;
    for (const std::string& operand : step.operands) {
      if (step.operation != Operation::jump) {
        const ValueId value = value_before(point, operand);
        values_[point].operands.push_back(value);
      }
    }
  }
  while (!pending_.empty()) {
    const auto place = std::move(pending_.back());
    pending_.pop_back();
    for (const std::size_t predecessor : flow.points[place.first].predecessors) {
      const ValueId value = value_after(predecessor, place.second);
      values_[known_merges_.at(place)].operands.push_back(value);
    }
  }
  remove_trivial_merges();
}

SingleAssignment::ValueId SingleAssignment::constant(Number value) {
  const auto found = std::ranges::find(values_, value, &Value::constant);
  if (found != values_.end()) {
    return static_cast<ValueId>(found - values_.begin());
  }
  values_.push_back({value});
  return values_.size() - 1;
}

SingleAssignment::ValueId SingleAssignment::value_after(std::size_t point,
                                                        const std::string& name) {
  const Step& step = flow_.points[point].step;
  if (step.result != name) {
    return value_before(point, name);
  }
  return step.operation == Operation::jump ? value_before(point, step.operands.front()) : point;
}

SingleAssignment::ValueId SingleAssignment::value_before(std::size_t point, std::string name) {
  while (!literal_value(name) && flow_.points[point].predecessors.size() == 1) {
    point = flow_.points[point].predecessors.front();
    const Step& step = flow_.points[point].step;
    if (step.result == name) {
      if (step.operation != Operation::jump) {
        return point;
      }
      name = step.operands.front();
    }
  }
  if (const std::optional<Number> value = literal_value(name); value || point == 0) {
    return constant(value.value_or(std::numeric_limits<Number>::quiet_NaN()));
  }
  const auto [merge, is_new] = known_merges_.try_emplace({point, name}, values_.size());
  if (is_new) {
    values_.emplace_back();
    merges_[point].push_back(merge->second);
    pending_.push_back(merge->first);
  }
  return merge->second;
}

void SingleAssignment::remove_trivial_merges() {
  std::vector<ValueId> replacements(values_.size());
  std::iota(replacements.begin(), replacements.end(), ValueId{0});
  const auto resolved = [&](ValueId id) {
    while (replacements[id] != id) {
      id = replacements[id] = replacements[replacements[id]];
    }
    return id;
  };
  const auto is_replaced = [&](ValueId merge) {
    std::set<ValueId> others;
    for (const ValueId operand : values_[merge].operands) {
      others.insert(resolved(operand));
    }
    others.erase(merge);
    if (others.size() == 1) {
      replacements[merge] = *others.begin();
    }
    return others.size() == 1;
  };
  for (std::size_t removed = 1; removed > 0;) {
    removed = 0;
    for (std::vector<ValueId>& merges : merges_) {
      removed += std::erase_if(merges, is_replaced);
    }
  }
  for (Value& value : values_) {
    std::ranges::transform(value.operands, value.operands.begin(), resolved);
  }
}

} // namespace metarel::model::jimple
