#pragma once

#include "core/function.h"
#include "core/program_graph.h"
#include "core/target.h"
#include "facts/formulas/trait.h"

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace metarel::model {

/// What a signature says about one target.
struct Outline {
  std::uint16_t target_scalars = 0;
  std::uint16_t target_arrays = 0;
  /// The data inputs that stay as they are.
  std::uint16_t other_scalars = 0;
  std::uint16_t other_arrays = 0;
  bool integer_target = false;
  bool integer_output = false;
  bool array_output = false;

  bool operator==(const Outline&) const = default;
};

/// What the model is asked about: one output of one function, seen from one target.
struct Subject {
  /// From `facts::view_from`.
  ProgramGraph view;
  Outline outline;
  /// The rest is text, which has no part in `Prediction::probability`.
  std::string function;
  std::string comment;
  std::vector<std::string> on;
  std::string of;
  /// For a law between two functions: a view of the other one.
  ProgramGraph partner;

  [[nodiscard]] bool is_opaque() const {
    return facts::is_opaque(view.traits) || facts::is_opaque(partner.traits);
  }
};

[[nodiscard]] Subject make_subject(const Function& function, const Target& target,
                                   ProgramGraph view);

/// Whether each relation holds, by its id. One that is absent is unknown.
using Labels = std::map<std::string, bool, std::less<>>;

/// One row of a corpus. Rows share a fold if they have the same group, or the same file and
/// function, or if one is a variant of the other.
struct Example {
  Subject subject;
  std::string file;
  std::string group;
  /// For a faulty variant: the name of the function that it was made from.
  std::string variant_of;
  Labels labels;
  /// Its labels are those of laws, not of the catalogue.
  bool is_law = false;
  /// The model learns probabilities from it, and keeps nothing else of it.
  bool is_anonymous = false;
  /// If not empty, the subject's graphs lie here, and `unpacked` gives them.
  std::string packed_graphs;
};

} // namespace metarel::model
