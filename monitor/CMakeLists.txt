file(GLOB runtime RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS runtime/*.cpp)
metarel_library(monitor EXCEPT ${runtime})
llvm_map_components_to_libnames(monitor_llvm analysis bitwriter core linker support transformutils)
target_link_libraries(metarel_monitor PUBLIC metarel_core metarel_extractor
  PRIVATE metarel_harness metarel_runner archive_headers llvm_headers ${monitor_llvm})

add_subdirectory(runtime)
metarel_embed(metarel_monitor monitor_runtime ${CMAKE_CURRENT_BINARY_DIR}/runtime/metarel_runtime.so)
add_dependencies(metarel_monitor metarel_runtime)
