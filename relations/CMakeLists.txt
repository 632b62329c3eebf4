metarel_library(relations
  catalogue.cpp describe.cpp parser.cpp printer.cpp syntax.cpp
  binding/bind.cpp binding/binder.cpp binding/fit.cpp binding/targets.cpp)
metarel_embed(metarel_relations catalogue catalogue.txt)
target_link_libraries(metarel_relations PUBLIC metarel_core)
target_precompile_headers(metarel_relations PRIVATE
  <fmt/format.h> <algorithm> <cmath> <functional> <map> <optional> <span> <vector>)
