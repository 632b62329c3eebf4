#include "extractor/project/compile/instantiation_probes.h"

#include "core/text.h"
#include "extractor/project/link/use_graph.h"
#include "extractor/project/listing.h"
#include "extractor/project/text/source_tokens.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Module.h>

#include <algorithm>
#include <utility>

namespace metarel::extractor {
namespace {

constexpr std::size_t longest_instantiation = 2000;
constexpr std::size_t most_probe_arguments = 12;

/// `Any` converts to whatever a parameter needs. The others tell overloads of one arity apart.
constexpr const char* probe_prelude = R"(#include <cstddef>
#include <cstdint>
#include <type_traits>
namespace metarel_probe {
template <class T> T&& make();
template <class T> struct Anything : std::true_type {};
template <template <class> class Fits> struct Only {
  template <class T, class = typename std::enable_if<Fits<T>::value>::type> operator T&() const;
};
using Any = Only<Anything>;
using Pointer = Only<std::is_pointer>;
using Object = Only<std::is_class>;
using Number = Only<std::is_arithmetic>;
}
#line 1
)";

std::string repeated_any(std::size_t count) {
  std::string types;
  for (std::size_t at = 0; at < count; ++at) {
    types += ", metarel_probe::Any";
  }
  return types;
}

std::string includes_for(const std::string& text) {
  std::string includes;
  for (const auto& [type, header] : {std::pair{"vector", "vector"},
                                     {"array", "array"},
                                     {"span", "span"},
                                     {"pair", "utility"},
                                     {"complex", "complex"},
                                     {"deque", "deque"},
                                     {"list", "list"},
                                     {"valarray", "valarray"}}) {
    if (text.find(fmt::format("std::{}<", type)) != std::string::npos) {
      includes += fmt::format("#include <{}>\n", header);
    }
  }
  return includes;
}

[[noreturn]] void refuse_instantiation(const std::string& text) {
  throw UserError(fmt::format("\"{}\" does not name an instantiation. Give a template with its "
                              "arguments, such as 'stats::mean<std::vector<double>>'.",
                              text.substr(0, longest_instantiation)));
}

bool may_name_class(const InstantiationName& name) {
  return name.parameters.empty() && name.name.ends_with('>');
}

bool is_constructor_symbol(const std::string& symbol) {
  llvm::ItaniumPartialDemangler demangler;
  return !demangler.partialDemangle(symbol.c_str()) && demangler.isCtorOrDtor();
}

struct ProbeError {
  std::string message;
  bool is_in_probe = false;
  /// The lines of the probes that it or its notes point at, from 0.
  std::vector<std::size_t> lines;
};

std::vector<ProbeError> probe_errors_in(const std::string& diagnostics, std::size_t line_count) {
  std::vector<ProbeError> errors;
  for (llvm::StringRef message : llvm::split(diagnostics, '\n')) {
    const bool is_in_probe = message.consume_front("<stdin>:");
    if (message.contains("error: ")) {
      errors.push_back(
          {(is_in_probe ? message.split("error: ").second : message).str(), is_in_probe});
    }
    std::size_t number = 0;
    if (is_in_probe && !errors.empty() && !message.consumeInteger(10, number) && number >= 1 &&
        number <= line_count) {
      errors.back().lines.push_back(number - 1);
    }
  }
  return errors;
}

} // namespace

InstantiationName parse_instantiation(const std::string& text) {
  InstantiationName parsed{std::string(trim(text))};
  if (text.size() > longest_instantiation ||
      parsed.text.find_first_of(";{}#\"\\/\r\n") != std::string::npos) {
    refuse_instantiation(text);
  }
  int angles = 0;
  int brackets = 0;
  std::size_t name_size = parsed.text.size();
  SourceTokens tokens(parsed.text);
  for (SourceToken token = tokens.next(); !token.text.empty(); token = tokens.next()) {
    const bool is_outside = angles == 0 && brackets == 0;
    if (is_outside && token.kind == SourceToken::Kind::word) {
      parsed.identifier = token.text;
    } else if (is_outside && token.text == "(") {
      name_size = static_cast<std::size_t>(token.text.data() - parsed.text.data());
    }
    brackets += static_cast<int>(token.text == "(") - static_cast<int>(token.text == ")");
    angles += static_cast<int>(token.text == "<") - static_cast<int>(token.text == ">");
  }
  parsed.name = parsed.text.substr(0, name_size);
  parsed.parameters = parsed.text.substr(name_size);
  if (angles != 0 || brackets != 0 || parsed.identifier.empty() ||
      (parsed.parameters.empty() ? parsed.name.find('<') == std::string::npos
                                 : !parsed.parameters.ends_with(')'))) {
    refuse_instantiation(text);
  }
  return parsed;
}

InstantiationProbes::InstantiationProbes(std::vector<InstantiationName> names)
    : names_(std::move(names)), complaints_(names_.size()), found_(names_.size()) {
  for (std::size_t name = 0; name < names_.size(); ++name) {
    lines_.push_back({name,
                      fmt::format("template <class... A> auto metarel_probe_{0}_call(int) -> "
                                  "decltype(void({1}(metarel_probe::make<A>()...))) "
                                  "{{ (void){1}(metarel_probe::make<A>()...); }} "
                                  "template <class... A> void metarel_probe_{0}_call(long) {{}}",
                                  name, names_[name].name),
                      true});
    if (const std::string& stated = names_[name].parameters; !stated.empty()) {
      add_call(name, stated.substr(1, stated.size() - 2), 0);
      continue;
    }
    for (std::size_t count = 0; count < most_probe_arguments; ++count) {
      for (const char* first : {"Any", "Pointer", "Object", "Number"}) {
        add_call(name, fmt::format("metarel_probe::{}{}", first, repeated_any(count)), count + 1);
      }
    }
  }
}

void InstantiationProbes::add_call(std::size_t name, const std::string& argument_types,
                                   std::size_t arity) {
  lines_.push_back({name,
                    fmt::format("void metarel_probe_{0}_{1}() "
                                "{{ metarel_probe_{0}_call<{2}>(0); }}",
                                name, lines_.size(), argument_types),
                    false, arity});
}

std::string InstantiationProbes::code() const {
  std::string code;
  for (const InstantiationName& name : names_) {
    code += includes_for(name.text);
  }
  code += probe_prelude;
  for (const Line& line : lines_) {
    code += line.code + '\n';
  }
  return code;
}

bool InstantiationProbes::drop_refused(const std::string& diagnostics) {
  bool dropped = false;
  for (const ProbeError& error : probe_errors_in(diagnostics, lines_.size())) {
    // The shared line is at fault only if no attempt led there.
    const auto attempt =
        std::ranges::find_if(error.lines, [&](std::size_t at) { return !lines_[at].is_shared; });
    if (error.lines.empty()) {
      continue;
    }
    Line& line = lines_[attempt == error.lines.end() ? error.lines.front() : *attempt];
    if (line.code.empty() || (line.is_shared && !error.is_in_probe)) {
      continue;
    }
    // That is what taking the address of a class gives.
    if (complaints_[line.name].empty() && !error.message.starts_with("expected '(' for function")) {
      complaints_[line.name] = error.message;
    }
    for (Line& other : lines_) {
      // An instantiation reports its error only once, so attempts with as many arguments go too.
      if (&other == &line || (other.name == line.name &&
                              (line.is_shared || (line.arity > 0 && other.arity == line.arity)))) {
        other.code.clear();
      }
    }
    dropped = true;
  }
  return dropped;
}

std::vector<llvm::Function*> InstantiationProbes::instantiated_in(llvm::Module& module) {
  llvm::SetVector<llvm::Function*> instantiated;
  UseGraph graph;
  const auto add = [&](std::size_t name, llvm::Function* function) {
    if (is_written_by_user(*function) && !function->getName().contains("metarel_probe")) {
      instantiated.insert(function);
      found_[name] = true;
    }
  };
  for (llvm::Function& function : module) {
    for (std::size_t name = 0; name < names_.size() && !function.isDeclaration(); ++name) {
      const std::string& identifier = names_[name].identifier;
      if (function.hasWeakODRLinkage() && may_name_class(names_[name]) &&
          describe_function(function).name.find(identifier + "<") != std::string::npos) {
        add(name, &function);
      }
      if (!function.getName().contains(fmt::format("metarel_probe_{}_", name))) {
        continue;
      }
      for (llvm::GlobalValue* used : graph.uses_of(function)) {
        auto* callee = llvm::dyn_cast<llvm::Function>(used);
        // A call of a class's name reaches one constructor, where the whole class is meant.
        if (callee != nullptr && bare_name_of_symbol(callee->getName().str()) == identifier &&
            !(may_name_class(names_[name]) && is_constructor_symbol(callee->getName().str()))) {
          add(name, callee);
        }
      }
    }
  }
  return {instantiated.begin(), instantiated.end()};
}

bool InstantiationProbes::widen() {
  const std::size_t before = lines_.size();
  for (std::size_t name = 0; name < names_.size() && !is_widened_; ++name) {
    if (found_[name] || !names_[name].parameters.empty()) {
      continue;
    }
    // A method, a function that takes an rvalue, or a class.
    lines_.push_back({name, fmt::format("void metarel_probe_{}_address() "
                                        "{{ auto volatile address = &{}; }}",
                                        name, names_[name].name)});
    if (may_name_class(names_[name])) {
      lines_.push_back({name, fmt::format("template struct {};", names_[name].name)});
    }
  }
  is_widened_ = true;
  return lines_.size() > before;
}

} // namespace metarel::extractor
