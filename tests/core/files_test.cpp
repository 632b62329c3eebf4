#include "core/descriptor.h"
#include "core/error.h"
#include "core/files.h"
#include "tests/support/scratch_folder.h"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>

#include <cerrno>
#include <csignal>
#include <cstddef>
#include <cstdlib>
#include <iterator>
#include <vector>

namespace metarel {
namespace {

namespace fs = std::filesystem;

TEST(Files, ReplacingKeepsALinkAndItsPermissions) {
  testing::ScratchFolder folder;
  const fs::path real = folder.write("real.json", "old");
  fs::permissions(real, fs::perms::owner_all);
  fs::create_symlink(real, folder.path() / "link.json");

  write_file(folder.path() / "link.json", "new");

  EXPECT_EQ(read_file(real), "new");
  EXPECT_TRUE(fs::is_symlink(folder.path() / "link.json"));
  EXPECT_EQ(fs::status(real).permissions(), fs::perms::owner_all);
}

[[noreturn]] void write_beyond_a_size_limit(const fs::path& path) {
  const rlimit limit{8, 8};
  setrlimit(RLIMIT_FSIZE, &limit);
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    write_file(path, "far more than eight bytes");
  } catch (const UserError&) {
    std::_Exit(2);
  }
  std::_Exit(0);
}

TEST(Files, AWriteThatFailsHalfwayLeavesTheEarlierFileAlone) {
  testing::ScratchFolder folder;
  const fs::path report = folder.write("report.json", "earlier");

  EXPECT_EXIT(write_beyond_a_size_limit(report), ::testing::ExitedWithCode(2), "");

  EXPECT_EQ(read_file(report), "earlier");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), fs::directory_iterator()), 1);
}

TEST(Files, ALinkToAFileThatIsNotThereYetIsFollowed) {
  const testing::ScratchFolder folder;
  fs::create_symlink("reports/latest.json", folder.path() / "link.json");

  write_file(folder.path() / "link.json", "new");

  EXPECT_EQ(read_file(folder.path() / "reports/latest.json"), "new");
  EXPECT_TRUE(fs::is_symlink(folder.path() / "link.json"));
}

TEST(Files, ALogThatIsNamedByItsDescriptorIsAddedTo) {
  testing::ScratchFolder folder;
  const fs::path log = folder.write("log", "earlier ");
  const Descriptor opened(open(log.c_str(), O_WRONLY | O_APPEND));

  write_file("/dev/fd/" + std::to_string(opened.get()), "new");

  EXPECT_EQ(read_file(log), "earlier new");
}

/// From now on, the process's system calls meet the rules, which see the call's number.
void filter_calls(std::vector<sock_filter> rules) {
  rules.insert(rules.begin(), BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)));
  rules.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW));
  const sock_fprog program{static_cast<unsigned short>(rules.size()), rules.data()};
  const rlimit no_core{0, 0};
  if (setrlimit(RLIMIT_CORE, &no_core) != 0 || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
      prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) != 0) {
    std::_Exit(9);
  }
}

/// The parameter says whether the file system has O_TMPFILE.
class Drafts : public ::testing::TestWithParam<bool> {
protected:
  template <typename Work> [[noreturn]] void on_the_file_system(const Work& work) const {
    if (!GetParam()) {
      filter_calls({BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_openat, 0, 3),
                    BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args[2])),
                    BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, O_TMPFILE & ~O_DIRECTORY, 0, 1),
                    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EOPNOTSUPP)});
    }
    work();
    std::_Exit(0);
  }

  [[nodiscard]] std::ptrdiff_t file_count() const {
    return std::distance(fs::directory_iterator(folder.path()), fs::directory_iterator());
  }

  testing::ScratchFolder folder;
  fs::path report = folder.write("report.json", "earlier");
};

TEST_P(Drafts, OfWritersWithOneProcessIdDoNotMix) {
  fs::permissions(report, fs::perms::owner_all);
  const auto write_both = [&] {
    write_file(report, [&](const TextSink& sink) {
      sink("first ");
      write_file(folder.path() / "other.json", "other");
      sink("last");
    });
  };
  EXPECT_EXIT(on_the_file_system(write_both), ::testing::ExitedWithCode(0), "");

  EXPECT_EQ(read_file(report), "first last");
  EXPECT_EQ(fs::status(report).permissions(), fs::perms::owner_all);
  EXPECT_EQ(read_file(folder.path() / "other.json"), "other");
  EXPECT_EQ(file_count(), 2);
}

TEST_P(Drafts, VanishWithAWriterThatIsKilledHalfway) {
  const auto write_half = [&] {
    write_file(report, [](const TextSink& sink) {
      sink("half");
      std::raise(SIGKILL);
    });
  };
  EXPECT_EXIT(on_the_file_system(write_half), ::testing::KilledBySignal(SIGKILL), "");

  EXPECT_EQ(read_file(report), "earlier");
  EXPECT_EQ(file_count(), 1);
}

TEST_P(Drafts, VanishWithAWriterThatIsKilledAtTheLastStep) {
  const auto write_until_renaming = [&] {
    filter_calls({BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_rename, 0, 1),
                  BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS)});
    write_file(report, "new");
  };
  // This waits for the writer's children too, as they hold its pipe.
  EXPECT_EXIT(on_the_file_system(write_until_renaming), ::testing::KilledBySignal(SIGSYS), "");

  EXPECT_EQ(read_file(report), "earlier");
  EXPECT_EQ(file_count(), 1);
}

INSTANTIATE_TEST_SUITE_P(Files, Drafts, ::testing::Bool());

TEST(Files, AMissingFileIsNamedWithTheCause) {
  EXPECT_THAT([] { return read_file("no/such.c"); },
              ::testing::ThrowsMessage<UserError>(
                  ::testing::HasSubstr("no/such.c: No such file or directory")));
}

} // namespace
} // namespace metarel
