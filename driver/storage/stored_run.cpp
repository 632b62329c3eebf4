#include "driver/storage/stored_run.h"

#include "core/error.h"
#include "driver/storage/serialise.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <memory>
#include <system_error>

namespace metarel::driver {
namespace {

/// In memory, where the folder for temporary files cannot hold one.
Descriptor open_nameless_file() {
  std::error_code ignored;
  const std::filesystem::path folder = std::filesystem::temp_directory_path(ignored);
  Descriptor file(open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, S_IRUSR | S_IWUSR));
  return file.is_open() ? std::move(file) : Descriptor(memfd_create("metarel", MFD_CLOEXEC));
}

[[noreturn]] void fail_to_keep_results() {
  throw UserError(fmt::format("cannot keep the results in a temporary file: {}. Set TMPDIR to a "
                              "folder that has room.",
                              std::generic_category().message(errno)));
}

} // namespace

StoredRun::StoredRun(RunResult run) : run_(std::move(run)), file_(open_nameless_file()) {
  add_part({.functions = std::exchange(run_.functions, {})});
}

void StoredRun::add(const Function& function, std::string_view result) {
  if (!file_.write_all(result)) {
    fail_to_keep_results();
  }
  entries_.push_back(
      {{function.location.file, function.location.line, function.symbol, function.content},
       file_size_,
       result.size()});
  file_size_ += result.size();
}

void StoredRun::add_errors(const std::vector<InputError>& errors) {
  run_.errors.insert(run_.errors.end(), errors.begin(), errors.end());
}

void StoredRun::add_part(const RunResult& part) {
  add_errors(part.errors);
  for (const FunctionResult& result : part.functions) {
    add(result.function, to_bytes(result));
  }
}

report::RunView StoredRun::view() {
  put_in_order();
  const auto latest =
      std::make_shared<std::pair<std::size_t, FunctionResult>>(size(), FunctionResult());
  const auto load_one = [this, latest](std::size_t index) -> const FunctionResult& {
    if (latest->first != index) {
      *latest = {index, read(entries_.at(index))};
    }
    return latest->second;
  };
  return {run_, {size(), load_one}};
}

RunResult StoredRun::load(bool (*wanted)(const RelationResult&)) {
  put_in_order();
  RunResult run = run_;
  for (const Entry& entry : entries_) {
    std::vector<RelationResult>& relations = run.functions.emplace_back(read(entry)).relations;
    std::erase_if(relations, std::not_fn(wanted));
    relations.shrink_to_fit();
  }
  return run;
}

void StoredRun::put_in_order() {
  std::ranges::stable_sort(entries_, {}, &Entry::order);
  std::vector<InputError>& errors = run_.errors;
  std::ranges::sort(errors, {},
                    [](const InputError& error) { return std::tie(error.file, error.message); });
  errors.erase(std::ranges::unique(errors).begin(), errors.end());
}

FunctionResult StoredRun::read(const Entry& entry) const {
  std::string bytes(entry.size, '\0');
  if (pread(file_.get(), bytes.data(), bytes.size(), static_cast<off_t>(entry.offset)) !=
      std::ssize(bytes)) {
    fail_to_keep_results();
  }
  auto result = from_bytes<FunctionResult>(bytes);
  for (const config::Baseline& baseline : baselines_) {
    baseline.mark(result);
  }
  return result;
}

} // namespace metarel::driver
