#include "engine/call/direct_call.h"

#include <algorithm>
#include <array>
#include <cfenv>
#include <cstdint>
#include <exception>

namespace metarel::engine {
namespace {

/// It is the alignment too.
constexpr std::size_t margin_size = 64;
/// As a number of any type each is an ordinary one, so that reading it shows in the result.
constexpr std::array<char, 3> margin_bytes = {{0x41, 0x40, 0x42}};

} // namespace

void* PlainMemory::place(const Block& block) {
  zones_.resize(std::max(zones_.size(), block.zone + 1));
  Zone& zone = zones_[block.zone];
  calls_ += block.zone == 0 ? 1 : 0;
  if (block.row == 0) {
    zone.size = block.size * std::max<std::size_t>(block.rows, 1);
    zone.storage.assign(zone.size + (3 * margin_size),
                        margin_bytes.at(calls_ % margin_bytes.size()));
    zone.begin = zone.storage.data() + (2 * margin_size) -
                 (reinterpret_cast<std::uintptr_t>(zone.storage.data()) % margin_size);
  }
  return zone.begin + (block.row * block.size);
}

bool PlainMemory::is_near(std::size_t zone, const void* address) const {
  const std::vector<char>& storage = zones_[zone].storage;
  return reinterpret_cast<std::uintptr_t>(address) -
             reinterpret_cast<std::uintptr_t>(storage.data()) <
         storage.size();
}

bool PlainMemory::is_overrun(std::size_t zone) const {
  const auto is_spoilt = [&](const char* margin) {
    return std::count(margin, margin + margin_size,
                      margin_bytes.at(calls_ % margin_bytes.size())) != margin_size;
  };
  const char* const begin = zone < zones_.size() ? zones_[zone].begin : nullptr;
  return begin != nullptr &&
         (is_spoilt(begin - margin_size) || is_spoilt(begin + zones_[zone].size));
}

void DirectCall::call(const Values& arguments, const CallOptions& options, Outcome& outcome) {
  const std::array<int, 4> modes{{FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}};
  outcome.ending = Ending::returned;
  outcome.detail.clear();
  call_.spread(arguments);
  call_.fill();
  std::feclearexcept(FE_ALL_EXCEPT);
  std::fesetround(modes.at(static_cast<std::size_t>(options.rounding)));
  try {
    call_.run();
  } catch (const std::exception& error) {
    outcome.detail = std::string("throws an exception: ") + error.what();
  } catch (...) {
    outcome.detail = "throws an exception";
  }
  outcome.range_error = std::fetestexcept(FE_OVERFLOW | FE_UNDERFLOW) != 0;
  std::fesetround(FE_TONEAREST);
  if (!outcome.detail.empty()) {
    outcome.ending = Ending::threw;
    return;
  }
  call_.read();
  call_.gather(arguments, outcome);
  for (std::size_t zone = 0; zone < call_.zone_names().size(); ++zone) {
    if (memory_.is_overrun(zone)) {
      outcome.ending = Ending::out_of_bounds;
      outcome.detail = "writes outside " + call_.zone_names()[zone];
    }
  }
}

} // namespace metarel::engine
