#pragma once

#include "core/outcome.h"
#include "core/signature.h"
#include "engine/call/direct_call.h"
#include "engine/evaluate/caller.h"
#include "export/support/process.h"

#include <sstream>
#include <stdexcept>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace metarel::engine {

/// A function under test.
struct Subject {
  Subject(std::string its_name, const std::vector<std::string>& variables)
      : name(std::move(its_name)) {
    for (const std::string& variable : variables) {
      signature.variables.push_back({variable});
    }
  }

  [[nodiscard]] VariableId id(const std::string& variable) const {
    const std::optional<VariableId> found = signature.find(variable);
    return found ? *found : throw std::invalid_argument(name + " has no " + variable);
  }
  Variable& operator[](const std::string& variable) { return signature.variables[id(variable)]; }
  /// Sets the fields of these types.
  template <class... Settings> void set(const std::string& variable, const Settings&... settings) {
    Variable& one = (*this)[variable];
    auto fields = std::tie(one.place, one.direction, one.role, one.type, one.shape, one.rows);
    (void)std::initializer_list<int>{(std::get<Settings&>(fields) = settings, 0)...};
  }

  std::string name;
  Signature signature;
  /// Those in its code. Inputs are drawn at and around them.
  std::vector<Number> constants;
  /// Some inputs abort, so each call gets its own process.
  bool may_abort = false;
  Entry entry = nullptr;
  Code function = nullptr;
  /// For tests in the short form: that of their cases, and what to do if `function` is null.
  Hash seed = 0;
  std::string remedy;
};

/// Calls a subject with no sandbox, in a process of its own where that is needed.
class LinkedFunction : public Invocable {
public:
  explicit LinkedFunction(Subject its_subject)
      : subject(std::move(its_subject)),
        direct_(subject.signature, subject.entry, subject.function) {}

  void call(const Values& arguments, const CallOptions& options, Outcome& outcome) override {
    // A loop that ends when a term no longer counts may never end under another rounding.
    if (subject.may_abort || options.rounding != Rounding::nearest) {
      call_apart(arguments, options, outcome);
    } else {
      direct_.call(arguments, options, outcome);
    }
    if (outcome.ending == Ending::out_of_bounds || outcome.ending == Ending::timed_out) {
      mishap = FailedCall{arguments, outcome};
    }
  }

  Subject subject;
  /// The last call that wrote beside its output, or hung.
  std::optional<FailedCall> mishap;

private:
  /// Hands each part of the outcome to `move`, which writes it or reads it.
  template <class Move> static void transfer(Outcome& outcome, Move move) {
    move(&outcome.ending, sizeof outcome.ending);
    move(&outcome.range_error, sizeof outcome.range_error);
    for (Value& value : outcome.values) {
      std::size_t size = value.elements.size();
      move(&size, sizeof size);
      move(&value.columns, sizeof value.columns);
      value.elements.resize(size);
      move(value.elements.data(), size * sizeof(Number));
    }
  }

  void call_apart(const Values& arguments, const CallOptions& options, Outcome& outcome) {
    const ChildResult child = in_child([&] {
      std::string bytes;
      direct_.call(arguments, options, outcome);
      outcome.values.resize(arguments.size());
      transfer(outcome, [&](void* data, std::size_t size) {
        bytes.append(static_cast<const char*>(data), size);
      });
      return bytes;
    });
    const bool hung = child.hung && options.rounding == Rounding::nearest;
    outcome = {hung ? Ending::timed_out : Ending::aborted, arguments};
    std::istringstream bytes(child.bytes);
    transfer(outcome, [&](void* data, std::size_t size) {
      bytes.read(static_cast<char*>(data), static_cast<std::streamsize>(size));
    });
  }

  DirectCall direct_;
};

} // namespace metarel::engine
