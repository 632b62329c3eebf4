// libFuzzer's entry for each reader of users' text. $PARSER chooses one. A reader may refuse its
// input with a UserError; any other exception, and any report of a sanitizer, is a fault.
#include "config/baseline.h"
#include "config/config.h"
#include "core/descriptor.h"
#include "core/error.h"
#include "extractor/exchange/documentation.h"
#include "extractor/lexer/source_tokens.h"
#include "extractor/project/input/outline.h"
#include "laws/notation/catalogue.h"
#include "model/corpus/label_table.h"
#include "model/storage/model_json.h"
#include "report/documents.h"
#include "report/json/run.h"
#include "report/terminal/run.h"

#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>
#include <map>
#include <stdexcept>

namespace metarel {
namespace {

void ensure(bool holds, const char* what) {
  if (!holds) {
    throw std::logic_error(what);
  }
}

/// For the readers that take a path.
class MemoryFile {
public:
  explicit MemoryFile(std::string_view content) : file_(memfd_create("input", 0)) {
    ensure(file_.write_all(content), "the input fits in memory");
  }
  [[nodiscard]] std::string path() const { return "/proc/self/fd/" + std::to_string(file_.get()); }

private:
  Descriptor file_;
};

void fuzz_relation(std::string_view text) {
  try {
    const laws::Relation relation = laws::parse_relation("id", text, Origin::user);
    const std::string printed = laws::to_text(relation.claim);
    const laws::Relation again = laws::parse_relation("id", printed, Origin::user);
    ensure(laws::to_text(again.claim) == printed, "a printed relation reads back the same");
  } catch (const laws::NotationError& error) {
    ensure(error.column() >= 1, "columns count from 1");
  }
}

void fuzz_settings(std::string_view text) {
  const config::Config config = config::parse_config(text, "metarel.toml");
  std::vector<Function> functions(1);
  functions[0].name = "mean";
  const std::vector<std::string> parameters{"x", "n"};
  static_cast<void>(config.settings_for(functions[0], parameters).hash());
  static_cast<void>(config.unmatched(functions));
}

void fuzz_baseline(std::string_view text) {
  static_cast<void>(config::Baseline::read(MemoryFile(text).path()));
}

void fuzz_labels(std::string_view text) {
  static const std::vector<std::string> ids = laws::Catalogue().ids();
  static_cast<void>(model::format_labels(model::parse_labels(text, "labels.csv", ids)));
}

void fuzz_model(std::string_view text) {
  static_cast<void>(model::corpora_from_json(text, "model.json"));
  static_cast<void>(model::model_from_json(text, "model.json"));
}

/// `merge` writes every report from what it has read.
void fuzz_report(std::string_view text) {
  const RunResult run = report::read_json(MemoryFile(text).path());
  const TextSink discard = [](std::string_view) {};
  for (const auto write : {report::write_json, report::write_html, report::write_markdown,
                           report::write_sarif, report::write_mutation_report}) {
    write(run, discard);
  }
  report::write_terminal(run, {.all = true}, discard);
}

void fuzz_source(std::string_view bytes) {
  const std::string text(bytes);
  static_cast<void>(extractor::outline_of(text));
  extractor::SourceTokens tokens(text);
  for (auto token = tokens.next(); !token.text.empty(); token = tokens.next()) {
    const auto place = static_cast<std::size_t>(token.text.data() - text.data());
    static_cast<void>(extractor::documentation_of(text, tokens.comments(), place));
  }
}

auto chosen_parser() {
  const std::map<std::string_view, void (*)(std::string_view)> parsers{
      {"relation", fuzz_relation}, {"settings", fuzz_settings}, {"baseline", fuzz_baseline},
      {"labels", fuzz_labels},     {"model", fuzz_model},       {"report", fuzz_report},
      {"source", fuzz_source}};
  const char* name = std::getenv("PARSER");
  ensure(name != nullptr && parsers.contains(name), "$PARSER names a parser");
  return parsers.at(name);
}

} // namespace
} // namespace metarel

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const auto parser = metarel::chosen_parser();
  try {
    parser({reinterpret_cast<const char*>(bytes), size});
  } catch (const metarel::UserError& error) {
    metarel::ensure(*error.what() != '\0', "a refusal has a message");
  }
  return 0;
}
