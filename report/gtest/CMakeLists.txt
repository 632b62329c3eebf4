metarel_library(gtest
  cpp_text.cpp example.cpp export.cpp exposure.cpp native_call.cpp relation_body.cpp
  relation_test.cpp subject.cpp support_text.cpp
  rehearsal/live_relation.cpp rehearsal/live_subject.cpp rehearsal/rehearsal.cpp)
target_link_libraries(metarel_gtest
  PUBLIC metarel_core
  PRIVATE metarel_relations metarel_report ${CMAKE_DL_LIBS})
target_precompile_headers(metarel_gtest PRIVATE <fmt/format.h> <algorithm> <filesystem> <map> <set>
  <sstream>)

foreach(part assertions call claim explain inputs invoke judge numbers process random trial value
    variable)
  metarel_embed(metarel_gtest gtest_${part} support/${part}.h)
endforeach()
