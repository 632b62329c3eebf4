metarel_library(analysis
  confirmation.cpp examination.cpp examine.cpp implication.cpp verdicts.cpp
  discovery/discover.cpp discovery/fitting.cpp discovery/forms.cpp
  findings/breakage.cpp findings/evidence.cpp findings/fragile.cpp findings/large_inputs.cpp
  findings/observations.cpp findings/regions.cpp findings/repairs.cpp findings/suspects.cpp
  findings/thresholds.cpp
  mutation/scoring.cpp mutation/selection.cpp mutation/silencing.cpp mutation/suite.cpp)
target_link_libraries(metarel_analysis PUBLIC metarel_relations)
target_precompile_headers(metarel_analysis REUSE_FROM metarel_relations)
