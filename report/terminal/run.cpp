#include "report/terminal/run.h"
#include "report/common/reasons.h"
#include "report/common/wording.h"
#include "report/terminal/sections.h"

#include <set>

namespace metarel::report {

namespace {

/// The more functions were run, the less is said of each, so that findings stay in sight.
Detail detail_for(const RunView& run, const TerminalOptions& options) {
  constexpr std::size_t most_in_full = 5;
  constexpr std::size_t most_in_brief = 30;
  const std::size_t count = run.summary.ok;
  return options.all                                                ? Detail::all
         : !run.since.empty() && run.command == Command::check      ? Detail::asked_for
         : run.command == Command::predict || count <= most_in_full ? Detail::usual
         : count <= most_in_brief                                   ? Detail::brief
                                                                    : Detail::asked_for;
}

void print_remote(Console& console, std::span<const std::string> names) {
  if (!names.empty()) {
    console.put("fragile: ", Style::warning).put(names.front());
    console.put(names.size() > 1 ? " and " + with_commas(names.size() - 1) + " more" : "");
    console.line(", only at extreme magnitudes (--all shows them)", Style::dim);
  }
}

/// One edit shows in all of its callers. Those are only named, unless nothing nearer tells of it.
void print_changes(Console& console, const RunView& run, Concern concern, bool all) {
  constexpr std::size_t most_named = 6;
  Sources sources;
  std::set<Location> shown;
  std::vector<std::string> followers;
  for (const bool is_near : {true, false}) {
    for (const FunctionResult& result : run.functions) {
      if (!result.change ||
          is_near == (result.change->kind == Change::Kind::callee || result.is_only_kin()) ||
          std::ranges::none_of(diagnose(result), [&](const Diagnostic& one) {
            return one.concern == concern && (all || !one.accepted());
          })) {
        continue;
      }
      const std::size_t known = shown.size();
      shown.insert(result.change->lines.begin(), result.change->lines.end());
      if (all || is_near || shown.size() > known || shown.empty()) {
        print_change(console, result, concern, sources, all);
      } else {
        followers.push_back(result.function.name);
      }
    }
  }
  if (const std::size_t count = followers.size(); count > 0) {
    followers.resize(std::min(count, most_named));
    console.line(
        "The same lines also show in " + joined(followers, ", ") +
            (count > most_named ? " and " + with_commas(count - most_named) + " more" : "") +
            " (--all shows how).",
        Style::dim);
  }
}

/// The gravest first.
void print_findings(Console& console, const RunView& run, const TerminalOptions& options) {
  Console errors(options.colour);
  Console changes(options.colour);
  if (run.summary.regressions + run.summary.accepted > 0) {
    print_changes(errors, run, Concern::regression, options.all);
  }
  bool has_changes = false;
  Console suspects(options.colour);
  Console warnings(options.colour);
  Console fragile(options.colour);
  Console survivors(options.colour);
  Console readings(options.colour);
  std::vector<std::string> remote;
  Sources sources;
  for (const FunctionResult& result : run.functions) {
    has_changes = has_changes || result.change;
    print_errors(errors, result, sources, options.all);
    print_warnings(warnings, result, sources, options.all);
    if (!print_fragile(fragile, result, options.all)) {
      remote.push_back(result.function.name);
    }
    print_survivors(survivors, result, sources, options.all);
    if (!options.quiet) {
      print_readings(readings, result, options.all);
    }
  }
  for (const Fault& fault : run.faults) {
    print_fault(suspects, run, fault, sources, options.all);
  }
  if (has_changes) {
    print_changes(changes, run, Concern::change, options.all);
  }
  print_remote(fragile, remote);
  if (run.summary.survived > 0) {
    survivors.line(silencing_advice, Style::dim);
  }
  for (Console* section :
       {&errors, &suspects, &warnings, &changes, &fragile, &survivors, &readings}) {
    if (const std::string text = section->take(); !text.empty()) {
      console.gap();
      console.add_laid_out(text);
    }
  }
}

} // namespace

void write_terminal(const RunView& run, const TerminalOptions& options, const TextSink& sink) {
  constexpr std::size_t piece_bytes = 1U << 16U;
  Console console(options.colour);
  if (run.command != Command::predict) {
    print_findings(console, run, options);
  }
  const Detail detail = detail_for(run, options);
  std::vector<Function> left_out;
  std::string pending;
  console.gap();
  for (const FunctionResult& result : run.functions) {
    if (!options.quiet && result.function.status != Status::skipped) {
      print_function(console, result, run.command, detail);
    }
    if (result.function.status != Status::ok) {
      left_out.emplace_back(result.function).obstacle = obstacle_of(result);
    }
    pending += console.take();
    if (pending.size() >= piece_bytes) {
      sink(pending);
      pending.clear();
    }
  }
  if (!options.quiet && detail < Detail::usual) {
    console.line("For more relations, name a function with -f, or pass --all or --html FILE.",
                 Style::dim);
  }
  if (!options.quiet || run.summary.ok == 0 || run.summary.unjudged_requirements > 0) {
    print_obstacles(console, left_out, run.summary, options.all);
  }
  print_summary(console, run);
  sink(pending + console.take());
}

void write_input_errors(std::span<const InputError> errors, const TerminalOptions& options,
                        const TextSink& sink) {
  Console console(options.colour);
  for (const InputError& error : errors) {
    console.put(error.file.empty() ? "metarel: " : error.file + ": ", Style::bold);
    console.put("error: ", Style::bad).lines(error.message, 4);
  }
  sink(console.take());
}

} // namespace metarel::report
