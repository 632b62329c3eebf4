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

std::vector<extractor::Part> parts_of(const extractor::Project& project, const Sweep& sweep) {
  std::vector<extractor::Part> all;
  for (std::size_t unit = 0; unit < project.unit_count(); ++unit) {
    const std::size_t functions = project.function_count(unit);
    const std::size_t count = (functions + sweep.largest_part - 1) / sweep.largest_part;
    std::vector<extractor::Part> parts(count, {.unit = unit, .is_alone = count > 1});
    for (std::size_t position = 0; position < functions; ++position) {
      if (!sweep.admits || sweep.admits(unit, position)) {
        parts[position * count / functions].positions.push_back(position);
      }
    }
    std::ranges::copy_if(parts, std::back_inserter(all),
                         [](const extractor::Part& part) { return !part.positions.empty(); });
  }
  return all;
}

/// Where the cache has one part's message: the listing, or a result.
Hash key_of(Hash part, Envelope::Kind kind, std::size_t number) {
  return kind == Envelope::Kind::listing ? part : combine(part, number);
}

/// All that the part's worker would send, or nothing.
std::vector<std::string> recalled_messages(const Cache& cache, Hash part) {
  std::vector<std::string> messages;
  std::optional<std::string> message = cache.find(part);
  const std::size_t results = message ? from_bytes<Envelope>(*message).number : 0;
  while (message) {
    messages.push_back(std::move(*message));
    if (messages.size() > results) {
      return messages;
    }
    message = cache.find(key_of(part, Envelope::Kind::result, messages.size() - 1));
  }
  return {};
}

InputError error_in(const std::string& file, const runner::JobExit& exit) {
  const std::filesystem::path extension = std::filesystem::path(file).extension();
  const bool may_be_damaged = exit.ending == runner::JobEnding::died &&
                              (extension == ".bc" || extension == ".ll" || extension == ".o");
  return {file, may_be_damaged
                    ? fmt::format("the process that read it {}. It may be damaged: build it again.",
                                  exit.detail)
                    : exit.failure()};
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
  UnitWorker(const extractor::Project& project, const extractor::Part& part, const Sweep& sweep,
             const runner::Channel& upward)
      : index_(part.unit), unit_(project.open(part)), sweep_(sweep), upward_(upward),
        chosen_(sweep.choose(index_, unit_.functions())), answered_(chosen_.size()) {}

  void run(const runner::ProcessPool& pool, unsigned jobs) {
    upward_.send(to_bytes(
        Envelope{Envelope::Kind::listing, chosen_.size(), to_bytes(unit_.functions()), true}));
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
                   [&](std::size_t position, std::string answer, bool is_repeatable) {
                     channel.send(sealed(batch.begin + position, std::move(answer), is_repeatable));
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
          upward_.send(sealed(
              function, sweep_.answer_for_lost(index_, chosen_[function], exit.failure()), false));
        }
      }
    };
    pool.run(jobs);
    return again;
  }

  static std::string sealed(std::size_t function, std::string answer, bool is_repeatable) {
    return to_bytes(Envelope{Envelope::Kind::result, function, std::move(answer), is_repeatable});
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

  const std::vector<extractor::Part> parts = parts_of(project, sweep);
  std::vector<std::vector<Function>> listed(parts.size());
  std::vector<Hash> keys(parts.size());
  const auto take = [&](std::size_t part, const std::string& message, bool is_recalled) {
    const std::size_t unit = parts[part].unit;
    const auto envelope = from_bytes<Envelope>(message);
    if (keys[part] != 0 && envelope.is_repeatable && !is_recalled) {
      sweep.cache->store(key_of(keys[part], envelope.kind, envelope.number), message);
    }
    if (envelope.kind == Envelope::Kind::listing) {
      listed[part] = from_bytes<std::vector<Function>>(envelope.payload);
      expected += envelope.number;
      ++units_listed;
    } else {
      sweep.receive(unit, envelope.payload, is_recalled);
      ++received;
    }
    progress(received, units_listed == parts.size() ? expected : 0, project.file_of(unit));
  };
  std::vector<std::size_t> to_open;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    const Hash identity = sweep.cache ? project.identity_of(parts[part]) : 0;
    keys[part] = identity == 0 ? 0 : combine(sweep.key, identity);
    const std::vector<std::string> messages =
        identity == 0 ? std::vector<std::string>() : recalled_messages(*sweep.cache, keys[part]);
    for (const std::string& message : messages) {
      take(part, message, true);
    }
    if (messages.empty()) {
      to_open.push_back(part);
    }
  }
  // What reading the inputs has freed would otherwise weigh on every fork.
  malloc_trim(0);

  runner::Jobs units{.count = to_open.size()};
  units.work = [&](std::size_t job, const runner::Channel& channel) {
    // The process ends right after this, sooner than a large module is freed.
    auto worker = std::make_unique<UnitWorker>(project, parts[to_open[job]], sweep, channel);
    worker->run(pool, session.request.jobs);
    std::ignore = worker.release();
  };
  units.on_message = [&](std::size_t job, const std::string& message) {
    take(to_open[job], message, false);
  };
  units.on_exit = [&](std::size_t job, const runner::JobExit& exit) {
    if (exit.ending != runner::JobEnding::finished) {
      swept.errors.push_back(error_in(project.file_of(parts[to_open[job]].unit), exit));
    }
  };
  pool.run(units);
  for (std::size_t job = 0; job < parts.size(); ++job) {
    std::ranges::move(listed[job], std::back_inserter(swept.listed[parts[job].unit]));
  }
  return swept;
}

} // namespace metarel::driver
