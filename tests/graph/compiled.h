#pragma once

#include "core/program_graph.h"
#include "extractor/project/unit.h"

#include <filesystem>
#include <string>
#include <vector>

namespace metarel::testing {

/// A function as the extractor hands it on.
struct Extracted {
  Signature signature;
  ProgramGraph graph;
};

/// One file, read by the real extractor.
class Compiled {
public:
  explicit Compiled(const std::filesystem::path& file, const std::vector<std::string>& flags = {});
  /// C source, after the common headers.
  [[nodiscard]] static Compiled from_text(const std::string& source,
                                          const std::vector<std::string>& flags = {});

  [[nodiscard]] std::vector<std::string> names() const;
  [[nodiscard]] Extracted operator[](const std::string& name) const;
  /// The function with its signature, and the module that defines it.
  [[nodiscard]] Function inferred(const std::string& name) const;
  [[nodiscard]] llvm::Module& module() const { return unit_.module(); }

private:
  extractor::Unit unit_;
};

} // namespace metarel::testing
