#pragma once

#include "core/results.h"

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace metarel::report {

/// The suspects that seem to have one cause. Accepted ones are in none.
struct Fault {
  struct Member {
    /// Its index in the run.
    std::size_t function = 0;
    std::string name;
    Location location;
    /// Indices into its relations, the best explained first.
    std::vector<std::size_t> relations;
    /// That of the first relation.
    std::string message;
  };

  /// The highest of its suspects. None in a report of a release that gave no confidence.
  std::optional<double> confidence;
  /// The function in which it likeliest lies comes first.
  std::vector<Member> members;
};

/// Groups a run's suspects, from one function after another.
class FaultFinder {
public:
  void add(std::size_t index, const FunctionResult& result);
  /// The surest first.
  [[nodiscard]] std::vector<Fault> faults() const;

private:
  struct Suspected {
    Fault::Member member;
    std::optional<double> confidence;
    std::string symbol;
    std::set<std::string> ids;
    /// Where it starts, and where its hints point.
    std::set<Location> lines;
    /// A hint points into its own code.
    bool is_faulty_itself = false;
    std::vector<std::string> callees;
    /// The names of the functions that its suspects call too, and of those that it agrees with.
    std::set<std::string> partners;
    std::set<std::string> twins;
  };

  /// Whether the first one's suspects are explained by whatever is wrong with the second.
  [[nodiscard]] static bool follows(const Suspected& one, const Suspected& other);

  std::vector<Suspected> suspected_;
};

} // namespace metarel::report
