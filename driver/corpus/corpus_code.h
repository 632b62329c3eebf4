#pragma once

#include "driver/corpus/corpus_writer.h"
#include "driver/session/session.h"
#include "extractor/project/project.h"

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

namespace metarel::driver {

/// A project's code as a corpus folder keeps it: each source as it is, or as bitcode where it needs
/// flags or headers that the folder will not have.
class CorpusCode {
public:
  /// Throws `UserError` if the code would replace one of the inputs, or a file of the user's.
  CorpusCode(const Session& session, const extractor::Project& project, const CorpusWriter& writer);

  /// The real path of each unit's input.
  [[nodiscard]] const std::vector<std::filesystem::path>& sources() const { return sources_; }
  /// The unit's file, relative to the folder. It does not depend on where the inputs lie.
  [[nodiscard]] const std::string& name_of(std::size_t unit) const { return names_.at(unit); }

  /// The code, and the configuration if it says anything about signatures. It forks.
  [[nodiscard]] std::vector<CorpusFile> files() const;

private:
  [[nodiscard]] std::vector<CorpusFile> copies() const;

  const Session& session_;
  const extractor::Project& project_;
  std::filesystem::path folder_;
  std::vector<std::filesystem::path> sources_;
  std::vector<std::string> names_;
  std::vector<bool> as_bitcode_;
};

/// Adds a copy of `original` under `name`, unless it is that very file of the folder.
void add_copy(std::vector<CorpusFile>& files, const std::filesystem::path& original,
              const std::filesystem::path& folder, const std::string& name);

} // namespace metarel::driver
