#pragma once

#include "core/results.h"

#include <span>
#include <string>

namespace metarel::driver {

/// What one shard's file says of itself.
struct ShardStamp {
  std::string file;
  Shard shard;
  std::string fingerprint;
};

/// Throws `UserError`, naming the files, unless these are all the shards of one run, each once.
void require_one_whole_run(std::span<const ShardStamp> stamps);

} // namespace metarel::driver
