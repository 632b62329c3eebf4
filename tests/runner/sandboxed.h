#pragma once

#include "core/callable.h"
#include "extractor/project/project.h"
#include "runner/sandbox.h"
#include "tests/support/scratch_folder.h"

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace metarel::testing {

using Numbers = std::vector<Number>;

/// A scalar, an array or a matrix, written briefly.
struct Given {
  Given(Number number) : value(Value::scalar(number)) {}
  Given(std::initializer_list<Number> numbers) : value{numbers, 1} {}
  Given(Numbers numbers, std::size_t columns) : value{std::move(numbers), columns} {}
  Value value;
};

/// A function that is open in a sandbox. Variables go by name, and those left out are 0.
struct Subject {
  const Function* function;
  Callable* callable;
  Outcome outcome;

  const Outcome& call(const std::map<std::string, Given>& arguments,
                      const CallOptions& options = {});
  /// Gives `x` to the first variable.
  const Outcome& call(Number x, const CallOptions& options = {});
  /// Calls it and gives what it returns, or NaN and a test failure if it does not.
  Number operator()(const std::map<std::string, Given>& arguments);
  Number operator()(Number x);
  /// What the last call wrote.
  [[nodiscard]] Numbers output(const std::string& variable = "return") const;
};

/// Source text, compiled by clang and analysed as the product does it.
class Compiled {
public:
  struct Options {
    runner::ProgramOptions program;
    std::vector<std::string> flags;
    /// The input is its bitcode, so that its calls are made from debug info.
    bool as_ir;
  };

  Compiled(const std::string& file, const std::string& source, const Options& options = {});

  [[nodiscard]] const std::vector<Function>& functions() const { return functions_; }
  /// Its signature may be changed before it runs.
  [[nodiscard]] Function& function(const std::string& name);

  /// Runs `body` in a sandboxed process. Expectations that fail there fail the test.
  void in_sandbox(const std::function<void(runner::Sandbox&)>& body);
  void with(const std::string& name, const std::function<void(Subject&)>& body);

  ScratchFolder folder;

private:
  std::optional<extractor::Unit> unit_;
  std::vector<Function> functions_;
  std::optional<runner::Program> program_;
};

} // namespace metarel::testing
