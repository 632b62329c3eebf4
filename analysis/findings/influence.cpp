#include "analysis/findings/influence.h"

#include <algorithm>
#include <array>

namespace metarel::analysis {
namespace {

constexpr std::size_t inputs_for_influence = 24;

/// The replies before and after the change. Nothing if this turn's input has no such place.
std::optional<std::array<engine::Reply, 2>>
replies_to_change(VariableId input, Bench& bench, std::size_t turn,
                  const std::function<std::size_t(const Values&)>& start) {
  const engine::InputMaker& maker = bench.sources().pool().maker();
  engine::Random random(turn);
  Values arguments;
  if (!maker.draw(random, engine::Variety::generic, arguments)) {
    return std::nullopt;
  }
  const std::size_t first = start ? start(arguments) : 0;
  if (first >= arguments[input].elements.size()) {
    return std::nullopt;
  }
  Values changed = arguments;
  maker.refill(random, engine::Variety::generic, input, changed[input]);
  std::copy_n(arguments[input].elements.begin(), first, changed[input].elements.begin());
  std::array<engine::Reply, 2> replies;
  bench.caller().call(arguments, 0, replies[0]);
  bench.caller().call(changed, 0, replies[1]);
  return replies;
}

} // namespace

std::optional<bool> has_influence(VariableId input, Bench& bench,
                                  const std::function<std::size_t(const Values&)>& start) {
  std::optional<bool> found;
  for (std::size_t turn = 0; turn < inputs_for_influence && found != true; ++turn) {
    if (const auto replies = replies_to_change(input, bench, turn, start)) {
      found = !engine::are_identical(replies->front(), replies->back(), bench.caller().signature());
    }
  }
  return found;
}

double share_of_influence(VariableId input, VariableId output, Bench& bench) {
  double share = 0;
  for (std::size_t turn = 0; turn < inputs_for_influence; ++turn) {
    if (const auto replies = replies_to_change(input, bench, turn, nullptr);
        replies && replies->front().outcome.returned() && replies->back().outcome.returned() &&
        replies->front().outcome.values[output] != replies->back().outcome.values[output]) {
      share += 1.0 / inputs_for_influence;
    }
  }
  return share;
}

} // namespace metarel::analysis
