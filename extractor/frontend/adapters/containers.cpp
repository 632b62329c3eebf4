#include "extractor/frontend/adapters/containers.h"

#include "core/text.h"
#include "extractor/frontend/adapters/eigen.h"
#include "extractor/frontend/unit/syntax.h"

#include <cmath>

namespace metarel::extractor {
namespace {

using Making = Container::Making;

/// Whether it can be called with that many integers.
bool takes_integers(const clang::FunctionDecl& function, unsigned count) {
  return function.getMinRequiredArguments() <= count && function.getNumParams() >= count &&
         llvm::all_of(function.parameters().take_front(count),
                      [](const auto* parameter) { return is_whole(bare(parameter->getType())); });
}

/// Works out from its public members whether a class is a container.
class ContainerReader {
public:
  ContainerReader(QualType type, MemberIndex& index) : type_(type), members_(index.of(type)) {}

  std::optional<Container> read() {
    find_element();
    const std::size_t coordinates = find_coordinates();
    const bool is_fixed = is_flat(type_) && method("push_back resize", 1, false) == nullptr;
    if (is_fixed && is_assignable_ && is_blank() && read_array(coordinates)) {
      return made_;
    }
    if (coordinates > 0 && is_fixed) {
      return read_listed(coordinates) ? std::optional(made_) : std::nullopt;
    }
    return rank_ > 0 && read_sized() ? std::optional(made_) : std::nullopt;
  }

private:
  [[nodiscard]] const clang::FunctionDecl* method(std::string_view names, unsigned count,
                                                  bool of_integers = true) const {
    const auto found = llvm::find_if(members_, [&](const Member& member) {
      return member.is_method() && is_in_list(lower_case(plain_name_of(*member.function)), names) &&
             (of_integers ? takes_integers(*member.function, count)
                          : member.function->getNumParams() >= count);
    });
    return found == members_.end() ? nullptr : found->function;
  }

  template <class Test> [[nodiscard]] bool has_constructor(Test test) const {
    return llvm::any_of(members_, [&](const Member& member) {
      return member.is_constructor() && test(*member.function);
    });
  }

  [[nodiscard]] bool is_blank() const {
    return has_constructor([](const auto& one) { return takes_integers(one, 0); });
  }

  /// Two indices are preferred to one, and an item that can be assigned to one that cannot.
  void find_element() {
    for (const Member& member : members_) {
      const clang::FunctionDecl& function = *member.function;
      const unsigned count = function.getNumParams();
      const auto sign = function.getOverloadedOperator();
      const QualType result = function.getReturnType();
      const bool is_rows = sign == clang::OO_Subscript && result->isPointerType();
      const unsigned rank = is_rows ? 2 : count;
      const bool gives_item = sign != clang::OO_Call || count == 2 || result->isReferenceType();
      if (member.is_method() && count > 0 && count <= 2 && takes_integers(function, count) &&
          (sign == clang::OO_Subscript || sign == clang::OO_Call ||
           plain_name_of(function) == "at") &&
          gives_item && !result->isVoidType() &&
          std::pair(rank, lets_write(result)) > std::pair(rank_, is_assignable_)) {
        rank_ = rank;
        is_assignable_ = lets_write(result);
        made_.item = object_of(result);
        const std::string indices = count == 1 ? "$0" : "$0, $1";
        made_.element = is_rows ? "[$0][$1]"
                        : sign == clang::OO_Subscript
                            ? '[' + indices + ']'
                            : (sign == clang::OO_Call ? "(" : ".at(") + indices + ')';
      }
    }
  }

  /// How many numbers the longest constructor takes that takes only like coordinates.
  std::size_t find_coordinates() {
    for (const Member& member : members_) {
      std::vector<const clang::ParmVarDecl*> all = member.parameters();
      while (!all.empty() && all.back()->hasDefaultArg() &&
             bare(all.back()->getType()) != bare(all.front()->getType())) {
        all.pop_back();
      }
      const auto is_coordinate = [&](const clang::ParmVarDecl* parameter) {
        const QualType type = bare(parameter->getType());
        return type == bare(all.front()->getType()) &&
               (type->isRealFloatingType() || is_whole(type)) &&
               (is_coordinate_name(parameter->getName()) || (rank_ > 0 && type == made_.item));
      };
      if (member.is_constructor() && all.size() > std::max<std::size_t>(coordinates_.size(), 1) &&
          llvm::all_of(all, is_coordinate)) {
        coordinates_ = all;
      }
    }
    return coordinates_.size();
  }

  /// The class is one array. A constructor that takes less than that shows a spare lane.
  bool read_array(std::size_t coordinates) {
    const std::vector<const clang::FieldDecl*> fields = fields_of(type_);
    const std::optional<Block> whole = block_in(type_);
    const std::optional<Block> item = block_in(made_.item);
    if (!whole || !item || whole->number != item->number ||
        (coordinates > 0 && coordinates < whole->count &&
         coordinates * coordinates != whole->count)) {
      return false;
    }
    const auto count = static_cast<unsigned>(whole->count / item->count);
    const auto* rows = llvm::dyn_cast<clang::ConstantArrayType>(bare(fields.front()->getType()));
    const bool is_nested = rows != nullptr && fields.size() == 1 && rows->getZExtSize() < count;
    const auto height = static_cast<unsigned>(is_nested ? static_cast<double>(rows->getZExtSize())
                                                        : std::sqrt(count));
    made_.sides = rank_ == 1 ? std::vector<Container::Side>{{count}}
                             : std::vector<Container::Side>{{height}, {count / height}};
    made_.making = Making::blank;
    return rank_ == 1 || is_nested || height * height == count;
  }

  bool read_listed(std::size_t count) {
    const QualType number = bare(coordinates_.front()->getType());
    const auto side = static_cast<unsigned>(std::sqrt(count));
    made_.making = Making::listed;
    made_.sides = {{static_cast<unsigned>(count)}};
    if (rank_ == 2 && made_.item == number && std::size_t{side} * side == count) {
      made_.sides = {{side}, {side}};
      return true;
    }
    if (rank_ == 1 && made_.item == number) {
      return true;
    }
    made_.item = number;
    made_.element.clear();
    for (const clang::ParmVarDecl* parameter : coordinates_) {
      made_.getters.push_back(getter_of(parameter->getName()));
    }
    return !llvm::is_contained(made_.getters, "");
  }

  [[nodiscard]] std::string getter_of(llvm::StringRef parameter) const {
    const std::string name = lower_case(parameter.trim('_'));
    const std::string shorter = name.size() == 2 && !llvm::isDigit(name[1]) ? name.substr(1) : name;
    for (const std::string& own : {name, shorter, name.substr(0, 1)}) {
      if (const auto* getter = method(own + " get" + own + " get_" + own, 0)) {
        return '.' + getter->getNameAsString() + "()";
      }
      for (const clang::FieldDecl* field : fields_of(type_)) {
        if (field->getAccess() == clang::AS_public && lower_case(field->getName()) == own) {
          return '.' + field->getNameAsString();
        }
      }
    }
    return "";
  }

  bool read_sized() {
    for (const char* const names :
         rank_ == 1
             ? std::vector{"size length count dim dimension getsize"}
             : std::vector{"rows nrows numrows num_rows n_rows height size1 getrows",
                           "cols columns ncols numcols num_cols n_cols width size2 getcols"}) {
      const clang::FunctionDecl* size = method(names, 0);
      if (size == nullptr) {
        return false;
      }
      made_.sides.push_back({0, '.' + size->getNameAsString() + "()"});
    }
    made_.sizing = rank_ == 1 ? "$0" : "$0, $1";
    made_.making = making_of_sized();
    // A buffer that takes samples has indices too.
    return made_.making != Making::none || method("push add put insert", 1, false) == nullptr;
  }

  [[nodiscard]] Making making_of_sized() {
    const auto is_given = [&](unsigned count, const auto& test) {
      return rank_ == 1 && has_constructor([&](const clang::FunctionDecl& one) {
               return one.getNumParams() >= count && one.getMinRequiredArguments() <= count &&
                      test(bare(one.getParamDecl(0)->getType()), *one.getParamDecl(count - 1));
             });
    };
    if (rank_ == 1 && is_blank() && method("push_back", 1, false) != nullptr) {
      return Making::appended;
    }
    if (is_assignable_ && is_blank() && method("resize", rank_) != nullptr) {
      return Making::resized;
    }
    if (is_assignable_ && method("push push_back add put", 1, false) == nullptr &&
        has_constructor([&](const auto& one) { return takes_integers(one, rank_); })) {
      return Making::sized;
    }
    if (is_given(2, [&](QualType first, const clang::ParmVarDecl& last) {
          return first->isPointerType() && object_of(first) == made_.item &&
                 is_whole(bare(last.getType()));
        })) {
      made_.writes_through = is_assignable_;
      return Making::viewed;
    }
    return is_given(1,
                    [&](QualType first, const auto& /*last*/) {
                      return library_name_of(first) == "vector" &&
                             bare(template_arguments_of(first).front().getAsType()) == made_.item;
                    })
               ? Making::copied
               : Making::none;
  }

  QualType type_;
  const Members& members_;
  Container made_;
  unsigned rank_ = 0;
  bool is_assignable_ = false;
  std::vector<const clang::ParmVarDecl*> coordinates_;
};

} // namespace

bool is_coordinate_name(llvm::StringRef name) {
  const std::vector<std::string> words = words_in(name);
  const bool is_entry = name.size() == 3 && llvm::all_of(name.drop_front(), llvm::isDigit);
  return is_entry ||
         (!words.empty() && words.size() <= 2 &&
          is_in_list(words.back(), "x y z w r g b a u v i j k re im real imag red green "
                                   "blue alpha xx yy zz"));
}

std::optional<Container> container_of(QualType type, MemberIndex& index) {
  if (const auto* array = llvm::dyn_cast<clang::ConstantArrayType>(type)) {
    return Container{.item = bare(array->getElementType()),
                     .sides = {{static_cast<unsigned>(array->getZExtSize())}},
                     .element = "[$0]",
                     .making = Making::blank};
  }
  const llvm::StringRef name = library_name_of(type);
  if (name == "array") {
    const std::vector<clang::TemplateArgument> arguments = template_arguments_of(type);
    return Container{
        .item = bare(arguments[0].getAsType()),
        .sides = {{static_cast<unsigned>(arguments[1].getAsIntegral().getZExtValue())}},
        .element = "[$0]",
        .making = Making::blank};
  }
  if (type->getAsCXXRecordDecl() == nullptr || name.starts_with("basic_")) {
    return std::nullopt;
  }
  index.complete(type);
  std::optional<Container> eigen = eigen_container_of(type, index);
  return eigen ? eigen : ContainerReader(type, index).read();
}

} // namespace metarel::extractor
