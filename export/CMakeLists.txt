metarel_library(export)
target_link_libraries(metarel_export PUBLIC metarel_core PRIVATE metarel_engine metarel_harness
  metarel_report)

set(carried ${CMAKE_CURRENT_BINARY_DIR}/carried.txt)
file(GLOB_RECURSE carriable CONFIGURE_DEPENDS support/* ../core/* ../engine/*)
add_custom_command(OUTPUT ${carried}
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${carried}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/carry.cmake
  DEPENDS carry.cmake ${carriable} VERBATIM)
metarel_embed(metarel_export carried ${carried})
metarel_embed(metarel_export cmake_fragment metarel_tests.cmake)
