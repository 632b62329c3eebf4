#include "extractor/frontend/adapters/callbacks.h"

#include "core/text.h"

namespace metarel::extractor {
namespace {

constexpr std::size_t shape_count = 4;
constexpr const char* shapes = "$0[2] == 0 ? t : $0[2] == 1 ? t * t * t + t : $0[2] == 2 ? t / "
                               "__builtin_sqrt(1 + t * t) : t * t";
constexpr const char* slopes = "$0[2] == 0 ? 1 : $0[2] == 1 ? 3 * t * t + 1 : $0[2] == 2 ? 1 / ((1 "
                               "+ t * t) * __builtin_sqrt(1 + t * t)) : 2 * t";

/// The pointer in a struct that holds only a function and its context.
const clang::FieldDecl* function_field_of(QualType type) {
  const std::vector<const clang::FieldDecl*> fields = fields_of(type);
  return is_open(type) && fields.size() == 2 && fields[0]->getType()->isFunctionPointerType() &&
                 fields[1]->getType()->isVoidPointerType()
             ? fields[0]
             : nullptr;
}

const clang::FunctionProtoType* prototype_in(QualType type) {
  type = object_of(type);
  if (library_name_of(type) == "function") {
    type = template_arguments_of(type).front().getAsType();
  } else if (const clang::FieldDecl* field = function_field_of(type)) {
    type = object_of(field->getType());
  }
  return type->getAs<clang::FunctionProtoType>();
}

bool is_argument(QualType type) { return bare(type)->isRealFloatingType() && !lets_write(type); }

} // namespace

bool is_callback(QualType type) {
  const clang::FunctionProtoType* prototype = prototype_in(type);
  return prototype != nullptr && prototype->getReturnType()->isRealFloatingType() &&
         llvm::any_of(prototype->param_types(), is_argument) &&
         llvm::all_of(prototype->param_types(),
                      [](QualType one) { return is_argument(one) || one->isVoidPointerType(); });
}

std::string CallbackWriter::define(const clang::FunctionProtoType& prototype,
                                   const std::string& name) {
  const std::string& symbol = script_.adapter.symbol;
  const std::string function = script_.fresh(name + symbol.substr(symbol.rfind('_')));
  const std::string number = script_.spell(bare(prototype.getReturnType()));
  const bool is_slope = !terms_.empty() && has_word(name, "df dfdx dfx fp fd prime fprime deriv "
                                                          "derivative grad gradient slope dfunc");
  if (!is_slope) {
    terms_ = function + "_terms";
    script_.adapter.support += "static " + number + ' ' + terms_ + "[3] = {0};\n";
    const std::array terms{script_.add({.name = name + ".scale", .use = Use::gain, .item = number}),
                           script_.add({.name = name + ".root", .item = number}),
                           script_.add({name + ".shape", Use::index, shape_count, "", "int"})};
    script_.line(
        filled("$0[0] = $1; $0[1] = $2; $0[2] = $3;", {terms_, terms[0], terms[1], terms[2]}));
  }
  std::vector<std::string> parameters;
  std::vector<std::string> arguments;
  std::string terms = terms_;
  for (const QualType type : prototype.param_types()) {
    const std::string identifier = 'x' + std::to_string(parameters.size());
    parameters.push_back(script_.spell(type, identifier));
    if (type->isVoidPointerType()) {
      context_ = terms_;
      terms = "(const " + number + "*)" + identifier;
    } else {
      arguments.push_back(identifier);
    }
  }
  script_.adapter.support +=
      filled("static $0 $1($2) {\n  const $0* terms = $3;\n  const $0 t = $4 - terms[1];\n  return "
             "terms[0] * ($5);\n}\n",
             {number, function, llvm::join(parameters, ", "), terms, llvm::join(arguments, " + "),
              filled(is_slope ? slopes : shapes, {"terms"})});
  return function;
}

std::string CallbackWriter::pass(QualType type, const std::string& name) {
  script_.is_needed = script_.adapter.makes_calls = true;
  std::string function = define(*prototype_in(type), name);
  const QualType object = object_of(type);
  if (object->isFunctionType() && !(type->isReferenceType() && bare(type)->isPointerType())) {
    return function;
  }
  const std::string held = script_.fresh(name);
  const bool is_struct = function_field_of(object) != nullptr;
  script_.line(script_.spell(object->isFunctionType() ? bare(type) : object, held) + " = " +
               (is_struct ? '{' + function + ", " + terms_ + '}' : function) + ';');
  return bare(type)->isPointerType() && !object->isFunctionType() ? '&' + held : held;
}

} // namespace metarel::extractor
