#include "cli/console/streams.h"

#include "core/error.h"
#include "report/terminal/run.h"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>

namespace metarel::cli {

void say(driver::Severity severity, std::string_view message) {
  constexpr std::array<std::pair<std::string_view, int>, 4> styles{
      {{"note", 36}, {"note", 36}, {"warning", 33}, {"error", 31}}};
  const auto [kind, colour] = styles.at(static_cast<std::size_t>(severity));
  // A message may quote the user's files, which must not steer the terminal.
  std::string text(message);
  for (char& letter : text) {
    if (static_cast<unsigned char>(letter) < ' ' && letter != '\n' && letter != '\t') {
      letter = '?';
    }
  }
  print_aside(report::wants_colour(STDERR_FILENO)
                  ? fmt::format("metarel: \033[1;{}m{}:\033[0m {}\n", colour, kind, text)
                  : fmt::format("metarel: {}: {}\n", kind, text));
}

bool is_standard_output(const std::filesystem::path& destination) {
  return destination == "-" || destination == "/dev/stdout" || destination == "/dev/fd/1";
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw UserError(fmt::format("cannot write to standard output: {}.",
                                std::generic_category().message(errno)));
  }
}

void print_aside(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

void report_error(std::string_view message) { say(driver::Severity::error, message); }

void deliver(const std::filesystem::path& destination,
             const std::function<void(const TextSink&)>& produce) {
  if (is_standard_output(destination)) {
    produce(print);
  } else if (!destination.empty()) {
    write_file(destination, produce);
  }
}

void deliver(const std::filesystem::path& destination, std::string_view text) {
  deliver(destination, [text](const TextSink& sink) { sink(text); });
}

} // namespace metarel::cli
