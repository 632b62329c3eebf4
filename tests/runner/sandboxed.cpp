#include "tests/runner/sandboxed.h"

#include "extractor/signature/infer.h"
#include "tests/support/shell.h"

#include <fmt/format.h>
#include <gtest/gtest-spi.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace metarel::testing {
namespace {

VariableId variable_named(const Signature& signature, const std::string& name) {
  if (const std::optional<VariableId> id = signature.find(name)) {
    return *id;
  }
  std::string names;
  for (const Variable& variable : signature.variables) {
    names += " " + variable.name;
  }
  throw std::runtime_error("no variable " + name + " among" + names);
}

} // namespace

const Outcome& Subject::call(const std::map<std::string, Given>& arguments,
                             const CallOptions& options) {
  Values values(function->signature.variables.size(), Value::scalar(0));
  for (const auto& [name, given] : arguments) {
    values[variable_named(function->signature, name)] = given.value;
  }
  callable->call(values, options, outcome);
  return outcome;
}

const Outcome& Subject::call(Number x, const CallOptions& options) {
  return call({{function->signature.variables.at(0).name, x}}, options);
}

Number Subject::operator()(const std::map<std::string, Given>& arguments) {
  EXPECT_TRUE(call(arguments).returned()) << function->name << " " << outcome.detail;
  return outcome.returned() ? output().at(0) : NAN;
}

Number Subject::operator()(Number x) {
  return (*this)({{function->signature.variables.at(0).name, x}});
}

Numbers Subject::output(const std::string& variable) const {
  EXPECT_TRUE(outcome.returned()) << function->name << " " << outcome.detail;
  return outcome.values.at(variable_named(function->signature, variable)).elements;
}

Compiled::Compiled(const std::string& file, const std::string& source, const Options& options) {
  std::filesystem::path input = folder.write(file, source);
  if (options.as_ir) {
    const ShellResult built =
        run_shell(fmt::format("clang-19 -g -fstandalone-debug -w -c -emit-llvm {} {} -o code.bc",
                              fmt::join(options.flags, " "), file),
                  folder.path());
    EXPECT_EQ(built.exit_code, 0);
    input.replace_filename("code.bc");
  }
  const extractor::Project project({.inputs = {input}, .compiler_arguments = options.flags});
  if (!project.errors().empty()) {
    throw std::runtime_error(project.errors().front().message);
  }
  unit_.emplace(project.open(0));
  functions_ = unit_->functions();
  for (Function& function : functions_) {
    extractor::infer_signature(unit_->module(), function, {});
  }
  program_.emplace(*unit_, functions_, options.program);
}

Function& Compiled::function(const std::string& name) {
  const auto found = std::ranges::find(functions_, name, &Function::name);
  if (found == functions_.end()) {
    throw std::runtime_error("no function " + name);
  }
  return *found;
}

void Compiled::in_sandbox(const std::function<void(runner::Sandbox&)>& body) {
  const auto work = [&](std::size_t /*job*/, const runner::Channel& channel) {
    ::testing::TestPartResultArray failures;
    {
      const ::testing::ScopedFakeTestPartResultReporter catcher(&failures);
      runner::Sandbox sandbox(*program_, channel);
      body(sandbox);
    }
    for (int at = 0; at < failures.size(); ++at) {
      channel.send(::testing::PrintToString(failures.GetTestPartResult(at)));
    }
  };
  runner::ProcessPool(1).run(
      {.count = 1,
       .limits = {.wall_time = std::chrono::minutes(2)},
       .work = work,
       .on_message = [](std::size_t, const std::string& failure) { ADD_FAILURE() << failure; },
       .on_exit =
           [](std::size_t, const runner::JobExit& exit) {
             EXPECT_EQ(exit.ending, runner::JobEnding::finished) << exit.detail;
           }});
}

void Compiled::with(const std::string& name, const std::function<void(Subject&)>& body) {
  SCOPED_TRACE(name);
  const Function& chosen = function(name);
  ASSERT_EQ(chosen.status, Status::ok) << chosen.obstacle.remedy;
  in_sandbox([&](runner::Sandbox& sandbox) {
    Subject subject{&chosen, &sandbox.open(chosen), {}};
    body(subject);
  });
}

} // namespace metarel::testing
