#include "analysis/domains/prober.h"

#include <algorithm>

namespace metarel::analysis {
namespace {

Fate fate_of(const Reply& reply, const Signature& signature) {
  Fate best = Fate::rejected;
  for (const VariableId output : signature.data_outputs()) {
    switch (reply.response(output)) {
    case Response::answered:
      return Fate::good;
    case Response::overflowed:
      best = std::min(best, reply.outcome.integer_overflow ? Fate::undefined : Fate::extreme);
      break;
    case Response::not_finite:
      best = std::min(best, Fate::undefined);
      break;
    default:
      break;
    }
  }
  return best;
}

} // namespace

Prober::Prober(Function& function, Caller& caller, Hash seed, std::uint64_t steps)
    : function_(&function), caller_(&caller), random_(seed),
      last_step_(caller.budget().spent() + steps) {}

bool Prober::is_spent() const {
  return caller_->budget().is_spent() || caller_->budget().spent() > last_step_;
}

Probe Prober::call(Values input) { return call(std::move(input), random_.bits()); }
Probe Prober::repeat(const Probe& probe) { return call(probe.input, probe.junk); }

Probe Prober::call(Values input, Hash junk) {
  Probe probe{.input = std::move(input), .junk = junk};
  caller_->call(probe.input, junk, probe.reply);
  probe.fate = fate_of(probe.reply, signature());
  return probe;
}

Probes Prober::sample(const Function& drawn_as, std::size_t count, std::size_t plain) {
  using engine::Variety;
  const engine::InputMaker maker(drawn_as.signature, drawn_as.constants);
  Probes probes;
  for (std::size_t drawn = 0; drawn < count && !is_spent(); ++drawn) {
    if (Values input; maker.draw(random_, drawn < plain ? Variety::plain : Variety::full, input)) {
      probes.push_back(call(std::move(input)));
    }
  }
  return probes;
}

std::size_t count_of(const Probes& probes, Fate fate) {
  return static_cast<std::size_t>(std::ranges::count(probes, fate, &Probe::fate));
}

std::size_t count_of(const Probes& probes, Ending ending) {
  return static_cast<std::size_t>(std::ranges::count(probes, ending, &Probe::ending));
}

} // namespace metarel::analysis
