#include "extractor/signature/forms.h"

#include "core/text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace metarel::extractor::signature {
namespace {

struct FormWords {
  Form form;
  /// A parameter's name has one of these words.
  std::string_view names;
  /// A comment has one of these phrases, which `|` parts.
  std::string_view phrases;
};

constexpr std::array<FormWords, 7> form_words{{
    {Form::positive_definite, "spd posdef cov covariance", "positive definite"},
    {Form::rotation, "rotation rot dcm", "rotation matrix"},
    {Form::lower_triangular, "lower", "lower triangular"},
    {Form::upper_triangular, "upper", "upper triangular"},
    {Form::symmetric, "symmetric sym", "symmetric"},
    {Form::weights, "pmf simplex",
     "sum to one|sums to one|sum to 1|sums to 1|add up to one|add up to 1"},
    {Form::unit, "unit normalized normalised",
     "unit vector|unit quaternion|unit length|unit norm|normalized|normalised"},
}};

bool can_have(const Variable& variable, Form form) {
  const bool is_fixed = variable.rows.is_fixed() && variable.columns.is_fixed();
  const int size = variable.rows.constant * variable.columns.constant;
  const bool is_square = variable.shape == Shape::matrix
                             ? !is_fixed || variable.rows == variable.columns
                             : is_fixed && (size == 9 || size == 16);
  if (variable.role != Role::data || !variable.is_read() || !is_floating(variable.type)) {
    return false;
  }
  if (form == Form::unit || form == Form::weights) {
    return variable.shape == Shape::array && !is_square;
  }
  return is_square && (form != Form::rotation || (is_fixed && size <= 16));
}

/// The form that the function's own name asks of its first matrix.
Form form_named_by(const Function& function) {
  const std::string name = function.name.substr(0, function.name.find('<'));
  const bool converts = has_word(name, "quat quaternion") &&
                        has_word(name, "from to cast extract") &&
                        has_word(name, "matrix mat rotation cast extract");
  return converts ? Form::rotation
         : has_word(name, "cholesky chol potrf") && !has_word(name, "solve update")
             ? Form::positive_definite
             : Form::any;
}

/// Whether a sentence states what an input must be, rather than what a result is.
bool is_demand(const std::string& sentence) {
  return has_word(
             sentence,
             "must should assume assumes assumed expects expected requires required param pre") &&
         !has_word(sentence, "not needn return returns out");
}

void follow_sentence(llvm::StringRef sentence, std::vector<Variable>& variables) {
  std::string text = sentence.lower();
  std::ranges::replace_if(text, [](char letter) { return letter == '-' || letter == '\n'; }, ' ');
  const auto* said = llvm::find_if(form_words, [&](const FormWords& words) {
    return llvm::any_of(llvm::split(words.phrases, '|'), [&](llvm::StringRef phrase) {
      return llvm::StringRef(text).contains(phrase);
    });
  });
  if (said == form_words.end() || !is_demand(text)) {
    return;
  }
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(sentence, words, " \t\n,:`'\"()[]");
  std::vector<Variable*> fitting;
  for (Variable& variable : variables) {
    if (can_have(variable, said->form)) {
      fitting.push_back(&variable);
    }
  }
  for (Variable* input : fitting) {
    const auto* named = llvm::find(words, input->name);
    // "a" is a name only as the subject of its sentence.
    const bool is_named =
        named != words.end() &&
        (input->name != "a" || named - words.begin() < 2 ||
         (named + 1 != words.end() && is_in_list(named[1], "must should is and")));
    if (is_named || (fitting.size() == 1 && !has_word(text, "param"))) {
      input->domain.form = said->form;
    }
  }
}

} // namespace

void find_forms(Function& function, const SignatureOverrides& overrides) {
  // Such a function is there for the inputs that lack the form.
  if (has_word(function.name, "normalize normalise is check orthonormalize symmetrize")) {
    return;
  }
  std::vector<Variable> formed = function.signature.variables;
  Form named = form_named_by(function);
  for (Variable& input : formed) {
    const auto* hinted = llvm::find_if(form_words, [&](const FormWords& words) {
      return has_word(input.name, words.names) && can_have(input, words.form);
    });
    if (hinted != form_words.end()) {
      input.domain.form = hinted->form;
    } else if (named != Form::any && can_have(input, named)) {
      input.domain.form = std::exchange(named, Form::any);
    }
  }
  llvm::SmallVector<llvm::StringRef> sentences;
  llvm::SplitString(function.comment, sentences, ".;@\\");
  for (const llvm::StringRef sentence : sentences) {
    follow_sentence(sentence, formed);
  }
  for (const auto& [variable, found] : llvm::zip(function.signature.variables, formed)) {
    if (llvm::none_of(overrides.parameters, [&](const ParameterOverride& stated) {
          return stated.name == variable.name &&
                 (stated.form || stated.range || !stated.values.empty());
        })) {
      variable.domain.form = found.domain.form;
    }
  }
}

} // namespace metarel::extractor::signature
