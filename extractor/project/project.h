#pragma once

#include "core/error.h"
#include "core/hash.h"
#include "extractor/project/input/options.h"
#include "extractor/project/link/compiled_file.h"
#include "extractor/project/unit.h"

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

namespace metarel::extractor {

/// Some of one unit's functions.
struct Part {
  std::size_t unit = 0;
  /// Their places among the unit's functions, in ascending order.
  std::vector<std::size_t> positions;
  /// Read only the code that they reach, and so not their callers.
  bool is_alone = false;
};

/// What the index says of a function, which is enough to tell whether it has changed.
struct IndexedFunction {
  std::size_t unit = 0;
  std::size_t position = 0;
  /// With its names, lines and adapter. It lasts as long as the project.
  const Function* function = nullptr;
  /// The real path of its source.
  std::filesystem::path file;
  /// Hashes of its IR type, its own code, and all that it reaches.
  Hash type = 0;
  Hash code = 0;
  Hash reach = 0;
};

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

  /// All that was compiled.
  [[nodiscard]] std::span<const CompiledFile> files() const;

  /// Units are in a fixed order. Each of the user's functions belongs to exactly one.
  [[nodiscard]] std::size_t unit_count() const;
  [[nodiscard]] const std::string& file_of(std::size_t unit) const;
  [[nodiscard]] std::size_t function_count(std::size_t unit) const;
  /// The real paths of what the unit read, apart from system headers.
  [[nodiscard]] const std::set<std::filesystem::path>& files_read_by(std::size_t unit) const;
  [[nodiscard]] std::vector<IndexedFunction> index() const;
  /// Those that `Unit::kin_of` would describe, as `index` has them.
  [[nodiscard]] std::vector<const Function*> kin_of(const IndexedFunction& function) const;

  /// Whether the text compiles as C++, with the flags of the function's unit.
  [[nodiscard]] bool compiles_beside(const std::string& text, const Function& function) const;

  /// These are safe from several threads. They throw `UserError`.
  [[nodiscard]] Unit open(std::size_t unit) const;
  [[nodiscard]] Unit open(const Part& part) const;
  /// Changes with all that the opened part would be made from. Zero if some of that is unknown.
  [[nodiscard]] Hash identity_of(const Part& part) const;

private:
  [[nodiscard]] Unit open(const Part& part, bool links_kin) const;

  struct State;
  std::unique_ptr<State> state_;
};

} // namespace metarel::extractor
