#include "monitor/exchange/log.h"

#include <algorithm>
#include <utility>

namespace metarel::monitor {
namespace {

std::uint64_t room_for(std::uint64_t bytes) {
  return sizeof(Log::Record) + ((bytes + alignof(Log::Record) - 1) & ~(alignof(Log::Record) - 1));
}

} // namespace

bool Log::append(Record record, std::string_view bytes) {
  record.size = bytes.size();
  std::uint64_t start = end;
  do {
    if (start + room_for(record.size) > content.size()) {
      return false;
    }
  } while (!end.compare_exchange_weak(start, start + room_for(record.size)));
  // The program may end at any moment.
  const Take take = std::exchange(record.take, Take::unfinished);
  auto* const placed = new (&content[start]) Record(record);
  bytes.copy(reinterpret_cast<char*>(placed + 1), bytes.size());
  std::atomic_ref(placed->take).store(take);
  return true;
}

std::vector<const Log::Record*> Log::records() const {
  std::vector<const Record*> all;
  // The program may have scribbled on it.
  const std::uint64_t used = std::min<std::uint64_t>(end, content.size());
  for (std::uint64_t at = 0; at + sizeof(Record) <= used;) {
    const auto* const record = reinterpret_cast<const Record*>(&content[at]);
    if (record->size > used - at - sizeof(Record)) {
      break;
    }
    all.push_back(record);
    at += room_for(record->size);
  }
  return all;
}

} // namespace metarel::monitor
