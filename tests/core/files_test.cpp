#include "core/error.h"
#include "core/files.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/resource.h>

#include <csignal>
#include <cstdlib>
#include <iterator>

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

TEST(Files, AMissingFileIsNamedWithTheCause) {
  EXPECT_THAT([] { return read_file("no/such.c"); },
              ::testing::ThrowsMessage<UserError>(
                  ::testing::HasSubstr("no/such.c: No such file or directory")));
}

} // namespace
} // namespace metarel
