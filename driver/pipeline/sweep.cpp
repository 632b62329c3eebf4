#include "driver/pipeline/sweep.h"

#include "driver/storage/messages.h"
#include "driver/storage/serialise.h"

#include <fmt/core.h>
#include <malloc.h>

#include <algorithm>

namespace metarel::driver {
namespace {

/// A batch shares the cost of a fork and of setting up the compiler.
constexpr std::size_t smallest_batch = 6;
constexpr std::size_t largest_batch = 48;
constexpr runner::JobLimits batch_limits{.processor_time = std::chrono::seconds(120)};

struct UnitPart {
  std::size_t unit = 0;
  std::size_t part = 0;
  std::size_t parts = 1;
};

std::vector<UnitPart> parts_of(const extractor::Project& project, std::size_t largest_part) {
  std::vector<UnitPart> all;
  for (std::size_t unit = 0; unit < project.unit_count(); ++unit) {
    const std::size_t parts = (project.function_count(unit) + largest_part - 1) / largest_part;
    for (std::size_t part = 0; part < parts; ++part) {
      all.push_back({unit, part, parts});
    }
  }
  return all;
}

/// The functions from `begin` up to `end`.
struct Stretch {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// Batches of like size, as many as keeps every job busy to the end.
std::vector<Stretch> plan_batches(std::size_t functions, std::size_t jobs) {
  const auto parts = [](std::size_t whole, std::size_t part) { return (whole + part - 1) / part; };
  const std::size_t count = std::min(parts(parts(functions, largest_batch), jobs) * jobs,
                                     parts(functions, smallest_batch));
  std::vector<Stretch> batches;
  batches.reserve(count);
  for (std::size_t batch = 0; batch < count; ++batch) {
    batches.push_back({functions * batch / count, functions * (batch + 1) / count});
  }
  return batches;
}

/// Lives in the process that opens one unit.
class UnitWorker {
public:
  UnitWorker(const extractor::Project& project, UnitPart part, const Sweep& sweep,
             const runner::Channel& upward)
      : index_(part.unit), unit_(project.open_part(part.unit, part.part, part.parts)),
        sweep_(sweep), upward_(upward), chosen_(sweep.choose(index_, unit_.functions())),
        answered_(chosen_.size()) {}

  void run(const runner::ProcessPool& pool, unsigned jobs) {
    upward_.send(
        to_bytes(Envelope{Envelope::Kind::listing, chosen_.size(), to_bytes(unit_.functions())}));
    for (auto batches = plan_batches(chosen_.size(), jobs); !batches.empty();) {
      batches = run_batches(pool, batches);
    }
  }

private:
  /// Returns what has to be tried again.
  std::vector<Stretch> run_batches(const runner::ProcessPool& pool,
                                   const std::vector<Stretch>& batches) {
    std::vector<Stretch> again;
    runner::Jobs jobs{.count = batches.size(), .limits = batch_limits};
    jobs.work = [&](std::size_t job, const runner::Channel& channel) {
      const Stretch batch = batches[job];
      sweep_.work({index_, unit_, std::span(chosen_).subspan(batch.begin, batch.end - batch.begin),
                   [&](std::size_t position, std::string answer) {
                     channel.send(sealed(batch.begin + position, std::move(answer)));
                   }});
    };
    jobs.on_message = [&](std::size_t, const std::string& message) {
      answered_.at(from_bytes<Envelope>(message).number) = true;
      upward_.send(message);
    };
    jobs.on_exit = [&](std::size_t job, const runner::JobExit& exit) {
      const auto [begin, end] = batches[job];
      for (std::size_t function = begin; function < end; ++function) {
        if (answered_[function]) {
          continue;
        }
        if (end - begin > 1) {
          again.push_back({function, function + 1});
        } else {
          upward_.send(
              sealed(function, sweep_.answer_for_lost(index_, chosen_[function], exit.failure())));
        }
      }
    };
    pool.run(jobs);
    return again;
  }

  static std::string sealed(std::size_t function, std::string answer) {
    return to_bytes(Envelope{Envelope::Kind::result, function, std::move(answer)});
  }

  std::size_t index_;
  extractor::Unit unit_;
  const Sweep& sweep_;
  const runner::Channel& upward_;
  std::vector<Function> chosen_;
  std::vector<bool> answered_;
};

} // namespace

std::vector<Function> SweptProject::all_functions() const {
  std::vector<Function> all;
  for (const std::vector<Function>& functions : listed) {
    all.insert(all.end(), functions.begin(), functions.end());
  }
  return all;
}

SweptProject run_sweep(const Session& session, const extractor::Project& project,
                       const Sweep& sweep, const runner::ProcessPool& pool) {
  SweptProject swept{std::vector<std::vector<Function>>(project.unit_count()), project.errors()};
  const Progress progress = session.listener.begin(sweep.activity, "functions");
  std::size_t units_listed = 0;
  std::size_t expected = 0;
  std::size_t received = 0;

  const std::vector<UnitPart> parts = parts_of(project, sweep.largest_part);
  std::vector<std::vector<Function>> listed(parts.size());
  // What reading the inputs has freed would otherwise weigh on every fork.
  malloc_trim(0);

  runner::Jobs units{.count = parts.size()};
  units.work = [&](std::size_t job, const runner::Channel& channel) {
    // The process ends right after this, sooner than a large module is freed.
    auto worker = std::make_unique<UnitWorker>(project, parts[job], sweep, channel);
    worker->run(pool, session.request.jobs);
    std::ignore = worker.release();
  };
  units.on_message = [&](std::size_t job, const std::string& message) {
    const std::size_t unit = parts[job].unit;
    const auto envelope = from_bytes<Envelope>(message);
    if (envelope.kind == Envelope::Kind::listing) {
      listed[job] = from_bytes<std::vector<Function>>(envelope.payload);
      expected += envelope.number;
      ++units_listed;
    } else {
      sweep.receive(unit, envelope.payload);
      ++received;
    }
    progress(received, units_listed == units.count ? expected : 0, project.file_of(unit));
  };
  units.on_exit = [&](std::size_t job, const runner::JobExit& exit) {
    const std::size_t unit = parts[job].unit;
    if (exit.ending != runner::JobEnding::finished) {
      const std::filesystem::path extension =
          std::filesystem::path(project.file_of(unit)).extension();
      const bool may_be_damaged = exit.ending == runner::JobEnding::died &&
                                  (extension == ".bc" || extension == ".ll" || extension == ".o");
      swept.errors.push_back(
          {project.file_of(unit),
           may_be_damaged
               ? fmt::format("the process that read it {}. It may be damaged: build it again.",
                             exit.detail)
               : exit.failure()});
    }
  };
  pool.run(units);
  for (std::size_t job = 0; job < parts.size(); ++job) {
    std::ranges::move(listed[job], std::back_inserter(swept.listed[parts[job].unit]));
  }
  return swept;
}

} // namespace metarel::driver
