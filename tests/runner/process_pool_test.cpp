#include "runner/process_pool.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <poll.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <map>
#include <stdexcept>

namespace metarel::runner {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using namespace std::chrono_literals;

struct Report {
  std::vector<std::string> messages;
  JobExit exit;
};

std::map<std::size_t, Report> run_jobs(unsigned width, Jobs jobs) {
  std::map<std::size_t, Report> reports;
  jobs.on_message = [&](std::size_t job, std::string message) {
    reports[job].messages.push_back(std::move(message));
  };
  jobs.on_exit = [&](std::size_t job, const JobExit& exit) { reports[job].exit = exit; };
  ProcessPool(width).run(jobs);
  return reports;
}

/// Counts the jobs at work, across processes.
struct Census {
  std::atomic<int> working;
  std::atomic<int> most;

  static Census& make() {
    return *new (mmap(nullptr, sizeof(Census), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS,
                      -1, 0)) Census{};
  }

  /// Stays until `company` jobs have been at work together.
  void work(int company) {
    const int now = ++working;
    for (int seen = most; seen < now && !most.compare_exchange_weak(seen, now);) {
    }
    do {
      usleep(2000);
    } while (most < company);
    --working;
  }
};

TEST(ProcessPool, DeliversEachJobsMessagesWholeAndInOrder) {
  const std::string large(3'000'000, 'x');
  const auto reports = run_jobs(3, {.count = 7, .work = [&](std::size_t job, const Channel& to) {
                                      to.send(std::to_string(job));
                                      to.send("");
                                      to.send(large);
                                    }});
  ASSERT_EQ(reports.size(), 7U);
  for (const auto& [job, report] : reports) {
    EXPECT_TRUE(report.messages == (std::vector<std::string>{std::to_string(job), "", large}));
    EXPECT_EQ(report.exit.ending, JobEnding::finished);
  }
}

TEST(ProcessPool, KeepsTheProgressOfAJobThatFails) {
  auto reports = run_jobs(2, {.count = 4, .work = [](std::size_t job, const Channel& to) {
                                to.send("so far");
                                if (job == 0) {
                                  raise(SIGKILL);
                                } else if (job == 1) {
                                  throw std::runtime_error("no good");
                                } else if (job == 2) {
                                  _exit(0);
                                }
                              }});
  for (const auto& [job, report] : reports) {
    EXPECT_THAT(report.messages, ElementsAre("so far"));
  }
  EXPECT_EQ(reports[0].exit.ending, JobEnding::died);
  EXPECT_THAT(reports[0].exit.detail, HasSubstr("Killed"));
  EXPECT_EQ(reports[1].exit.ending, JobEnding::threw);
  EXPECT_EQ(reports[1].exit.detail, "no good");
  EXPECT_EQ(reports[2].exit.ending, JobEnding::died);
  EXPECT_EQ(reports[3].exit.ending, JobEnding::finished);
}

TEST(ProcessPool, EndsAJobAtEitherLimit) {
  const auto spin = [](std::size_t, const Channel&) {
    while (getpid() != 0) {
    }
  };
  EXPECT_EQ(run_jobs(1, {1, {.processor_time = 1s}, spin})[0].exit.ending, JobEnding::timed_out);
  const auto block = [](std::size_t, const Channel&) { pause(); };
  EXPECT_EQ(run_jobs(1, {1, {.wall_time = 1s}, block})[0].exit.ending, JobEnding::timed_out);
}

TEST(ProcessPool, NestedJobsUseTheWholeWidthAndNoMore) {
  for (const std::size_t outer_jobs : {1U, 5U}) {
    Census& census = Census::make();
    const ProcessPool pool(3);
    const Jobs inner{6, {.wall_time = 60s}, [&](std::size_t, const Channel&) { census.work(3); }};
    pool.run({.count = outer_jobs, .work = [&](std::size_t, const Channel&) { pool.run(inner); }});
    EXPECT_EQ(census.most, 3);
  }
}

TEST(ProcessPool, JobsDieWithTheProcessThatStartedThem) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  const Descriptor reader(ends[0]);
  Descriptor writer(ends[1]);
  const ProcessPool pool(2);
  pool.run({.count = 1, .work = [&](std::size_t, const Channel&) {
              pool.run({.count = 1,
                        .work =
                            [](std::size_t, const Channel& to) {
                              to.send("started");
                              pause();
                            },
                        .on_message = [](std::size_t, const std::string&) { raise(SIGKILL); }});
            }});
  // The pipe closes only when the grandchild, which holds it too, has gone.
  writer.close();
  pollfd watched{reader.get(), POLLIN, 0};
  EXPECT_EQ(poll(&watched, 1, 60'000), 1);
}

TEST(ProcessPool, KillsItsJobsWhenACallbackThrows) {
  pid_t worker = 0;
  const Jobs jobs{.count = 1,
                  .work =
                      [](std::size_t, const Channel& to) {
                        to.send(std::to_string(getpid()));
                        pause();
                      },
                  .on_message =
                      [&](std::size_t, const std::string& message) {
                        worker = std::stoi(message);
                        throw std::runtime_error("stop");
                      }};
  EXPECT_THROW(ProcessPool(1).run(jobs), std::runtime_error);
  EXPECT_NE(access(("/proc/" + std::to_string(worker)).c_str(), F_OK), 0);
}

} // namespace
} // namespace metarel::runner
