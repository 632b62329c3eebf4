#pragma once

#include "core/transient_path.h"

namespace metarel::driver {

/// A new folder in TMPDIR. Make it before any thread starts. Throws `UserError`.
class TemporaryFolder : public TransientPath {
public:
  TemporaryFolder();
};

} // namespace metarel::driver
