#include "report/common/summary_json.h"

namespace metarel::report {

void write_summary_json(JsonWriter& json, const Summary& summary) {
  json.object("summary", [&] {
    json.object("functions", [&] {
      json.member("total", summary.functions);
      json.member("ok", summary.ok);
      json.member("not_run", summary.not_run);
      json.member("skipped", summary.skipped);
      json.member("unfamiliar", summary.unfamiliar);
      json.member("suspected", summary.suspected);
      json.member("regressed", summary.regressed);
      json.member("differing", summary.differing);
    });
    json.objects("causes", summary.causes, [&](const Summary::Cause& cause) {
      json.member("status", cause.status);
      json.member("cause", cause.cause);
      json.member("functions", cause.functions);
    });
    json.object("relations", [&] {
      json.member("total", summary.relations);
      json.member("predicted", summary.predicted);
      json.member("held", summary.held);
      json.member("violated", summary.violated);
      json.member("inconclusive", summary.inconclusive);
      json.member("predicted_and_held", summary.predicted_and_held);
      json.member("predicted_but_violated", summary.predicted_but_violated);
      json.member("selected", summary.selected);
    });
    json.object("findings", [&] {
      json.member("regressions", summary.regressions);
      json.member("suspects", summary.suspects);
      json.member("fragile", summary.fragile);
      json.member("accepted", summary.accepted);
      json.member("broken_requirements", summary.broken_requirements);
      json.member("unjudged_requirements", summary.unjudged_requirements);
      json.member("incidents", summary.incidents);
    });
    json.object("mutants", [&] {
      json.member("total", summary.mutants);
      json.member("killed", summary.killed);
      json.member("survived", summary.survived);
      json.member("crashed", summary.crashed);
      json.member("unchanged", summary.unchanged);
      json.member("silenced", summary.silenced);
      json.member("score", summary.score());
    });
    json.object("scores", [&] {
      json.member("predicted", summary.share(summary.kills.predicted));
      json.member("held", summary.share(summary.kills.held));
      json.member("literature", summary.share(summary.kills.literature));
      json.member("selected", summary.share(summary.kills.selected));
      if (summary.kills.unseen) {
        json.member("unseen", summary.share(*summary.kills.unseen));
      }
    });
  });
}

} // namespace metarel::report
