#include "cli/console/streams.h"

#include "core/error.h"
#include "report/terminal.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace metarel::cli {
namespace {

void say(std::string_view kind, int colour, std::string_view message) {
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

} // namespace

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

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

void note(std::string_view message) { say("note", 36, message); }
void warn(std::string_view message) { say("warning", 33, message); }
void report_error(std::string_view message) { say("error", 31, message); }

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
