#include "cli/commands/commands.h"
#include "cli/console/destinations.h"
#include "cli/console/streams.h"
#include "core/lists.h"
#include "report/catalogue.h"
#include "report/terminal/run.h"

#include <unistd.h>

namespace metarel::cli {

ExitCode run_relations(const Arguments& arguments, const driver::Session& session) {
  const auto own = mapped(session.config.relations, &config::UserRelation::relation);
  deliver(arguments.outputs.json,
          report::catalogue_json(session.catalogue, session.templates, own));
  if (output_is_free(arguments)) {
    print(report::catalogue_text(session.catalogue, session.templates, own,
                                 report::wants_colour(STDOUT_FILENO)));
  }
  return ExitCode::done;
}

} // namespace metarel::cli
