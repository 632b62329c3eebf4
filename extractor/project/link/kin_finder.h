#pragma once

#include "extractor/project/link/link_plan.h"
#include "laws/proposals/kin.h"

#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

namespace metarel::extractor {

/// The kin of some functions of one unit.
struct KinPlan {
  struct Tie {
    /// Indices into the functions that were asked about, and into `definitions`.
    std::size_t function = 0;
    std::size_t definition = 0;
    laws::Kinship kinship;
  };

  std::vector<LinkPlanner::Peer> definitions;
  std::vector<Tie> ties;
};

/// Finds kin among all of a project's files. The files and the lexicon must outlive it.
class KinFinder {
public:
  KinFinder(std::span<const CompiledFile> files, const laws::Lexicon& lexicon);

  /// `is_wanted` is asked about each kin in another file.
  [[nodiscard]] KinPlan plan(std::size_t unit, std::span<const Definition* const> functions,
                             const std::function<bool(const LinkPlanner::Peer&)>& is_wanted) const;

private:
  std::span<const CompiledFile> files_;
  std::vector<LinkPlanner::Peer> listed_;
  std::unordered_map<const Definition*, std::size_t> places_;
  laws::KinIndex index_;
};

} // namespace metarel::extractor
