#pragma once

#include "core/program_graph.h"
#include "core/signature.h"
#include "core/target.h"
#include "model/corpus/label_table.h"
#include "model/features/example.h"

#include <filesystem>
#include <functional>
#include <vector>

namespace metarel::model {

/// `facts::view_from`.
using MakeView = std::function<ProgramGraph(const ProgramGraph&, const Signature&, const Target&)>;

/// Whether the corpus has `graphs/*.dot` in place of sources.
[[nodiscard]] bool is_graph_corpus(const std::filesystem::path& folder);

/// An example for each row, from `graphs/FUNCTION.dot`, whose nodes are Jimple statements.
/// Throws `UserError` for a graph that is missing or cannot be read.
[[nodiscard]] std::vector<Example> read_graph_corpus(const std::filesystem::path& folder,
                                                     const LabelTable& table,
                                                     const MakeView& make_view);

} // namespace metarel::model
