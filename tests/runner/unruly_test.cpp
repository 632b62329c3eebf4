#include "core/files.h"
#include "tests/runner/sandboxed.h"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/socket.h>
#include <sys/stat.h>

namespace metarel::testing {
namespace {

using ::testing::HasSubstr;

struct Misdeed {
  std::string statement;
  Ending ending;
  std::string detail;
};

/// Each misdeed is in a function that commits it for positive input alone. The function must come
/// back, and must work before and afterwards.
void expect_contained(const std::string& file, std::string source,
                      const std::vector<Misdeed>& misdeeds) {
  for (std::size_t at = 0; at < misdeeds.size(); ++at) {
    source += fmt::format("\ndouble f{}(double x) {{ if (x > 0) {{ {} }} return 2 * x; }}", at,
                          misdeeds[at].statement);
  }
  Compiled code(file, source);
  for (std::size_t at = 0; at < misdeeds.size(); ++at) {
    SCOPED_TRACE(misdeeds[at].statement);
    code.with(fmt::format("f{}", at), [&](Subject& f) {
      for (int round = 0; round < 2; ++round) {
        EXPECT_EQ(f(-1), -2);
        EXPECT_EQ(f.call(1).ending, misdeeds[at].ending) << f.outcome.detail;
        EXPECT_THAT(f.outcome.detail, HasSubstr(misdeeds[at].detail));
      }
      EXPECT_EQ(f(-3), -6);
    });
  }
}

constexpr const char* c_headers = R"(
#include <arpa/inet.h>
#include <assert.h>
#include <fcntl.h>
#include <fenv.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <err.h>
#include <sys/stat.h>
#include <unistd.h>
)";

TEST(Unruly, HangsComeBack) {
  expect_contained("hangs.c", c_headers,
                   {{"for (;;) {}", Ending::timed_out, "steps"},
                    {"again: goto again;", Ending::timed_out, "steps"},
                    {"memset(malloc(1 << 28), 1, 1 << 28);", Ending::timed_out, "steps"},
                    {"sleep(1000);", Ending::timed_out, "sleeps"},
                    {"for (;;) usleep(1);", Ending::timed_out, ""},
                    {"usleep(100);", Ending::returned, ""},
                    {"pause();", Ending::timed_out, "waits"},
                    {"while (getchar() != 'y') {}", Ending::timed_out, ""},
                    {"__asm__ volatile(\"1: jmp 1b\");", Ending::timed_out, "in time"},
                    {"pthread_mutex_t m = PTHREAD_MUTEX_INITIALIZER; pthread_mutex_lock(&m);"
                     "pthread_mutex_lock(&m);",
                     Ending::timed_out, "waits"}});
}

TEST(Unruly, CrashesComeBack) {
  expect_contained(
      "crashes.c",
      std::string(c_headers) + "static int deep(int n) { char pad[512]; return deep(n) + pad[0]; }",
      {{"*(volatile int*)0 = 1;", Ending::crashed, "null pointer"},
       {"double* p; x = *p;", Ending::crashed, "pointer"},
       {"((void (*)(void))0)();", Ending::crashed, "null pointer"},
       {"x = 1 / ((int)x - 1);", Ending::crashed, "divides an integer by zero"},
       {"deep(1);", Ending::crashed, "overflows the stack"},
       {"char huge[(int)x << 30]; huge[0] = 1; x = huge[0];", Ending::crashed, "stack"},
       {"long a[2], *p = a + 4; for (int i = 0; i < 4000; i++) p[i] = 7;", Ending::crashed, ""},
       {"char* p = malloc(8); free(p); free(p);", Ending::crashed, "twice"},
       {"raise(SIGKILL);", Ending::crashed, "signal"},
       {"abort();", Ending::aborted, "aborts"},
       {"assert(x < 0);", Ending::aborted, "x < 0"},
       {"__builtin_trap();", Ending::aborted, "trap"},
       {"exit(3);", Ending::exited, "exit"},
       {"_exit(0);", Ending::exited, "exit"},
       {"errx(1, \"bad\");", Ending::exited, "exit"},
       {"signal(SIGSEGV, SIG_DFL); *(volatile int*)0 = 1;", Ending::crashed, "null pointer"}});
}

TEST(Unruly, NoStrayWriteToTheStackOutlivesItsCall) {
  Compiled code("smash.c", R"(
double f(double x) { char a[8], *p = a; if (x >= 0) p[(int)x] += 64; return x; })");
  code.with("f", [](Subject& f) {
    for (int offset = 0; offset < 1024; ++offset) {
      f.call(offset, {.step_budget = 100});
      ASSERT_EQ(f(-1), -1) << offset;
    }
  });
}

TEST(Unruly, ExceptionsComeBack) {
  expect_contained(
      "throws.cpp",
      "#include <stdexcept>\n#include <vector>\nstatic void quiet() noexcept { throw 1; }",
      {{"throw std::domain_error(\"too big\");", Ending::threw, "std::domain_error: too big"},
       {"throw 42;", Ending::threw, "int"},
       {"std::vector<int>().at(1);", Ending::threw, "std::out_of_range"},
       {"std::vector<double> all(1UL << 40);", Ending::threw, "std::bad_alloc"},
       {"try { throw std::runtime_error(\"no\"); } catch (const std::exception&) {}",
        Ending::returned, ""},
       {"quiet();", Ending::aborted, "terminate"}});
}

TEST(Unruly, FilesProcessesAndTheNetworkAreDenied) {
  ScratchFolder folder;
  const std::string kept = folder.write("kept", "as it was");
  const std::string fresh = folder.path() / "fresh";
  const std::string fifo = folder.path() / "fifo";
  ASSERT_EQ(mkfifo(fifo.c_str(), 0600), 0);
  const Descriptor server(socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0));
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  ASSERT_EQ(bind(server.get(), reinterpret_cast<sockaddr*>(&address), size), 0);
  ASSERT_EQ(listen(server.get(), 1), 0);
  ASSERT_EQ(getsockname(server.get(), reinterpret_cast<sockaddr*>(&address), &size), 0);

  expect_contained(
      "effects.c",
      fmt::format("{}#define KEPT \"{}\"\n#define FRESH \"{}\"\n#define FIFO \"{}\"\n"
                  "#define PORT {}\n",
                  c_headers, kept, fresh, fifo, address.sin_port),
      {{"fclose(fopen(KEPT, \"w\"));", Ending::denied, "file"},
       {"open(KEPT, O_RDONLY | O_TRUNC);", Ending::denied, "file"},
       {"fopen(FRESH, \"a\");", Ending::denied, "file"},
       {"remove(KEPT);", Ending::denied, "file"},
       {"rename(KEPT, FRESH);", Ending::denied, "file"},
       {"mkdir(FRESH, 0700);", Ending::denied, "file"},
       {"FILE* f = fopen(KEPT, \"r\"); assert(fgetc(f) == 'a'); fclose(f);", Ending::returned, ""},
       {"fopen(FIFO, \"r\");", Ending::timed_out, "waits"},
       {"chdir(\".\");", Ending::denied, "chdir"},
       {"fork();", Ending::denied, "process"},
       {"system(\"touch \" FRESH);", Ending::denied, "process"},
       {"execlp(\"touch\", \"touch\", FRESH, NULL);", Ending::denied, "process"},
       {"struct sockaddr_in a = {AF_INET, PORT, {htonl(INADDR_LOOPBACK)}};"
        "connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr*)&a, sizeof a);",
        Ending::denied, "network"}});

  EXPECT_EQ(read_file(kept), "as it was");
  EXPECT_FALSE(std::filesystem::exists(fresh));
  EXPECT_EQ(accept(server.get(), nullptr, nullptr), -1);
}

TEST(Unruly, WaitsWithALimitTimeOutOnTheSteppedClock) {
  const std::string source = std::string("#define _GNU_SOURCE") + c_headers + R"(
#include <errno.h>
#include <poll.h>
#include <semaphore.h>
#include <sys/epoll.h>
#include <sys/wait.h>
#include <time.h>
static long now(void) {
  struct timespec t;
  clock_gettime(CLOCK_REALTIME, &t);
  return t.tv_sec * 1000000000 + t.tv_nsec;
}
static struct timespec at(long time) { return (struct timespec){time / 1000000000, time % 1000000000}; }
#define LASTS(call) long end = now() + 20000; struct timespec deadline = at(end), span = at(20000); \
  assert(call); assert(now() >= end && now() < end + 5000);
#define SLEEP_UNTIL(time) struct timespec t = at(time); clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &t, 0);
)";
  expect_contained(
      "waits.c", source,
      {{"SLEEP_UNTIL(now() - 1000000000)"},
       {"SLEEP_UNTIL(now() + 1000000000000)", Ending::timed_out, "sleeps"},
       {"LASTS(clock_nanosleep(CLOCK_REALTIME, TIMER_ABSTIME, &deadline, 0) == 0)"},
       {"LASTS(select(0, 0, 0, 0, &(struct timeval){.tv_usec = 20}) == 0)"},
       {"LASTS(ppoll(0, 0, &span, 0) == 0)"},
       {"sem_t s; sem_init(&s, 0, 0); LASTS(sem_timedwait(&s, &deadline) && errno == ETIMEDOUT)"},
       {"pthread_mutex_t m = PTHREAD_MUTEX_INITIALIZER; pthread_cond_t c = "
        "PTHREAD_COND_INITIALIZER;"
        "pthread_mutex_lock(&m); LASTS(pthread_cond_timedwait(&c, &m, &deadline) == ETIMEDOUT)"},
       {"sigset_t s; sigemptyset(&s); LASTS(sigtimedwait(&s, 0, &span) && errno == EAGAIN)"},
       {"struct epoll_event e; int p = epoll_create1(0); assert(epoll_wait(p, &e, 1, 0) == 0);"},
       {"struct pollfd input = {0, POLLIN}; assert(poll(&input, 1, -1) == 1);"},
       {"assert(wait(0) == -1 && errno == ECHILD);"},
       {"struct timespec t = {0, -1}; assert(nanosleep(&t, 0) && errno == EINVAL);"},
       {"poll(0, 0, -1);", Ending::timed_out, "waits"},
       {"sem_t s; sem_init(&s, 0, 0); sem_wait(&s);", Ending::timed_out, "waits"}});
}

TEST(Unruly, AllWaysOfReadingWork) {
  ScratchFolder folder;
  const std::string table = folder.write("table", "ab\n" + std::string(300, 'c'));
  const std::string source =
      fmt::format("#define _GNU_SOURCE{}#define TABLE \"{}\"", c_headers, table) + R"(
#include <linux/openat2.h>
#include <pwd.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/xattr.h>
#define OPENED int f = open(TABLE, O_RDONLY); char c = 0; struct iovec v = {&c, 1};
#define OPENAT2(how) syscall(SYS_openat2, AT_FDCWD, TABLE, &(struct open_how){how}, 24)
)";
  expect_contained(
      "reads.c", source,
      {{"OPENED assert(posix_fadvise(f, 0, 0, POSIX_FADV_SEQUENTIAL) == 0); readahead(f, 0, 9);"},
       {"OPENED assert(preadv(f, &v, 1, 1) == 1 && c == 'b' && preadv2(f, &v, 1, 0, 0) == 1);"},
       {"OPENED struct flock l = {F_RDLCK}; assert(!flock(f, LOCK_SH) && !fcntl(f, F_SETLKW, "
        "&l));"},
       {"OPENED assert(!fcntl(f, F_SETFL, O_NONBLOCK) && (fcntl(f, F_GETFL) & O_NONBLOCK));"},
       {"char c; assert(read(OPENAT2(O_RDONLY), &c, 1) == 1 && c == 'a');"},
       {"OPENAT2(O_WRONLY);", Ending::denied, "file"},
       {"struct stat s; assert(!stat(TABLE, &s) && s.st_size == 303); listxattr(TABLE, 0, 0);"},
       {"assert(!fopen(TABLE \".absent\", \"r\") && !access(TABLE, R_OK));"},
       {"FILE* f = fopen(TABLE, \"r\"); size_t n = 2; char* s = malloc(n);"
        "assert(getline(&s, &n, f) == 3 && !strcmp(s, \"ab\\n\") && getline(&s, &n, f) == 300);"
        "assert(getline(&s, &n, f) == -1); free(s); fclose(f);"},
       {"assert(!strcmp(getpwuid(0)->pw_name, \"root\") && getgroups(0, 0) >= 0);"},
       {"char name[16]; assert(!prctl(PR_GET_NAME, name) && !kill(getpid(), 0));"
        "getpriority(PRIO_PROCESS, 0);"},
       {"prctl(PR_SET_PDEATHSIG, 0);", Ending::denied, "prctl"},
       {"assert(fclose(fopen(\"/dev/null\", \"w\")) == 0);"}});
}

TEST(Unruly, PrintingAndReadingLeadNowhere) {
  ::testing::internal::CaptureStdout();
  ::testing::internal::CaptureStderr();
  expect_contained("talks.c", c_headers,
                   {{"puts(\"noise\"); fflush(stdout); fputs(\"noise\", stderr);"},
                    {"assert(scanf(\"%lf\", &x) == EOF);"},
                    {"for (int fd = 0; fd < 99; fd++) { write(fd, \"noise\", 5); close(fd); }"}});
  expect_contained("talks.cpp", "#include <iostream>", {{"std::cout << \"noise\" << std::endl;"}});
  EXPECT_EQ(::testing::internal::GetCapturedStdout(), "");
  EXPECT_EQ(::testing::internal::GetCapturedStderr(), "");
}

TEST(Unruly, LeaksDoNotAddUpAndTheHeapIsCapped) {
  Compiled code("leaks.c", std::string(c_headers) + R"(
static char* last;
double leak(double x) { return malloc(1 << 24) ? x : -1; }
double leak_and_keep(double x) { last = malloc(1 << 24); return last ? x : -1; }
double hoard(double x) { while (malloc(1 << 20)) x++; return x; })");
  for (const char* const name : {"leak", "leak_and_keep"}) {
    code.with(name, [](Subject& f) {
      for (int call = 0; call < 1000; ++call) {
        ASSERT_EQ(f(1), 1);
      }
    });
  }
  code.with("hoard", [](Subject& f) {
    const Number megabytes = f(0);
    EXPECT_LE(megabytes, 512);
    EXPECT_EQ(f(0), megabytes);
  });
}

TEST(Unruly, AFunctionThatKeepsBlockingIsGivenUp) {
  Compiled code("stuck.c", "double f(double x) { __asm__ volatile(\"1: jmp 1b\"); return x; }");
  code.with("f", [](Subject& f) {
    for (int call = 0; call < 10'000; ++call) {
      ASSERT_EQ(f.call(1).ending, Ending::timed_out);
    }
  });
}

TEST(Unruly, TheClockJumpsBetweenCallsAndFollowsTheStepsWithinOne) {
  Compiled code("clocks.c", std::string(c_headers) + R"(#include <time.h>
double seeded(double x) { srand(time(NULL)); return x + rand(); }
double waits(double x) { clock_t start = clock(); while (clock() < start + 50) {} return x; })");
  code.with("seeded", [](Subject& f) { EXPECT_NE(f(0), f(0)); });
  code.with("waits",
            [](Subject& f) { EXPECT_NEAR(static_cast<double>(f.call(1).steps), 5000, 110); });
}

TEST(Unruly, ChangedRoundingDoesNotOutliveTheCall) {
  Compiled code("modes.c", std::string(c_headers) + R"(
double third(double x) { double y = x / 3; fesetround(FE_UPWARD); return y; })");
  code.with("third", [](Subject& f) {
    EXPECT_EQ(f(1), 1.0 / 3);
    EXPECT_EQ(f(1), 1.0 / 3);
  });
}

TEST(Unruly, UninitialisedMemoryHoldsTheSameOrdinaryNumber) {
  Compiled code("unset.c", std::string(c_headers) + R"(
double scalar(double x) { double sum; return sum + x; }
double array(double x) { double a[9]; return a[8] + x; }
double sized(double x) { double a[(int)x + 3]; return a[1] + x; }
double heap(double x) { double* a = malloc(80); return a[9] + x; })");
  for (const char* const name : {"scalar", "array", "sized", "heap"}) {
    code.with(name, [](Subject& f) { EXPECT_NEAR(f(0), 32.5, 0.01); });
  }
}

} // namespace
} // namespace metarel::testing
