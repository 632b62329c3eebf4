#pragma once

#include "export/rehearsal/rehearsal.h"
#include "export/support/invoke.h"
#include "relations/checking/caller.h"

namespace metarel::gtest {

/// What the calls of a rehearsal cost and showed, beyond what an exported test can see.
struct Stage {
  relations::Budget budget{0, 0};
  /// A call overflowed an integer, left its buffers or hung. A native build may do anything then.
  bool misbehaved = false;
  /// A call would have ended a test's process.
  bool aborted = false;
};

/// The `subject()` that `write_subject` writes, with a callable in place of the native call.
struct LiveSubject : mr::Subject {
  LiveSubject(const Performer& its_performer, Stage& its_stage, std::uint64_t its_seed);

  Performer performer;
  Stage* stage;
};

} // namespace metarel::gtest
