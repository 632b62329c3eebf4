metarel_library(facts
  describe.cpp graph_index.cpp interpreter.cpp slice.cpp view.cpp
  domains/fingerprints.cpp domains/growth.cpp domains/interval.cpp domains/order.cpp
  domains/projection.cpp domains/setting.cpp domains/slope.cpp domains/stand_ins.cpp
  domains/symmetry.cpp domains/trend.cpp
  terms/arrays.cpp terms/control_flow.cpp terms/guards.cpp terms/identities.cpp terms/lowering.cpp
  terms/median.cpp terms/polynomial.cpp terms/program.cpp terms/recurrences.cpp
  terms/simplification.cpp terms/translation.cpp)
target_link_libraries(metarel_facts PUBLIC metarel_core)
target_precompile_headers(metarel_facts PRIVATE
  <algorithm> <cmath> <functional> <map> <optional> <span> <string> <unordered_map> <vector>)
