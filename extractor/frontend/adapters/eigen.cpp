#include "extractor/frontend/adapters/eigen.h"

#include "core/text.h"

namespace metarel::extractor {
namespace {

template <class Wanted>
const Wanted* inherited(const clang::CXXRecordDecl& record, llvm::StringRef name) {
  const Wanted* found =
      record.lookup(&record.getASTContext().Idents.get(name)).find_first<Wanted>();
  for (const clang::CXXBaseSpecifier& base : record.bases()) {
    found =
        found != nullptr ? found : inherited<Wanted>(*base.getType()->getAsCXXRecordDecl(), name);
  }
  return found;
}

/// A matrix with one free side is a list of items, whichever way they lie.
void set_sides(Container& matrix, std::int64_t rows, std::int64_t columns) {
  const Container::Side down{static_cast<unsigned>(std::max<std::int64_t>(rows, 0)), ".rows()"};
  const Container::Side across{static_cast<unsigned>(std::max<std::int64_t>(columns, 0)),
                               ".cols()"};
  const bool is_turned = rows == 1 || (rows > 0 && columns < 0);
  matrix.sides = is_turned ? std::vector{across, down} : std::vector{down, across};
  matrix.element = is_turned ? "($1, $0)" : "($0, $1)";
  matrix.sizing = is_turned ? "$1, $0" : "$0, $1";
  if (matrix.sides.back().count == 1) {
    matrix.sides.pop_back();
    matrix.element = "($0)";
    matrix.sizing = "$0";
  }
  matrix.making = rows > 0 && columns > 0 ? Container::Making::blank : Container::Making::sized;
}

} // namespace

llvm::StringRef eigen_name_of(QualType type) {
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  const auto* space =
      record == nullptr ? nullptr : llvm::dyn_cast<clang::NamespaceDecl>(record->getDeclContext());
  return space != nullptr && space->getName() == "Eigen" && !template_arguments_of(type).empty()
             ? record->getName()
             : "";
}

std::optional<Container> eigen_container_of(QualType type, MemberIndex& index) {
  const llvm::StringRef name = eigen_name_of(type);
  if (name.empty() || name.contains("Sparse") || type->isIncompleteType()) {
    return std::nullopt;
  }
  const std::vector<clang::TemplateArgument> arguments = template_arguments_of(type);
  if (name == "Quaternion") {
    return Container{.item = bare(arguments[0].getAsType()),
                     .sides = {{4}},
                     .element = ".coeffs()[$0]",
                     .making = Container::Making::blank,
                     .is_eigen = true};
  }
  if (name == "Transform") {
    const auto side = static_cast<unsigned>(arguments[1].getAsIntegral().getZExtValue());
    const std::uint64_t mode = arguments[2].getAsIntegral().getZExtValue();
    constexpr std::uint64_t isometry = 0x1;
    constexpr std::uint64_t projective = 0x20;
    // An affine one's constructor sets its last row. No free numbers make an isometry.
    return Container{.item = bare(arguments[0].getAsType()),
                     .sides = {{mode == projective ? side + 1 : side}, {side + 1}},
                     .element = "($0, $1)",
                     .making =
                         mode == isometry ? Container::Making::none : Container::Making::blank};
  }
  if (name == "Ref" || name == "Map" || name.ends_with("Base")) {
    const QualType owner = bare(arguments[0].getAsType());
    index.complete(owner);
    std::optional<Container> view = eigen_container_of(owner, index);
    if (view && !name.ends_with("Base")) {
      const bool is_sized = eigen_name_of(owner) != "Quaternion";
      view->viewing = name == "Ref" ? "$0"
                      : is_sized    ? "$0.data(), $0.rows(), $0.cols()"
                                    : "$0.coeffs().data()";
      view->writes_through = !arguments[0].getAsType().isConstQualified();
    }
    if (view && view->owner.isNull()) {
      view->owner = owner;
    }
    return view;
  }
  const clang::CXXRecordDecl& record = *type->getAsCXXRecordDecl();
  const auto* rows = inherited<clang::EnumConstantDecl>(record, "RowsAtCompileTime");
  const auto* columns = inherited<clang::EnumConstantDecl>(record, "ColsAtCompileTime");
  const auto* scalar = inherited<clang::TypedefNameDecl>(record, "Scalar");
  if (rows == nullptr || columns == nullptr || scalar == nullptr ||
      inherited<clang::CXXMethodDecl>(record, "eval") == nullptr) {
    return std::nullopt;
  }
  Container matrix{.item = bare(scalar->getUnderlyingType()), .is_eigen = true};
  set_sides(matrix, rows->getInitVal().getExtValue(), columns->getInitVal().getExtValue());
  matrix.making = is_in_list(name, "Matrix Array") ? matrix.making : Container::Making::none;
  return matrix;
}

} // namespace metarel::extractor
