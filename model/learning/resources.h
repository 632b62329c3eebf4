#pragma once

#include "model/features/recipe.h"
#include "model/learning/options.h"

#include <cstddef>
#include <functional>
#include <mutex>
#include <string>

namespace metarel::model {

/// In bytes: the least of the machine's memory, the container's limit and the process's.
[[nodiscard]] std::size_t usable_memory();

/// Runs the work with as many threads as the options allow.
void with_threads(const LearningOptions& options, const std::function<void()>& work);

/// Calls `step` with each number below `count`, on the threads of `with_threads`.
void for_each_index(std::size_t count, const std::function<void(std::size_t)>& step);

/// Throws `UserError`, naming the most rows that fit, if the kernel matrices would not.
void check_memory(std::size_t rows, const Recipe& recipe, const LearningOptions& options);

/// Counts the steps of one stage for `Progress`, from any thread.
class Stage {
public:
  Stage(Progress progress, std::string name, std::size_t total);
  void advance();

private:
  Progress progress_;
  std::string name_;
  std::size_t total_;
  std::size_t done_ = 0;
  std::mutex mutex_;
};

} // namespace metarel::model
