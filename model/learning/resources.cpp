#include "model/learning/resources.h"

#include "core/error.h"
#include "model/learning/svm.h"

#include <fmt/format.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

namespace metarel::model {

std::size_t usable_memory() {
  auto bytes = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  for (const char* path :
       {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    if (std::size_t limit = 0; std::ifstream(path) >> limit) {
      bytes = std::min(bytes, limit);
    }
  }
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0) {
    bytes = std::min<std::size_t>(bytes, limit.rlim_cur);
  }
  return bytes;
}

void with_threads(const LearningOptions& options, const std::function<void()>& work) {
  const auto cores = static_cast<unsigned>(tbb::info::default_concurrency());
  tbb::task_arena(static_cast<int>(options.threads == 0 ? cores : std::min(options.threads, cores)))
      .execute(work);
}

void for_each_index(std::size_t count, const std::function<void(std::size_t)>& step) {
  tbb::parallel_for(std::size_t{0}, count, step);
}

void check_memory(std::size_t rows, const Recipe& recipe, const LearningOptions& options) {
  const auto needed = [&](std::size_t size) {
    return KernelTable::bytes_for(size) +
           (recipe.ingredients.size() * kernels::GramMatrix::bytes_for(size));
  };
  // A fifth is left for the graphs, their features and libsvm's caches.
  const std::size_t limit =
      options.memory_limit > 0 ? options.memory_limit : usable_memory() / 5 * 4;
  if (needed(rows) <= limit) {
    return;
  }
  std::size_t fitting = rows;
  while (fitting > 0 && needed(fitting) > limit) {
    --fitting;
  }
  throw UserError(fmt::format(
      "the corpus has {} rows, whose kernel matrices need {} MB, and {} MB can be used. At most {} "
      "rows fit: leave some functions out, or use a machine with more memory.",
      rows, needed(rows) / 1'000'000, limit / 1'000'000, fitting));
}

Stage::Stage(Progress progress, std::string name, std::size_t total)
    : progress_(std::move(progress)), name_(std::move(name)), total_(total) {
  if (progress_) {
    progress_(name_, 0, total_);
  }
}

void Stage::advance() {
  const std::scoped_lock lock(mutex_);
  if (progress_) {
    progress_(name_, ++done_, total_);
  }
}

} // namespace metarel::model
