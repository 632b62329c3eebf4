#include "analysis/findings/influence.h"

#include <algorithm>

namespace metarel::analysis {

std::optional<bool> has_influence(VariableId input, Bench& bench,
                                  const std::function<std::size_t(const Values&)>& start) {
  constexpr std::size_t inputs_to_try = 24;
  const engine::InputMaker& maker = bench.sources().pool().maker();
  std::optional<bool> found;
  for (std::size_t turn = 0; turn < inputs_to_try && found != true; ++turn) {
    engine::Random random(turn);
    Values arguments;
    if (!maker.draw(random, engine::Variety::generic, arguments)) {
      continue;
    }
    const std::size_t first = start ? start(arguments) : 0;
    if (first >= arguments[input].elements.size()) {
      continue;
    }
    Values changed = arguments;
    maker.refill(random, engine::Variety::generic, input, changed[input]);
    std::copy_n(arguments[input].elements.begin(), first, changed[input].elements.begin());
    engine::Reply before;
    engine::Reply after;
    bench.caller().call(arguments, 0, before);
    bench.caller().call(changed, 0, after);
    found = !engine::are_identical(before, after, bench.caller().signature());
  }
  return found;
}

} // namespace metarel::analysis
