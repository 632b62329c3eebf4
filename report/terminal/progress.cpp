#include "report/terminal/progress.h"

#include "report/common/unicode.h"
#include "report/common/wording.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>
#include <utility>

namespace metarel::report {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int log_patience_factor = 10;
constexpr std::chrono::milliseconds redraw_interval{80};
constexpr std::string_view erase_line = "\r\x1b[K";

bool can_redraw(int descriptor) {
  const char* terminal = std::getenv("TERM");
  return isatty(descriptor) == 1 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

/// A line that wrapped could not be erased.
std::string fitted(const std::string& line, int descriptor) {
  constexpr std::size_t margin = 4;
  winsize size{};
  const bool known = ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > margin;
  return shortened(line, (known ? size.ws_col : 80U) - margin);
}

/// Progress that cannot be shown is no reason to stop the work.
void try_to_write(int descriptor, std::string_view text) {
  [[maybe_unused]] const ssize_t written = write(descriptor, text.data(), text.size());
}

} // namespace

Progress::Progress(std::string activity, std::string unit, Options options)
    : activity_(std::move(activity)), unit_(std::move(unit)), options_(options),
      on_terminal_(can_redraw(options.descriptor)),
      next_showing_(Clock::now() + options.patience * (on_terminal_ ? 1 : log_patience_factor)) {}

Progress::~Progress() {
  if (shown_ && on_terminal_) {
    try_to_write(options_.descriptor, erase_line);
  }
}

void Progress::update(std::size_t done, std::size_t total, std::string_view item) {
  const std::scoped_lock lock(mutex_);
  const Clock::time_point now = Clock::now();
  if (now < next_showing_) {
    return;
  }
  shown_ = true;
  next_showing_ = now + (on_terminal_ ? redraw_interval : options_.patience * log_patience_factor);
  const std::string line =
      printable(activity_ + " " + with_commas(done) + (total > 0 ? "/" + with_commas(total) : "") +
                " " + unit_ + (item.empty() ? "" : ": ") + std::string(item));
  try_to_write(options_.descriptor,
               on_terminal_ ? std::string(erase_line) + fitted(line, options_.descriptor)
                            : "metarel: " + line + "\n");
}

} // namespace metarel::report
