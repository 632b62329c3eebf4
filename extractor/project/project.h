#pragma once

#include "core/error.h"
#include "core/hash.h"
#include "extractor/project/input/options.h"
#include "extractor/project/unit.h"

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

namespace metarel::extractor {

/// The user's inputs, compiled to bitcode. It starts no thread and leaves no file, so that its
/// process may fork afterwards.
class Project {
public:
  /// A file that cannot be read or compiled becomes one of `errors`. Throws `UserError` only when
  /// nothing can be done, as with a missing compiler or compilation database.
  explicit Project(const ProjectOptions& options);
  Project(const Project&) = delete;
  Project(Project&& other) noexcept;
  Project& operator=(const Project&) = delete;
  Project& operator=(Project&&) = delete;
  ~Project();

  [[nodiscard]] const std::vector<InputError>& errors() const;
  /// Whole sentences on what was left out, such as templates that nobody instantiated.
  [[nodiscard]] const std::vector<std::string>& notes() const;
  /// A hash of the inputs' content, the user's headers, the macros and the instantiations. It is
  /// the same for checkouts in different folders.
  [[nodiscard]] Hash fingerprint() const;

  /// Units are in a fixed order. Each of the user's functions belongs to exactly one.
  [[nodiscard]] std::size_t unit_count() const;
  [[nodiscard]] const std::string& file_of(std::size_t unit) const;
  /// Safe from several threads. Throws `UserError`.
  [[nodiscard]] Unit open(std::size_t unit) const { return open_part(unit, 0, 1); }

  /// One of `parts` stretches of the unit's functions, with only the code that they reach.
  [[nodiscard]] Unit open_part(std::size_t unit, std::size_t part, std::size_t parts) const;
  [[nodiscard]] std::size_t function_count(std::size_t unit) const;

private:
  [[nodiscard]] Unit open_part(std::size_t unit, std::size_t part, std::size_t parts,
                               bool links_kin) const;

  struct State;
  std::unique_ptr<State> state_;
};

} // namespace metarel::extractor
