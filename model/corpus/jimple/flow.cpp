#include "model/corpus/jimple/flow.h"

#include <algorithm>

namespace metarel::model::jimple {
namespace {

using Points = std::vector<Flow::Point>;

/// Drops what the first point does not reach, and fills in the predecessors.
Flow in_reverse_post_order(Points points) {
  std::vector<std::size_t> order;
  std::vector<bool> seen(points.size());
  seen[0] = true;
  for (std::vector<std::pair<std::size_t, std::size_t>> path = {{0, 0}}; !path.empty();) {
    const auto [point, side] = path.back();
    ++path.back().second;
    if (side == points[point].successors.size()) {
      order.push_back(point);
      path.pop_back();
    } else if (const std::size_t next = points[point].successors[side]; !seen[next]) {
      seen[next] = true;
      path.emplace_back(next, 0);
    }
  }
  std::ranges::reverse(order);
  std::vector<std::size_t> places(points.size());
  Flow flow;
  for (const std::size_t point : order) {
    places[point] = flow.points.size();
    flow.points.push_back(std::move(points[point]));
  }
  for (std::size_t place = 0; place < flow.points.size(); ++place) {
    for (std::size_t& next : flow.points[place].successors) {
      next = places[next];
      flow.points[next].predecessors.push_back(place);
    }
  }
  return flow;
}

/// Turns each `return` into a copy that leads to one output.
void join_returns(Points& points) {
  const auto array = std::ranges::find_if(
      points, [](const Flow::Point& point) { return point.step.type.ends_with(']'); });
  const std::string in_place = array == points.end() ? "0" : array->step.result;
  for (Flow::Point& point : points) {
    Step& step = point.step;
    if (step.operation == Operation::exit && step.operands != std::vector<std::string>{"null"}) {
      step = {
          Operation::jump, "@result", {step.operands.empty() ? in_place : step.operands.front()}};
      point.successors = {points.size()};
    }
  }
  points.push_back({{Operation::output, "", {"@result"}}, {points.size() + 1}});
  points.push_back({{Operation::exit}});
}

/// `if (a cmpl b) < 0` is how Jimple compares real numbers.
void fuse_comparisons(Flow& flow) {
  for (Flow::Point& point : flow.points) {
    if (family_of(point.step.operation) != OperationFamily::comparison ||
        point.predecessors.size() != 1) {
      continue;
    }
    Step& before = flow.points[point.predecessors.front()].step;
    if (before.callee == "cmp" &&
        point.step.operands == std::vector<std::string>{before.result, "0"}) {
      point.step.operands = before.operands;
    }
  }
}

} // namespace

std::optional<Flow> flow_of(const DotGraph& dot) {
  Points points = {
      {{Operation::entry}, {1}},
      {{.operation = Operation::parameter, .result = std::string(shared_length)}, {2}}};
  std::vector<std::size_t> firsts;
  for (const std::string& label : dot.labels) {
    std::optional<std::vector<Step>> steps = parse_statement(label);
    if (!steps) {
      return std::nullopt;
    }
    firsts.push_back(points.size());
    for (Step& step : *steps) {
      points.push_back({std::move(step), {points.size() + 1}});
    }
    points.back().successors.clear();
  }
  firsts.push_back(points.size());
  for (const DotGraph::Arrow& arrow : dot.arrows) {
    std::vector<std::size_t>& successors = points[firsts[arrow.from + 1] - 1].successors;
    if (arrow.is_control_flow && std::ranges::count(successors, firsts[arrow.to]) == 0) {
      // A test that is false falls through to the next statement.
      successors.insert(arrow.to == arrow.from + 1 ? successors.end() : successors.begin(),
                        firsts[arrow.to]);
    }
  }
  join_returns(points);
  Flow flow = in_reverse_post_order(std::move(points));
  fuse_comparisons(flow);
  return flow;
}

} // namespace metarel::model::jimple
