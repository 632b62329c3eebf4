#include "cli/arguments/command_line.h"
#include "cli/commands/commands.h"
#include "cli/console/destinations.h"
#include "cli/console/publish.h"
#include "cli/console/streams.h"
#include "core/error.h"

#include <fmt/core.h>
#include <malloc.h>

#include <csignal>
#include <new>
#include <string>
#include <vector>

namespace metarel::cli {
namespace {

ExitCode run_command(const Arguments& arguments, const driver::Session& session) {
  switch (arguments.command) {
  case Subcommand::predict:
  case Subcommand::check:
  case Subcommand::mutate:
    return run_analysis(arguments, session);
  case Subcommand::export_tests:
    return run_export(arguments, session);
  case Subcommand::monitor:
    return run_monitor(arguments, session);
  case Subcommand::label:
    return run_label(arguments, session);
  case Subcommand::train:
    return run_train(arguments, session);
  case Subcommand::evaluate:
    return run_evaluate(arguments, session);
  case Subcommand::graph:
    return run_graph(arguments, session);
  case Subcommand::relations:
    return run_relations(arguments, session);
  case Subcommand::merge:
    return run_merge(arguments, session);
  }
  return ExitCode::bad_input;
}

ExitCode run_program(std::span<const std::string> words) {
  try {
    const std::optional<Arguments> arguments = parse_command_line(words);
    if (!arguments) {
      return ExitCode::done;
    }
    const driver::Session session =
        driver::open_session(arguments->request, console_listener(arguments->verbose));
    check_destinations(*arguments, session);
    return run_command(*arguments, session);
  } catch (const UserError& error) {
    report_error(error.what());
  } catch (const MachineError& error) {
    report_error(error.what());
  } catch (const std::filesystem::filesystem_error& error) {
    report_error(fmt::format("cannot use {}: {}. Check the path and its permissions.",
                             error.path1().string(), error.code().message()));
  } catch (const std::bad_alloc&) {
    report_error("out of memory. Take less at once, with --shard or --function.");
  } catch (const std::exception& error) {
    report_error(fmt::format("{}. This is a fault in metarel: please report it.", error.what()));
  }
  return ExitCode::bad_input;
}

} // namespace
} // namespace metarel::cli

int main(int count, char** words) {
  // Whoever started the program may have ignored it, which would hide how children end.
  std::signal(SIGCHLD, SIG_DFL);
  // A file that outgrows `ulimit -f` is then an error like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  // Memory that went back to the system would fault in again for the next function.
  mallopt(M_MMAP_THRESHOLD, 16 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
  const std::vector<std::string> arguments(words + std::min(count, 1), words + count);
  return static_cast<int>(metarel::cli::run_program(arguments));
}
