#include "extractor/project/compile/instantiate.h"

#include "extractor/project/text/source_tokens.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace metarel::extractor {
namespace {

/// Each costs a compilation, and a misspelt name would try them all.
constexpr std::size_t most_blind_hosts = 8;

/// Compiles the probes after one file, until they neither fail nor can be improved.
std::optional<FileSet::Entry> probe_in(FileSet& files, Compilation host,
                                       InstantiationProbes& probes, std::string& failure) {
  std::optional<FileSet::Entry> best;
  for (bool again = true; again;) {
    host.epilogue = probes.code();
    CompilerOutput output;
    files.compiler().submit(host, [&](Compilation tried, CompilerOutput result) {
      host = std::move(tried);
      output = std::move(result);
    });
    files.finish();
    if (output.succeeded) {
      best = {.compilation = host,
              .compiled = files.index(host, std::move(output), [&](llvm::Module& module) {
                return probes.instantiated_in(module);
              })};
      again = probes.widen();
    } else if (files.report_breakdown(host.input, output)) {
      failure = output.breakdown;
      again = false;
    } else if (again = probes.drop_refused(output.diagnostics); !again) {
      failure = explain_compile_error(output.diagnostics);
    }
  }
  return best;
}

bool has_word(std::string_view text, std::string_view word) {
  SourceTokens tokens(text);
  SourceToken token = tokens.next();
  while (token.kind != SourceToken::Kind::end && token.text != word) {
    token = tokens.next();
  }
  return token.kind != SourceToken::Kind::end;
}

/// The inputs that can be C++, headers first.
std::vector<Compilation> possible_hosts(const WorkList& work, Sketches& sketches) {
  std::vector<Compilation> hosts;
  for (const std::vector<Compilation>* inputs : {&work.headers, &work.sources}) {
    for (Compilation host : *inputs) {
      if (host.language == Language::cpp || host.language_is_guess) {
        choose_how_to_compile(host, sketches);
        host.language = Language::cpp;
        host.emission = Emission::used;
        hosts.push_back(std::move(host));
      }
    }
  }
  return hosts;
}

/// The probes list only what they name, so a header that brings plain functions too is compiled
/// once more without them.
void add_plain_functions(FileSet& files, const Ownership& ownership, Sketches& sketches) {
  std::vector<Compilation> headers;
  std::set<std::filesystem::path> taken;
  for (const FileSet::Entry& entry : files.entries()) {
    const InputFile& input = entry.compilation.input;
    if (!entry.compiled || entry.compiled->is_provider || !is_header(input.kind)) {
      continue;
    }
    const Provenance& provenance = entry.compiled->provenance;
    const auto has_some = [&](const std::filesystem::path& file) {
      const Sketch& sketch = sketches.of(file);
      return (sketch.defines_plain_functions() || sketch.is_opaque) &&
             ownership.standing_of(file, provenance) == Standing::own;
    };
    if (std::ranges::any_of(provenance.user_files, has_some) && taken.insert(input.real).second) {
      headers.push_back(entry.compilation);
    }
  }
  for (Compilation& header : headers) {
    header.epilogue.clear();
    files.add_source(std::move(header));
  }
}

class Instantiator {
public:
  Instantiator(FileSet& files, std::vector<InstantiationName> names)
      : files_(files), open_(std::move(names)) {}

  /// Tries the open names that the host's text mentions, or else those that it does not.
  void try_host(Compilation host, bool where_mentioned) {
    if (open_.empty()) {
      return;
    }
    const std::string text = source_text_of(host.input.real);
    std::vector<InstantiationName> names;
    for (const InstantiationName& name : open_) {
      if (has_word(text, name.identifier) == where_mentioned) {
        names.push_back(name);
        host.as_cpp20 = host.as_cpp20 || name.text.find("std::span") != std::string::npos;
      }
    }
    if (names.empty()) {
      return;
    }
    InstantiationProbes probes(std::move(names));
    std::string failure;
    std::optional<FileSet::Entry> entry = probe_in(files_, host, probes, failure);
    for (std::size_t at = 0; at < probes.names().size(); ++at) {
      const std::string& name = probes.names()[at].text;
      if (probes.is_found(at)) {
        std::erase_if(open_, [&](const InstantiationName& open) { return open.text == name; });
      } else {
        const std::string& complaint = probes.complaint_about(at);
        causes_.try_emplace(name, InputError{host.input.shown, entry ? complaint : failure});
      }
    }
    if (entry && !entry->compiled->definitions.empty()) {
      files_.entries().push_back(std::move(*entry));
    }
  }

  std::vector<InputError> errors() {
    std::vector<InputError> errors;
    for (const InstantiationName& name : open_) {
      const auto [file, cause] =
          causes_.try_emplace(name.text, InputError{name.text, "no input is C++"}).first->second;
      errors.push_back(
          {file,
           fmt::format("cannot instantiate {}: {}\nName the header that defines the template, "
                       "and give its namespace and all its arguments. To pick an overload, "
                       "add its parameters' types, as in 'sum<double>(const double*, int)'. Where "
                       "some of a class does not compile, name the others, as in 'Box<int>::area'.",
                       name.text, cause.empty() ? "no such template is defined" : cause)});
    }
    return errors;
  }

private:
  FileSet& files_;
  std::vector<InstantiationName> open_;
  std::map<std::string, InputError> causes_;
};

} // namespace

std::vector<InputError> add_instantiations(FileSet& files, const WorkList& work,
                                           std::vector<InstantiationName> names,
                                           Sketches& sketches) {
  if (names.empty()) {
    return {};
  }
  Instantiator instantiator(files, std::move(names));
  std::vector<Compilation> hosts = possible_hosts(work, sketches);
  for (const Compilation& host : hosts) {
    instantiator.try_host(host, true);
  }
  hosts.resize(std::min(hosts.size(), most_blind_hosts));
  for (const Compilation& host : hosts) {
    instantiator.try_host(host, false);
  }
  add_plain_functions(files, work.ownership, sketches);
  return instantiator.errors();
}

} // namespace metarel::extractor
