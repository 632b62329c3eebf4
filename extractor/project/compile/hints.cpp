#include "extractor/project/compile/hints.h"

#include "core/paths.h"

#include <fmt/format.h>

namespace metarel::extractor {
namespace {

using Templates = decltype(FrontendReport::templates);

/// Those that were tried for the usual types, and took none.
void note_refusing_templates(const Templates& templates, const std::set<std::string>& settled,
                             const std::set<Templates::key_type>& instantiated,
                             LoadedProject& project) {
  std::vector<const Templates::value_type*> left;
  for (const auto& one : templates) {
    if (!instantiated.contains(one.first) && settled.contains(one.first.first)) {
      left.push_back(&one);
    }
  }
  if (!left.empty()) {
    project.notes.push_back(fmt::format(
        "{} of {} templates did not compile for `double` or `float`, the first in {}. To analyse "
        "one, name it with its namespace and its arguments, as in --instantiate '{}<TYPE>'.",
        left.size(), templates.size(), shown_path_of(left.front()->first.first),
        left.front()->second.empty() ? "NAME" : left.front()->second));
  }
}

/// Returns whether a file has templates that were never tried.
bool note_untouched_templates(const WorkList& work, Outlines& outlines, const Templates& templates,
                              const std::set<std::string>& touched, LoadedProject& project) {
  std::vector<const InputFile*> untouched;
  std::string example;
  for (const std::vector<Compilation>* inputs : {&work.headers, &work.sources}) {
    for (const Compilation& compilation : *inputs) {
      const std::string file = compilation.input.real;
      const auto own = std::ranges::subrange(templates.lower_bound({file, 0}),
                                             templates.upper_bound({file, -1}));
      // A header of nothing but templates may not have been compiled.
      if (touched.contains(file) || (own.empty() && !outlines.of(file).has_templates)) {
        continue;
      }
      for (const auto& [place, name] : own) {
        example = untouched.empty() && example.empty() ? name : example;
      }
      untouched.push_back(&compilation.input);
    }
  }
  if (!untouched.empty()) {
    project.notes.push_back(fmt::format(
        "The templates of {}{} are left out. Name an instantiation with its namespace, as in "
        "--instantiate '{}<double>'.",
        untouched.front()->shown,
        untouched.size() == 1 ? "" : fmt::format(" and {} more", untouched.size() - 1),
        example.empty() ? "NAME" : example));
  }
  return !untouched.empty();
}

} // namespace

void add_hints(const WorkList& work, Outlines& outlines, LoadedProject& project) {
  std::set<std::string> settled;
  std::set<std::string> touched;
  Templates templates;
  std::set<Templates::key_type> instantiated;
  bool has_functions = false;
  for (const CompiledFile& file : project.files) {
    templates.insert(file.report.templates.begin(), file.report.templates.end());
    settled.insert(file.report.settled.begin(), file.report.settled.end());
    for (const Definition& definition : file.definitions) {
      has_functions = has_functions || definition.is_listed;
      if (definition.is_instantiation) {
        touched.insert(definition.file);
        instantiated.emplace(definition.file, definition.function.location.line);
      }
    }
    for (const auto& [name, error] : file.report.partial) {
      project.notes.push_back(
          fmt::format("Some of {} does not compile, and is left out: {}.", name, error));
    }
    if (file.lacks_additions) {
      project.notes.push_back(
          fmt::format("Clang crashed on the calls and instances that metarel adds to {}, so its "
                      "methods are not run and its templates are left out. Name the instances to "
                      "analyse with --instantiate.",
                      file.input.shown));
    }
  }
  if (!project.errors.empty() && !has_functions) {
    return;
  }
  touched.insert(settled.begin(), settled.end());
  note_refusing_templates(templates, settled, instantiated, project);
  if (!note_untouched_templates(work, outlines, templates, touched, project) && templates.empty() &&
      !has_functions && !work.headers.empty() && work.sources.empty()) {
    project.notes.emplace_back(
        "The headers define no function. Name the sources that define what they declare.");
  }
}

void add_verdicts_on(std::span<const ObjectRule> rules, LoadedProject& project) {
  for (const ObjectRule& rule : rules) {
    std::optional<InputError> verdict;
    for (const CompiledFile& file : project.files) {
      const auto met = file.report.rules.find(rule.origin);
      // A file may see only some of a struct's functions.
      if (met != file.report.rules.end() && (!verdict || met->second.empty())) {
        verdict = {file.input.shown, met->second};
      }
    }
    if (!verdict) {
      project.notes.push_back(fmt::format("{}: no function takes a class or struct named \"{}\". "
                                          "Check the name.",
                                          rule.origin, rule.pattern));
    } else if (!verdict->message.empty()) {
      project.errors.push_back({verdict->file, rule.origin + ": " + verdict->message});
    }
  }
}

} // namespace metarel::extractor
