#pragma once

#include "driver/session/session.h"
#include "model/corpus/label_table.h"
#include "model/features/example.h"

#include <filesystem>
#include <vector>

namespace metarel::driver {

/// An example for each row, in the table's order, from the sources and IR in the folder. It forks,
/// and runs none of the code. Throws `UserError` for a row whose function is unknown or ambiguous.
/// A row whose target the function does not have is left out, with a warning. A function on
/// which metarel itself fails is a `MachineError`.
[[nodiscard]] std::vector<model::Example> read_source_corpus(const Session& session,
                                                             const std::filesystem::path& folder,
                                                             const model::LabelTable& table);

/// A symbol without what linking has added to it, as the column `with` has it.
[[nodiscard]] inline std::string cell_for(const std::string& symbol) {
  return symbol.substr(0, symbol.find('.'));
}

} // namespace metarel::driver
