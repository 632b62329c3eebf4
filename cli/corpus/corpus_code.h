#pragma once

#include "cli/pipeline/session.h"
#include "extractor/project/project.h"

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

namespace metarel::cli {

/// A project's code as a corpus folder keeps it: each source as it is, or as bitcode where it needs
/// flags or headers that the folder will not have.
class CorpusCode {
public:
  /// Throws `UserError` if writing to `folder` would replace one of the inputs.
  CorpusCode(const Session& session, const extractor::Project& project,
             std::filesystem::path folder);

  /// The real path of each unit's input.
  [[nodiscard]] const std::vector<std::filesystem::path>& sources() const { return sources_; }
  /// The unit's file, relative to the folder. It does not depend on where the inputs lie.
  [[nodiscard]] const std::string& name_of(std::size_t unit) const { return names_.at(unit); }

  /// Writes the code, and the configuration if it says anything about signatures.
  void write() const;

private:
  const Session& session_;
  const extractor::Project& project_;
  std::filesystem::path folder_;
  std::vector<std::filesystem::path> sources_;
  std::vector<std::string> names_;
  std::vector<bool> as_bitcode_;
};

/// Copies a file atomically, unless both names mean the same one.
void copy_into_corpus(const std::filesystem::path& from, const std::filesystem::path& to);

} // namespace metarel::cli
