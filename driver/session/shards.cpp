#include "driver/session/shards.h"

#include "core/error.h"

#include <fmt/format.h>

#include <map>
#include <vector>

namespace metarel::driver {

void require_one_whole_run(std::span<const ShardStamp> stamps) {
  if (stamps.empty()) {
    throw UserError("there is nothing to merge. Name the shards.");
  }
  const ShardStamp& first = stamps.front();
  const unsigned count = first.shard.count;
  std::map<unsigned, std::string> files;
  for (const ShardStamp& stamp : stamps) {
    if (stamp.shard.count != count || stamp.shard.index < 1 || stamp.shard.index > count) {
      throw UserError(fmt::format("mismatched shards: {} is shard {}/{}, but {} is shard {}/{}. "
                                  "Merge only the shards of one run.",
                                  first.file, first.shard.index, count, stamp.file,
                                  stamp.shard.index, stamp.shard.count));
    }
    if (stamp.fingerprint != first.fingerprint) {
      throw UserError(fmt::format("mismatched shards: {} and {} differ in their command, code, "
                                  "seed, settings, model or release. Run all shards alike.",
                                  first.file, stamp.file));
    }
    if (const auto [earlier, is_new] = files.try_emplace(stamp.shard.index, stamp.file); !is_new) {
      throw UserError(fmt::format("shard {}/{} is repeated, in {} and {}. Name each shard once.",
                                  stamp.shard.index, count, earlier->second, stamp.file));
    }
  }

  constexpr std::size_t most_named = 10;
  std::vector<std::string> missing;
  for (unsigned index = 1; index <= count && missing.size() < most_named; ++index) {
    if (!files.contains(index)) {
      missing.push_back(fmt::format("{}/{}", index, count));
    }
  }
  if (!missing.empty()) {
    const bool is_one = missing.size() == 1;
    throw UserError(fmt::format("{} {}{} {} missing. Run {} with --shard, and name all {} shards.",
                                is_one ? "shard" : "shards", fmt::join(missing, ", "),
                                files.size() + missing.size() < count ? " and more" : "",
                                is_one ? "is" : "are", is_one ? "it" : "them", count));
  }
}

} // namespace metarel::driver
