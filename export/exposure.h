#pragma once

#include "export/suite.h"

#include <filesystem>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace metarel::gtest {

/// Names the function where its declaration is visible.
[[nodiscard]] std::string address_expression(const Function& function);

/// Gives the tests the addresses of adapters, and of static and inline functions, which no object
/// file exports. A header is included. A source file is compiled through the exported file, in its
/// own language.
class Exposure {
public:
  explicit Exposure(std::filesystem::path destination) : destination_(std::move(destination)) {}

  /// Sets the suite's access, address and remedy. It must outlive this. Throws `Unexportable`.
  void admit(Suite& suite);
  [[nodiscard]] static Access access_of(const Function& function);

  /// Puts `tests` in the last branch of the choice that METAREL_EXPOSE makes.
  [[nodiscard]] std::string around(const std::string& tests) const;
  /// Defines the addresses for the tests. It belongs at global scope.
  [[nodiscard]] std::string addresses(bool include_by_default);
  /// The includes and declarations that these need, apart from those that it has given before.
  [[nodiscard]] std::string declare(std::span<const Function* const> functions);
  [[nodiscard]] std::vector<std::string> notes(bool include_by_default) const;

private:
  struct File {
    std::string path;
    /// As `#include` names it.
    std::string spelling;
    std::vector<const Suite*> suites;
  };

  [[nodiscard]] std::string command_for(const File& source) const;

  [[nodiscard]] std::string adapters();
  [[nodiscard]] std::string once(const std::string& line);

  std::filesystem::path destination_;
  std::vector<const Suite*> adapted_;
  std::vector<File> sources_;
  std::vector<File> headers_;
  std::set<std::string> written_;
};

} // namespace metarel::gtest
