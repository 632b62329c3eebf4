#include "driver/corpus/source_corpus.h"

#include "core/lists.h"
#include "core/paths.h"
#include "core/text.h"
#include "driver/pipeline/prediction.h"
#include "driver/pipeline/preparation.h"
#include "driver/pipeline/sweep.h"
#include "driver/storage/messages.h"
#include "driver/storage/serialise.h"
#include "laws/binding/bind.h"
#include "laws/notation/describe.h"
#include "model/corpus/corpus_folder.h"
#include "model/features/packing.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace metarel::driver {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_messages = 10;

/// A corpus has its own settings. Bitcode was compiled with them already.
Session session_within(const Session& outer, const fs::path& folder) {
  Session session{{.inputs = {folder}}, outer.listener, {}, outer.catalogue};
  session.request.jobs = outer.request.jobs;
  session.request.build.compiler_arguments = outer.request.build.compiler_arguments;
  if (fs::exists(folder / "metarel.toml")) {
    session.config = config::load_config(folder / "metarel.toml");
    session.config.relations.clear();
    if (std::ranges::none_of(model::corpus_files(folder),
                             [](const fs::path& file) { return file.extension() == ".bc"; })) {
      session.request.build.instantiations = session.config.instantiations;
    }
  }
  return session;
}

/// A cell may have been trimmed, and typed with backslashes.
fs::path as_any_cell(std::string file) {
  std::ranges::replace(file, '\\', '/');
  return fs::path(trim(file)).lexically_normal();
}

/// Finds the rows that name a function, in any letter case.
class RowIndex {
public:
  explicit RowIndex(const model::LabelTable& table) : table_(table) {
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
      rows_[lower_case(table.rows[row].function)].push_back(row);
    }
  }

  /// `file` is the unit's, relative to the corpus.
  [[nodiscard]] std::vector<std::size_t> rows_of(const Function& function,
                                                 const std::string& file) const {
    std::vector<std::size_t> found;
    for (const auto& name : std::set{lower_case(function.name), lower_case(function.symbol),
                                     lower_case(laws::short_name(function.name))}) {
      if (const auto named = rows_.find(name); named != rows_.end()) {
        std::ranges::copy_if(named->second, std::back_inserter(found), [&](std::size_t row) {
          const std::string& stated = table_.rows[row].file;
          const bool is_header =
              !file.ends_with(fs::path(function.location.file).filename().native());
          return stated.empty() || as_any_cell(stated) == as_any_cell(file) ||
                 (is_header && ("/" + function.location.file).ends_with("/" + stated));
        });
      }
    }
    return found;
  }

private:
  const model::LabelTable& table_;
  std::map<std::string, std::vector<std::size_t>> rows_;
};

/// The default target comes first, so a row that names none gets it. Letter case decides only
/// between names that differ in nothing else.
const Target* target_of(const model::LabelRow& row, const Signature& signature,
                        std::span<const Law> relations) {
  for (const bool exactly : {true, false}) {
    const auto alike = [=](const std::string& one, const std::string& other) {
      return exactly ? one == other : lower_case(one) == lower_case(other);
    };
    const auto found = std::ranges::find_if(relations, [&](const Law& relation) {
      return (row.of.empty() || alike(row.of, signature.variables[relation.target.of].name)) &&
             (row.on.empty() ||
              std::ranges::is_permutation(row.on, names_on(signature, relation.target), alike));
    });
    if (found != relations.end()) {
      return &found->target;
    }
  }
  return nullptr;
}

FunctionSubjects without_subjects(const Function& function, std::span<const std::size_t> rows,
                                  const std::string& problem) {
  FunctionSubjects subjects{function.name, function.symbol};
  for (const std::size_t row : rows) {
    subjects.rows.push_back({row, {}, problem});
  }
  return subjects;
}

/// Makes examples of the rows that name a batch's functions.
class RowReader {
public:
  RowReader(const Session& session, const extractor::Unit& unit, const model::LabelTable& table)
      : session_(session), unit_(unit), table_(table), kin_(unit, session.config),
        subjects_(unit.module()) {}

  FunctionSubjects read(const Function& listed, std::span<const std::size_t> rows) {
    const Function function = prepare(unit_, listed, session_.config).function;
    if (function.status == Status::skipped) {
      return without_subjects(function, rows, function.obstacle.cause);
    }
    const std::vector<Law> relations = laws::bind(session_.catalogue, function);
    const std::vector<laws::Kin> kin = kin_.kin_of(function, session_.templates);
    FunctionSubjects subjects{function.name, function.symbol};
    for (const std::size_t index : rows) {
      try {
        subjects.rows.push_back(
            {index, examples_for(table_.rows[index], function, relations, kin)});
      } catch (const UserError& error) {
        subjects.rows.push_back({index, {}, error.what()});
      }
    }
    return subjects;
  }

private:
  std::vector<model::Example> examples_for(const model::LabelRow& row, const Function& function,
                                           std::span<const Law> relations,
                                           std::span<const laws::Kin> kin) {
    const Target* const target = target_of(row, function.signature, relations);
    if (target == nullptr) {
      throw UserError(
          fmt::format("it has no target on \"{}\" of \"{}\"", fmt::join(row.on, " "), row.of));
    }
    std::vector<model::Example> examples;
    const auto add = [&](model::Subject subject, bool is_law) {
      model::Example example = model::make_example(row, std::move(subject));
      example.is_law = is_law;
      std::erase_if(example.labels,
                    [&](const auto& label) { return laws::is_proposed_id(label.first) != is_law; });
      examples.push_back(model::packed(std::move(example)));
    };
    const auto laws = static_cast<std::size_t>(std::ranges::count_if(
        row.labels, [](const auto& label) { return laws::is_proposed_id(label.first); }));
    if (laws == 0 || laws < row.labels.size()) {
      add(subjects_.for_target(function, *target), false);
    }
    const auto peer = std::ranges::find_if(kin, [&](const laws::Kin& one) {
      return cell_for(one.function.symbol) == cell_for(row.with) || one.function.name == row.with;
    });
    if (laws > 0 && !row.with.empty() && peer == kin.end()) {
      throw UserError(fmt::format("no law ties it to \"{}\"", row.with));
    }
    if (laws > 0) {
      add(subjects_.for_laws(function, target->of, peer == kin.end() ? nullptr : &peer->function),
          true);
    }
    return examples;
  }

  const Session& session_;
  const extractor::Unit& unit_;
  const model::LabelTable& table_;
  KinPreparer kin_;
  Subjects subjects_;
};

/// One function that a row may mean.
struct Match {
  std::string file;
  std::string symbol;
  bool is_exact = false;
  FunctionSubjects::Row row;
};

/// Keeps the best matches: those in the very file that the row names, of those the ones by full
/// name, and of those the ones that have the target.
void narrow(std::vector<Match>& matches, const model::LabelRow& row) {
  const auto prefer = [&](const auto& is_better) {
    if (std::ranges::any_of(matches, is_better)) {
      std::erase_if(matches, std::not_fn(is_better));
    }
  };
  prefer([&](const Match& match) { return match.file == row.file; });
  prefer([](const Match& match) { return match.is_exact; });
  prefer([](const Match& match) { return match.row.problem.empty(); });
  std::ranges::sort(matches, {},
                    [](const Match& match) { return std::tie(match.file, match.symbol); });
}

std::string first_of(std::vector<std::string> messages) {
  const std::size_t count = messages.size();
  if (count > most_messages) {
    messages.resize(most_messages);
    messages.push_back(fmt::format("... and {} more.", count - most_messages));
  }
  return fmt::format("{}", fmt::join(messages, "\n"));
}

std::vector<model::Example> examples_of(const model::LabelTable& table,
                                        std::vector<std::vector<Match>> matches,
                                        const SweptProject& swept, const Listener& listener) {
  const auto defined = mapped(swept.all_functions(), &Function::name);
  std::vector<model::Example> examples;
  std::vector<std::string> mistakes;
  std::vector<std::string> left_out;
  for (std::size_t index = 0; index < table.rows.size(); ++index) {
    const model::LabelRow& row = table.rows[index];
    std::vector<Match>& found = matches[index];
    const std::string place = fmt::format("{}, row {}", table.source, row.row);
    for (const Match& match : found) {
      if (match.row.is_own_failure) {
        throw MachineError(fmt::format("{}: {}", place, match.row.problem));
      }
    }
    narrow(found, row);
    if (found.empty()) {
      mistakes.push_back(mistakes.size() < most_messages
                             ? model::unknown_function_message(table, row, defined)
                             : "");
    } else if (!found[0].row.problem.empty()) {
      left_out.push_back(
          fmt::format("{}: {} is left out: {}", place, row.function, found[0].row.problem));
    } else if (found.size() > 1) {
      mistakes.push_back(fmt::format(
          "{}: \"{}\" may be {} in {}, or {} in {}. Say which in the columns function and file.",
          place, row.function, found[0].symbol, found[0].file, found[1].symbol, found[1].file));
    } else {
      for (model::Example& example : found[0].row.examples) {
        examples.emplace_back(std::move(example)).file = found[0].file;
      }
    }
  }
  listener.reject(swept.errors);
  if (!mistakes.empty()) {
    throw UserError(first_of(std::move(mistakes)));
  }
  if (!left_out.empty()) {
    listener.warn(first_of(std::move(left_out)));
  }
  return examples;
}

} // namespace

std::vector<model::Example> read_source_corpus(const Session& session, const fs::path& folder,
                                               const model::LabelTable& table) {
  const Session inner = session_within(session, folder);
  const bool has_pairs =
      std::ranges::any_of(table.rows, [](const model::LabelRow& row) { return !row.with.empty(); });
  const extractor::Project project =
      compile(inner, project_options(inner, false, has_pairs ? KinReach::all : KinReach::none));
  std::vector<std::string> files;
  files.reserve(project.unit_count());
  for (std::size_t unit = 0; unit < project.unit_count(); ++unit) {
    files.push_back(real_path_of(project.file_of(unit)).lexically_relative(real_path_of(folder)));
  }

  const RowIndex index(table);
  std::vector<std::vector<Match>> matches(table.rows.size());
  Sweep sweep{.activity = "reading"};
  sweep.choose = [&](std::size_t unit, std::span<const Function> listed) {
    std::vector<Function> chosen;
    std::ranges::copy_if(listed, std::back_inserter(chosen), [&](const Function& function) {
      return !index.rows_of(function, files[unit]).empty();
    });
    return chosen;
  };
  sweep.work = [&](const Batch& batch) {
    RowReader reader(inner, batch.unit, table);
    for (std::size_t position = 0; position < batch.functions.size(); ++position) {
      const Function& function = batch.functions[position];
      const auto rows = index.rows_of(function, files[batch.unit_index]);
      batch.answer(position, to_bytes(reader.read(function, rows)), false);
    }
  };
  sweep.answer_for_lost = [&](std::size_t unit, const Function& function,
                              const std::string& cause) {
    FunctionSubjects lost =
        without_subjects(function, index.rows_of(function, files[unit]),
                         fmt::format("metarel failed on {}: {}", function.name, cause));
    for (FunctionSubjects::Row& row : lost.rows) {
      row.is_own_failure = true;
    }
    return to_bytes(lost);
  };
  sweep.receive = [&](std::size_t unit, std::string_view answer, bool) {
    auto subjects = from_bytes<FunctionSubjects>(answer);
    for (FunctionSubjects::Row& row : subjects.rows) {
      const std::string& stated = table.rows[row.index].function;
      matches[row.index].push_back({files[unit], subjects.symbol,
                                    stated == subjects.name || stated == subjects.symbol,
                                    std::move(row)});
    }
  };
  const SweptProject swept =
      run_sweep(inner, project, sweep, runner::ProcessPool(inner.request.jobs));
  return examples_of(table, std::move(matches), swept, inner.listener);
}

} // namespace metarel::driver
