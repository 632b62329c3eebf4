#pragma once

#include "core/transient_path.h"

namespace metarel::cli {

/// A new folder in TMPDIR. Make it before any thread starts. Throws `UserError`.
class TemporaryFolder : public TransientPath {
public:
  TemporaryFolder();
};

} // namespace metarel::cli
