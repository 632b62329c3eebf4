#include "report/common/wording.h"
#include "report/terminal/sections.h"

#include <fmt/core.h>

namespace metarel::report {
namespace {

constexpr std::size_t most_obstacles_listed = 5;

std::string_view status_phrase(Status status) {
  return status == Status::skipped ? "skipped" : "not run";
}

/// The parts of one line of the summary. A count of zero is left out.
class Tally {
public:
  Tally& add(std::size_t count, std::string_view words, Style style = Style::plain) {
    return add_text(count, fmt::format("{} {}", with_commas(count), words), style);
  }
  Tally& add_text(std::size_t count, std::string text, Style style = Style::plain) {
    if (count > 0) {
      parts_.push_back({std::move(text), style});
    }
    return *this;
  }

  void print(Console& console, std::string_view label, std::string_view if_empty) const {
    console.put(fmt::format("{:<11}", label), Style::bold);
    for (const Console::Cell& part : parts_) {
      console.put(&part == parts_.data() ? "" : ", ").put(part.text, part.style);
    }
    console.line(parts_.empty() ? if_empty : "");
  }

private:
  Console::Row parts_;
};

constexpr std::size_t tally_indent = 11;

void print_function_counts(Console& console, const RunView& run, const Summary& summary) {
  Tally()
      .add(summary.ok, run.command == Command::predict ? "analysed" : "checked")
      .add(summary.not_run, "predicted but not run", Style::note)
      .add(summary.skipped, "skipped", Style::note)
      .add(summary.unfamiliar, "unlike the training set")
      .print(console, "Functions", "none found");
  std::vector<Console::Row> rows;
  rows.reserve(summary.causes.size());
  for (const Summary::Cause& cause : summary.causes) {
    rows.push_back({{with_commas(cause.functions), Style::plain, Align::right},
                    {fmt::format("{}: {}", status_phrase(cause.status), cause.cause), Style::dim}});
  }
  console.table(rows, tally_indent + 2);
}

void print_relation_counts(Console& console, const Summary& summary) {
  if (summary.held + summary.violated + summary.inconclusive == 0) {
    Tally()
        .add_text(summary.relations,
                  fmt::format("{} predicted, of {} that apply", with_commas(summary.predicted),
                              with_commas(summary.relations)))
        .print(console, "Relations", "none apply");
    return;
  }
  const std::size_t judged = summary.predicted_and_held + summary.predicted_but_violated;
  Tally()
      .add(summary.held, "held", Style::good)
      .add(summary.violated, "violated")
      .add(summary.inconclusive, "inconclusive")
      .add_text(judged, fmt::format("{} of {} held", with_commas(summary.predicted_and_held),
                                    counted(judged, "prediction")))
      .print(console, "Relations", "");
}

void print_scores(Console& console, const RunView& run, const Summary& summary) {
  Tally()
      .add(summary.killed, "killed", Style::good)
      .add(summary.survived, "survived", Style::warning)
      .add(summary.crashed, "crashed")
      .add(summary.unchanged, "unchanged")
      .add(summary.silenced, "silenced")
      .print(console, "Mutants", "none");
  const auto score = summary.score();
  if (!score) {
    return;
  }
  const auto share = [&](std::size_t kills) { return percent(summary.share(kills)); };
  Tally()
      .add_text(1, share(summary.kills.held) + " by all that held", Style::bold)
      .add_text(1, share(summary.kills.predicted) + " by the predicted")
      .add_text(1, share(summary.kills.literature) + " by the literature's six")
      .add_text(1, fmt::format("{} by the {} selected", share(summary.kills.selected),
                               with_commas(summary.selected)))
      .print(console, "Score", "");
  if (summary.kills.unseen) {
    console.spaces(tally_indent)
        .line(share(*summary.kills.unseen) +
              " where each mutant is kept from the search for evolved relations");
  }
  // One shard's score says nothing about the whole.
  if (run.min_score && *score < *run.min_score && run.shard.count == 1) {
    console.spaces(tally_indent)
        .line(fmt::format("{:.4g}% is below the minimum of {:.4g}%", *score * 100,
                          *run.min_score * 100),
              Style::bad);
  }
}

void print_finding_counts(Console& console, const RunView& run) {
  const Summary& summary = run.summary;
  Tally()
      .add_text(summary.regressed, counted(summary.regressed, "function") + " regressed",
                Style::bad)
      .add_text(summary.broken_requirements,
                counted(summary.broken_requirements, "required relation") + " broken", Style::bad)
      .add_text(summary.unjudged_requirements,
                counted(summary.unjudged_requirements, "required relation") + " not judged",
                Style::bad)
      .add_text(run.faults.size(),
                counted(run.faults.size(), "suspect") + " in " +
                    counted(summary.suspected, "function"),
                Style::bad)
      .add_text(summary.incidents, counted(summary.incidents, "warning"), Style::warning)
      .add(summary.differing, "with other results", Style::warning)
      .add(summary.fragile, "fragile", Style::warning)
      .add(summary.accepted, "accepted")
      .print(console, "Findings", "none");
}

} // namespace

void print_obstacles(Console& console, std::span<const Function> left_out, const Summary& summary,
                     bool all) {
  for (const Summary::Cause& cause : summary.causes) {
    console.gap();
    std::size_t listed = 0;
    for (const Function& function : left_out) {
      if (function.status != cause.status || function.obstacle.cause != cause.cause) {
        continue;
      }
      if (!all && listed == most_obstacles_listed) {
        console.line(fmt::format("and {} more for this reason (--all lists them)",
                                 with_commas(cause.functions - listed)),
                     Style::dim);
        break;
      }
      ++listed;
      console.put(place_text({function.location.file, function.location.line}) + ": ", Style::bold);
      console.put(status_phrase(cause.status), Style::note).put(": " + function.name + ": ");
      console.lines(function.obstacle.remedy.empty() ? cause.cause : function.obstacle.remedy, 4);
    }
  }
}

void print_summary(Console& console, const RunView& run) {
  const Summary& summary = run.summary;
  console.gap();
  if (run.shard.count > 1) {
    Tally().print(console, "Shard", fmt::format("{} of {}", run.shard.index, run.shard.count));
  }
  print_function_counts(console, run, summary);
  if (summary.ok + summary.not_run > 0) {
    print_relation_counts(console, summary);
  }
  if (run.command == Command::mutate && summary.ok > 0) {
    print_scores(console, run, summary);
  }
  if (run.command != Command::predict &&
      summary.ok + summary.regressions + summary.incidents + summary.unjudged_requirements > 0) {
    print_finding_counts(console, run);
  }
  if (!run.errors.empty()) {
    Tally()
        .add_text(1, counted(run.errors.size(), "input") + " could not be used", Style::bad)
        .print(console, "Errors", "");
  }
}

} // namespace metarel::report
