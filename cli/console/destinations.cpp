#include "cli/console/destinations.h"

#include "cli/console/streams.h"
#include "core/error.h"
#include "core/lists.h"
#include "core/paths.h"
#include "core/text.h"
#include "extractor/project/input/inputs.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

namespace metarel::cli {
namespace {

namespace fs = std::filesystem;

struct Destination {
  std::string_view flag;
  fs::path path;
};

std::vector<Destination> destinations_of(const Arguments& arguments) {
  const OutputArguments& outputs = arguments.outputs;
  std::vector<Destination> all{
      {"-o", outputs.product},
      {"--json", outputs.json},
      {"--html", outputs.html},
      {"--markdown", outputs.markdown},
      {"--sarif", outputs.sarif},
      {"--mutation-report", outputs.mutation_report},
      {"--write-baseline", arguments.request.new_baseline.value_or("")},
      {"--save-examples", outputs.examples},
      {"--save-inputs", arguments.request.monitor.saved_inputs.value_or("")}};
  std::erase_if(all, [](const Destination& destination) { return destination.path.empty(); });
  return all;
}

[[noreturn]] void refuse(const Destination& destination, std::string_view cause) {
  throw UserError(
      fmt::format("cannot write {} {}: {}", destination.flag, destination.path.string(), cause));
}

bool is_same_place(const fs::path& one, const fs::path& other) {
  std::error_code ignored;
  return fs::equivalent(one, other, ignored) || real_path_of(one) == real_path_of(other);
}

bool is_code(const fs::path& path) {
  constexpr std::array extensions{".c",   ".cc",  ".cpp", ".cxx", ".c++", ".h", ".hh",
                                  ".hpp", ".hxx", ".inl", ".ll",  ".bc",  ".o"};
  return std::ranges::count(extensions, lower_case(path.extension().string())) > 0;
}

void check_writable(const Destination& destination, bool is_folder) {
  std::error_code ignored;
  const fs::path path = real_path_of(destination.path);
  const fs::file_status status = fs::status(destination.path, ignored);
  if (!is_folder && (fs::is_directory(status) || !destination.path.has_filename())) {
    refuse(destination, "it is a folder. Name a file in it.");
  }
  fs::path folder = is_folder ? path : path.parent_path();
  while (!fs::exists(folder, ignored) && folder.has_relative_path()) {
    folder = folder.parent_path();
  }
  if (!fs::is_directory(folder, ignored)) {
    refuse(destination, fmt::format("{} is not a folder. Name another place.", folder.string()));
  }
  const bool allowed = (!fs::exists(status) || access(destination.path.c_str(), W_OK) == 0) &&
                       (fs::is_other(status) || access(folder.c_str(), W_OK | X_OK) == 0);
  if (!allowed) {
    refuse(destination, fmt::format("{}. Name a place that you can write to.",
                                    std::generic_category().message(errno)));
  }
}

void check_spares_inputs(const Destination& destination, const Arguments& arguments,
                         const driver::Session& session) {
  const driver::Request& request = session.request;
  std::error_code ignored;
  if (!fs::is_regular_file(destination.path, ignored)) {
    return;
  }
  std::vector<fs::path> inputs = request.inputs;
  for (const fs::path& input : request.inputs) {
    inputs.push_back(input / "labels.csv");
  }
  append(inputs, request.recorded_inputs);
  inputs.push_back(request.config.value_or("metarel.toml"));
  // Training may replace the model that the configuration names.
  if (session.model_file() && arguments.command != Subcommand::train) {
    inputs.push_back(*session.model_file());
  }
  if (request.baseline && destination.flag != "--write-baseline") {
    inputs.push_back(*request.baseline);
  }
  if (request.build.directory) {
    inputs.push_back(*request.build.directory / "compile_commands.json");
  }
  if (std::ranges::any_of(
          inputs, [&](const fs::path& input) { return is_same_place(input, destination.path); })) {
    refuse(destination, "it is an input. Name another file.");
  }
  // A folder, a build or an #include may make any code an input.
  if (is_code(destination.path) && fs::file_size(destination.path, ignored) > 0 &&
      (!arguments.writes_tests() || !extractor::holds_exported_tests(destination.path))) {
    const bool may_be_input =
        destination.flag != "-o" || !arguments.writes_tests() || request.build.directory ||
        std::ranges::any_of(inputs, [&](const fs::path& input) {
          return lies_within(real_path_of(destination.path), real_path_of(input));
        });
    if (may_be_input) {
      refuse(destination, "it holds code that may be an input. Name another file, or delete it.");
    }
  }
}

void check_spares_corpus(const Destination& destination, const fs::path& corpus) {
  const fs::path path = real_path_of(destination.path);
  if (lies_within(path, real_path_of(corpus)) &&
      (is_code(path) || path.filename() == "labels.csv" || path.filename() == "metarel.toml" ||
       path.extension() == ".shard")) {
    refuse(destination, "it would be taken for a part of the corpus. Name another file.");
  }
}

bool needs_real_file(const Destination& destination, const Arguments& arguments) {
  return destination.flag == "--write-baseline" || destination.flag == "--save-inputs" ||
         (destination.flag == "-o" &&
          (produces_folder(arguments) || arguments.command == Subcommand::train));
}

} // namespace

bool produces_folder(const Arguments& arguments) {
  std::error_code ignored;
  const fs::path& product = arguments.outputs.product;
  return arguments.command == Subcommand::label ||
         (arguments.writes_tests() && !is_standard_output(product) &&
          (!product.has_filename() || fs::is_directory(product, ignored))) ||
         (arguments.command == Subcommand::merge &&
          fs::is_directory(arguments.request.inputs.front(), ignored));
}

void check_destinations(const Arguments& arguments, const driver::Session& session) {
  const std::vector<Destination> destinations = destinations_of(arguments);
  for (auto next = destinations.begin(); next != destinations.end(); ++next) {
    const bool is_printed = is_standard_output(next->path);
    for (const Destination& earlier : std::span(destinations.begin(), next)) {
      if (is_printed ? is_standard_output(earlier.path)
                     : next->path != "/dev/null" && is_same_place(earlier.path, next->path)) {
        refuse(*next, fmt::format("{} goes there too. Give each its own file.", earlier.flag));
      }
    }
    if (!is_printed) {
      check_writable(*next, next->flag == "-o" && produces_folder(arguments));
      check_spares_inputs(*next, arguments, session);
      if (next->flag != "-o" && produces_folder(arguments) && !arguments.outputs.product.empty()) {
        check_spares_corpus(*next, arguments.outputs.product);
      }
    } else if (needs_real_file(*next, arguments)) {
      refuse(*next, "it cannot go to standard output. Give it a name.");
    }
  }
}

bool output_is_free(const Arguments& arguments) {
  return std::ranges::none_of(destinations_of(arguments), is_standard_output, &Destination::path);
}

void announce(const Arguments& arguments, std::string_view sentence) {
  (output_is_free(arguments) && arguments.command != Subcommand::monitor ? print : print_aside)(
      fmt::format("{}\n", sentence));
}

} // namespace metarel::cli
