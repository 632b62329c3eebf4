#include "driver/pipeline/harnessing.h"

#include "driver/pipeline/prediction.h"

namespace metarel::driver {

analysis::Harness harness_for(const PreparedFunction& prepared, const runner::Program& program,
                              runner::Sandbox& sandbox) {
  analysis::Harness harness{.callable = &sandbox.open(program, prepared.function),
                            .kin = prepared.kin,
                            .demand = std::bind_front(demand_for, std::cref(prepared))};
  for (const Function& peer : prepared.peers) {
    if (peer.status == Status::ok) {
      harness.peers.push_back({&peer, &sandbox.open(program, peer)});
    }
  }
  harness.open = [&](const Function& function) -> Callable* {
    try {
      return &sandbox.open(program, function);
    } catch (const UserError&) {
      return nullptr; // Its own entry says why.
    }
  };
  return harness;
}

void note_cut(FunctionResult& result, Curtailment::Kind kind) {
  result.cut_short = true;
  result.incidents.push_back({Curtailment{kind}, false, {result.function.name, {}, {}}});
}

void require_memory(const runner::Sandbox& sandbox) {
  if (sandbox.lacked_memory()) {
    throw MachineError(
        "it was refused memory. Raise the limits that `ulimit -v` and `ulimit -d` show.");
  }
}

void note_conditions(FunctionResult& result, const runner::Sandbox& sandbox) {
  if (result.cut_short) {
    note_cut(result, Curtailment::Kind::slow_check);
  }
  if (result.function.status != Status::ok) {
    require_memory(sandbox);
  }
  if (sandbox.lacked_memory()) {
    note_cut(result, Curtailment::Kind::no_memory);
  }
  result.reads_surroundings = sandbox.read_surroundings();
}

} // namespace metarel::driver
