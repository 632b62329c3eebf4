#pragma once

#include "monitor/exchange/log.h"
#include "monitor/exchange/site.h"

namespace metarel::monitor {

/// Forks a copy of the program that stays as it is now. Once metarel asks, it makes calls of the
/// site's function, each in a confined fork of its own. The copy is metarel's child, so the program
/// never learns of it. Returns its id, or zero. An `Arena` must be in use.
[[nodiscard]] pid_t take_snapshot(const Site& site, const Log& log);

} // namespace metarel::monitor
