metarel_library(export)
target_link_libraries(metarel_export
  PUBLIC metarel_core
  PRIVATE metarel_relations metarel_report ${CMAKE_DL_LIBS})

foreach(part assertions call claim explain inputs invoke judge numbers process random trial value
    variable)
  metarel_embed(metarel_export gtest_${part} support/${part}.h)
endforeach()
