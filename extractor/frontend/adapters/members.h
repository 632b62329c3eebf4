#pragma once

#include "extractor/frontend/unit/extender.h"
#include "extractor/frontend/unit/types.h"

#include <map>
#include <vector>

namespace metarel::extractor {

/// A function of a class: a constructor or a method, or else a free function that takes or makes
/// such an object, as in C.
struct Member {
  const clang::FunctionDecl* function = nullptr;
  /// The parameter of a free function that takes the object.
  std::optional<unsigned> handle;

  [[nodiscard]] bool is_constructor() const {
    return llvm::isa<clang::CXXConstructorDecl>(function);
  }
  [[nodiscard]] bool is_method() const;
  /// Whether it gives a new object, rather than working on one.
  [[nodiscard]] bool creates() const;
  [[nodiscard]] bool is(const clang::FunctionDecl& other) const {
    return function->getCanonicalDecl() == other.getCanonicalDecl();
  }
  /// With the names that its definition has, and without the handle. They end at a channel or an
  /// offset that has a default, as nothing says how far that may reach into an object.
  [[nodiscard]] std::vector<const clang::ParmVarDecl*> parameters() const;
};

using Members = std::vector<Member>;

/// Finds what the public may do with a class.
class MemberIndex {
public:
  explicit MemberIndex(Extender& extender) : extender_(extender) {}

  /// Makes sure that a class template's instance has its members.
  void complete(QualType type);
  /// In the order of the text, but with inherited methods last.
  [[nodiscard]] const Members& of(QualType type);
  /// The classes that derive from it.
  [[nodiscard]] std::vector<QualType> heirs_of(QualType type);
  /// All the user's structs and classes that are no instances of templates.
  [[nodiscard]] const std::vector<QualType>& classes();

private:
  void scan(const clang::DeclContext& scope);
  void add_free(const clang::FunctionDecl& function);

  Extender& extender_;
  bool is_scanned_ = false;
  std::vector<QualType> classes_;
  /// These are by canonical type.
  std::map<const clang::Type*, Members> free_;
  std::map<const clang::Type*, Members> members_;
};

/// What a function's result or a parameter holds or leads to, also through a smart pointer.
[[nodiscard]] QualType owned_by(QualType type);

/// The same for a function's parameter, or with none for its result. A `void*` leads to the struct
/// that the function's text converts it to or from.
[[nodiscard]] QualType owned_by(const clang::FunctionDecl& function,
                                std::optional<unsigned> parameter);

/// Whether the function's own name has one of the words, apart from any prefix that names its
/// class.
[[nodiscard]] bool is_called(const Member& member, std::string_view words);

} // namespace metarel::extractor
