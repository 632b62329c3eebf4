#include "extractor/project/compile/instantiate.h"

#include "core/text.h"
#include "extractor/lexer/source_tokens.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace metarel::extractor {
namespace {

constexpr std::size_t longest_instantiation = 2000;
/// Each costs a compilation, and a misspelt name would try them all.
constexpr std::size_t most_blind_hosts = 8;

InstantiationName parse_instantiation(const std::string& given) {
  const std::string text(trim(given));
  std::string identifier;
  int angles = 0;
  int brackets = 0;
  std::size_t name_size = text.size();
  SourceTokens tokens(text);
  for (SourceToken token = tokens.next(); !token.text.empty(); token = tokens.next()) {
    const bool is_outside = angles == 0 && brackets == 0;
    if (is_outside && token.kind == SourceToken::Kind::word) {
      identifier = token.text;
    } else if (is_outside && token.text == "(") {
      name_size = static_cast<std::size_t>(token.text.data() - text.data());
    }
    brackets += static_cast<int>(token.text == "(") - static_cast<int>(token.text == ")");
    angles += static_cast<int>(token.text == "<") -
              (is_in_list(token.text, "> >>") ? static_cast<int>(token.text.size()) : 0);
  }
  if (text.size() > longest_instantiation || text.find_first_of(";{}#\"\\/\r\n") != text.npos ||
      angles != 0 || brackets != 0 || identifier.empty() ||
      (name_size == text.size() ? text.find('<') == text.npos : !text.ends_with(')'))) {
    throw UserError(fmt::format("\"{}\" does not name an instantiation. Give a template with its "
                                "arguments, such as 'stats::mean<std::vector<double>>'.",
                                given.substr(0, longest_instantiation)));
  }
  return {text.substr(0, name_size), text.substr(name_size), identifier};
}

class Instantiator {
public:
  Instantiator(FileSet& files, std::span<const std::string> names) : files_(files) {
    std::ranges::transform(names, std::back_inserter(open_), parse_instantiation);
  }

  /// Tries the open names that the host's text mentions, or else those that it does not. Returns
  /// whether it gave some, and so stays among the files.
  bool try_host(Compilation host, bool where_mentioned) {
    for (const InstantiationName& name : open_) {
      if (files_.outlines().mentions_any(host.input.real, {name.identifier}) == where_mentioned) {
        host.instantiations.push_back(name);
        host.as_cpp20 = host.as_cpp20 || name.text().find("std::span") != std::string::npos;
      }
    }
    if (host.instantiations.empty()) {
      return false;
    }
    host.language = Language::cpp;
    files_.add_source(host);
    files_.finish();
    const FileSet::Entry& entry = files_.entries().back();
    const std::size_t before = open_.size();
    for (const InstantiationName& name : host.instantiations) {
      const std::string text = name.text();
      if (entry.compiled && !entry.compiled->report.missing.contains(text)) {
        std::erase_if(open_, [&](const InstantiationName& open) { return open.text() == text; });
      } else {
        causes_.try_emplace(text, host.input.shown,
                            entry.compiled ? entry.compiled->report.missing.at(text) : entry.error);
      }
    }
    if (open_.size() == before) {
      files_.entries().pop_back();
    }
    return open_.size() < before;
  }

  void add_errors(std::vector<InputError>& errors) {
    for (const InstantiationName& name : open_) {
      const auto [file, cause] =
          causes_.try_emplace(name.text(), name.text(), "no input is C++").first->second;
      errors.push_back(
          {file,
           fmt::format("cannot instantiate {}: {}\nName the header that defines the template, "
                       "and give its namespace and all its arguments. To pick an overload, "
                       "add its parameters' types, as in 'sum<double>(const double*, int)'.",
                       name.text(),
                       cause.empty() ? "no such template is defined for these arguments" : cause)});
    }
  }

private:
  FileSet& files_;
  std::vector<InstantiationName> open_;
  std::map<std::string, InputError> causes_;
};

} // namespace

void add_instantiations(FileSet& files, WorkList& work, std::span<const std::string> names) {
  Instantiator instantiator(files, names);
  std::set<const Compilation*> taken;
  for (const bool where_mentioned : {true, false}) {
    std::size_t tried = 0;
    for (const std::vector<Compilation>* inputs : {&work.headers, &work.sources}) {
      for (const Compilation& host : *inputs) {
        if ((host.language == Language::cpp || host.language_is_guess) &&
            (where_mentioned || ++tried <= most_blind_hosts) &&
            instantiator.try_host(host, where_mentioned)) {
          taken.insert(&host);
        }
      }
    }
  }
  std::erase_if(work.sources, [&](const Compilation& source) { return taken.contains(&source); });
  instantiator.add_errors(work.errors);
}

} // namespace metarel::extractor
