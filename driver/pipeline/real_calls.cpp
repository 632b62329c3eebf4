#include "driver/pipeline/real_calls.h"

#include "config/recordings.h"
#include "core/lists.h"
#include "driver/pipeline/preparation.h"
#include "driver/pipeline/sweep.h"
#include "driver/session/selection.h"
#include "driver/storage/serialise.h"
#include "report/common/wording.h"
#include "runner/libraries.h"

#include <fmt/core.h>

#include <algorithm>

namespace metarel::driver {
namespace {

using monitor::Take;
using MaybeWatch = std::optional<monitor::Watch>;

Recording recording_of(const Function& function, std::vector<RecordedInput> inputs = {}) {
  return {function.name, std::string(stem_of_symbol(function.symbol)), function.location.file,
          std::move(inputs)};
}

/// In source order. One that shows nothing at a real call has no routes.
std::vector<monitor::Watch> watches_in(const Session& session, const extractor::Project& project) {
  std::vector<monitor::Watch> watches;
  Sweep sweep{.activity = "preparing"};
  sweep.choose = [&](std::size_t, std::span<const Function> listed) {
    return share_of(listed, session.request.function_globs, {});
  };
  sweep.work = [&](const Batch& batch) {
    for (std::size_t position = 0; position < batch.functions.size(); ++position) {
      const Function function =
          prepare(batch.unit, batch.functions[position], session.config).function;
      MaybeWatch watch;
      if (function.status == Status::ok) {
        watch =
            monitor::watch_for(batch.unit.module(), function).value_or(monitor::Watch{function});
      }
      batch.answer(position, to_bytes(watch), false);
    }
  };
  // The analysis will say what is wrong with it.
  sweep.answer_for_lost = [](std::size_t, const Function&, const std::string&) {
    return to_bytes(MaybeWatch());
  };
  sweep.receive = [&](std::size_t, std::string_view answer, bool) {
    if (auto watch = from_bytes<MaybeWatch>(answer)) {
      watches.push_back(std::move(*watch));
    }
  };
  static_cast<void>(run_sweep(session, project, sweep, runner::ProcessPool(session.request.jobs)));
  std::ranges::sort(watches, {}, [](const monitor::Watch& watch) {
    return std::tie(watch.function.location, watch.function.symbol);
  });
  return watches;
}

Obstacle obstacle_after(const std::set<Take>& takes) {
  if (takes.contains(Take::too_large)) {
    return {
        "its real calls are too large",
        fmt::format("A call is recorded up to {} numbers. Run the program on a smaller problem.",
                    monitor::most_recorded_numbers)};
  }
  return {"its real calls do not fit its signature",
          "An array was empty or null, or shorter than metarel took it to be. If the lengths in "
          "its signature are wrong, state them in metarel.toml."};
}

Hash hash_of(const Recording& recording) { return hash_text(to_bytes(recording)); }

} // namespace

bool RealCalls::Entry::is_of(const Function& function) const {
  namespace fs = std::filesystem;
  // A file may have been recorded from another folder.
  return recording.function == function.name &&
         (recording.symbol.empty() || recording.symbol == stem_of_symbol(function.symbol)) &&
         (function.exported || recording.file.empty() ||
          fs::path(recording.file).filename() == fs::path(function.location.file).filename());
}

RealCalls::RealCalls(const Request& request) {
  for (const std::filesystem::path& file : request.recorded_inputs) {
    for (Recording& recording : config::read_recordings(file)) {
      entries_.push_back({std::move(recording)});
    }
  }
}

RealCalls::RealCalls(const Session& session, const extractor::Project& project) {
  const Request& request = session.request;
  const MonitorRequest& asked = request.monitor;
  std::vector<monitor::Watch> watches =
      asked.rate == 0 ? std::vector<monitor::Watch>() : watches_in(session, project);
  std::erase_if(watches, [&](const monitor::Watch& watch) {
    if (watch.routes.empty()) {
      entries_.push_back(
          {.recording = recording_of(watch.function),
           .obstacle = {{"its inputs do not show at a call",
                         "They lie within objects. `metarel check` builds those."}}});
    }
    return watch.routes.empty();
  });
  const auto libraries =
      runner::find_libraries(request.build.libraries, request.build.library_folders);
  monitor::Run run = monitor::run_program(
      {{.files = project.files(), .watches = watches, .libraries = libraries, .jobs = request.jobs},
       asked.arguments,
       asked.rate,
       asked.diverts_output});
  snapshots_ = std::move(run.snapshots);
  if (!run.failure.empty()) {
    errors_.push_back({run.program, fmt::format("the program failed: it {}. Its calls up to then "
                                                "are checked.",
                                                run.failure)});
  }
  for (std::size_t at = 0; at < watches.size(); ++at) {
    auto& [inputs, snapshots, takes] = run.sighted[at];
    const Function& function = watches[at].function;
    if (!inputs.empty() && (takes.contains(Take::too_large) || takes.contains(Take::held_back))) {
      session.listener.tell(
          Severity::note,
          fmt::format("Some calls of {} were too large to record {}.", function.name,
                      takes.contains(Take::too_large) ? "at all" : "in the time"));
    }
    if (!takes.empty()) {
      const auto obstacle = inputs.empty() ? std::optional(obstacle_after(takes)) : std::nullopt;
      entries_.push_back(
          {recording_of(function, std::move(inputs)), std::move(snapshots), obstacle});
    }
  }
  if (asked.saved_inputs) {
    save(session);
  }
}

void RealCalls::save(const Session& session) const {
  const std::filesystem::path& file = *session.request.monitor.saved_inputs;
  std::vector<Recording> recordings = mapped(entries_, &Entry::recording);
  std::erase_if(recordings, [](const Recording& one) { return one.inputs.empty(); });
  if (recordings.empty()) {
    session.listener.warn(fmt::format("no call was recorded, so {} is as it was.", file.string()));
  } else if (const std::size_t left_out = config::write_recordings(file, recordings)) {
    session.listener.warn(fmt::format("{} has no room for the largest {}.", file.string(),
                                      report::counted(left_out, "call")));
  }
}

RealCalls::Opened RealCalls::open(const Function& function) const {
  Opened opened;
  for (const Entry& entry : entries_) {
    for (std::size_t at = 0; entry.is_of(function) && at < entry.recording.inputs.size(); ++at) {
      analysis::RealCall& call = opened.calls.emplace_back(&entry.recording.inputs[at]);
      if (at < entry.snapshots.size() && entry.snapshots[at] != 0) {
        std::size_t numbers = 0;
        for (const auto& [name, value] : *call.input) {
          numbers += value.elements.size();
        }
        call.in_state =
            &opened.snapshots.emplace_back(entry.snapshots[at], function.signature, numbers);
        std::ranges::copy(opened.snapshots.back().descriptors(),
                          std::back_inserter(opened.descriptors));
      }
    }
  }
  return opened;
}

Hash RealCalls::hash_for(const Function& function) const {
  Hash hash = 0;
  for (const Entry& entry : entries_) {
    hash = entry.is_of(function) ? combine(hash, hash_of(entry.recording)) : hash;
  }
  return hash;
}

Hash RealCalls::hash() const {
  Hash hash = 0;
  for (const Entry& entry : entries_) {
    hash = combine(hash, hash_of(entry.recording));
  }
  return hash;
}

std::optional<Obstacle> RealCalls::obstacle_for(const Function& function) const {
  const auto entry =
      std::ranges::find_if(entries_, [&](const Entry& one) { return one.is_of(function); });
  return entry != entries_.end()
             ? entry->obstacle
             : Obstacle{"no call of it was seen", "The program did not call it, or too seldom for "
                                                  "the sample. --rate 1 looks at every call."};
}

bool RealCalls::went_unused(const FunctionResult& result) const {
  return result.function.status == Status::ok && result.real_calls == 0 &&
         std::ranges::any_of(entries_,
                             [&](const Entry& one) { return one.is_of(result.function); });
}

std::vector<std::string> RealCalls::notes(const std::vector<std::string>& unused,
                                          std::span<const Function> functions) const {
  std::vector<std::string> unmatched;
  for (const Entry& entry : entries_) {
    if (std::ranges::none_of(functions, std::bind_front(&Entry::is_of, &entry))) {
      unmatched.push_back(entry.recording.function);
    }
  }
  const auto named = [](const std::vector<std::string>& names) {
    return std::ranges::min(names) +
           (names.size() == 1 ? "" : fmt::format(" and {} more", names.size() - 1));
  };
  std::vector<std::string> all;
  if (!unmatched.empty()) {
    all.push_back(fmt::format(
        "No function takes the recorded inputs of {}. If it has changed, record them again.",
        named(unmatched)));
  }
  if (!unused.empty()) {
    all.push_back(fmt::format("None of the recorded inputs of {} fits the signature and the domain "
                              "that metarel found. If those are wrong, state them in metarel.toml.",
                              named(unused)));
  }
  return all;
}

} // namespace metarel::driver
