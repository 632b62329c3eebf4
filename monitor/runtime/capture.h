#pragma once

#include "engine/call/call.h"
#include "monitor/exchange/log.h"
#include "monitor/exchange/messages.h"

namespace metarel::monitor {

/// Reads the inputs of a real call from the objects of its parameters, and changes nothing. What
/// the call does not show is left empty.
[[nodiscard]] Take capture(Tap tap, engine::Entry entry, void* const* parameters, Values& inputs);

} // namespace metarel::monitor
