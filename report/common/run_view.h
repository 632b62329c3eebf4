#pragma once

#include "core/results.h"
#include "report/common/faults.h"
#include "report/common/summary.h"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace metarel::report {

/// The results of a run's functions, which need not all be in memory at once. A reference to one
/// lasts only until another is asked for.
class FunctionList {
public:
  using Loader = std::function<const FunctionResult&(std::size_t)>;

  struct Iterator {
    const FunctionList* list = nullptr;
    std::size_t index = 0;

    const FunctionResult& operator*() const { return (*list)[index]; }
    void operator++() { ++index; }
    bool operator==(const Iterator&) const = default;
  };

  FunctionList(std::size_t size, Loader load) : size_(size), load_(std::move(load)) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const FunctionResult& operator[](std::size_t index) const { return load_(index); }
  [[nodiscard]] Iterator begin() const { return {this, 0}; }
  [[nodiscard]] Iterator end() const { return {this, size_}; }

private:
  std::size_t size_;
  Loader load_;
};

/// A run as the reports read it, one function at a time. Its fields are those of `RunResult`.
struct RunView {
  /// The run must outlive the view.
  RunView(const RunResult& run);
  /// With other functions in place of the run's own.
  RunView(const RunResult& run, FunctionList list);

  Command command;
  std::uint64_t seed;
  Shard shard;
  std::string fingerprint;
  std::optional<double> min_score;
  std::string since;
  std::vector<InputError> errors;
  FunctionList functions;
  Summary summary;
  std::vector<Fault> faults;
};

} // namespace metarel::report
