#pragma once

#include "engine/judge/pair_stream.h"

#include <cstddef>
#include <vector>

namespace metarel::analysis {

/// One pair of a violated relation that clearly passed or clearly broke.
struct Observation {
  Pair pair;
  /// The inputs of the relation's last call.
  Values follow_up;
  bool broke = false;
  /// The size of the results, and the gap as a share of that.
  Number size = 0;
  Number gap = 0;
};

/// Gathers the pairs of a violated relation, to learn where it breaks.
class Observer {
public:
  Observer(engine::Trial& trial, engine::Sources& sources);

  /// Draws until there are `count` observations, or it is clear that there will not be.
  void observe(std::size_t count);
  /// Draws `count` pairs and keeps none. Returns the share that passed.
  [[nodiscard]] double share_passing(std::size_t count);

  [[nodiscard]] const std::vector<Observation>& observations() const { return observations_; }
  [[nodiscard]] std::size_t broken() const;
  /// Breaks that vanish when the inputs move a little, as those at a tie do. They are not kept.
  [[nodiscard]] std::size_t isolated() const { return isolated_; }
  /// Breaks in which some of the output was never written.
  [[nodiscard]] std::size_t unwritten() const { return unwritten_; }

private:
  enum class Sight : std::uint8_t { unclear, passed, broke };

  [[nodiscard]] Sight read(std::optional<engine::Progress> progress) const;
  [[nodiscard]] bool left_output_unwritten() const;
  [[nodiscard]] bool is_isolated(Pair pair);

  engine::Trial* trial_;
  engine::Sources* sources_;
  engine::PairStream stream_;
  std::vector<Observation> observations_;
  std::size_t isolated_ = 0;
  std::size_t unwritten_ = 0;
};

} // namespace metarel::analysis
