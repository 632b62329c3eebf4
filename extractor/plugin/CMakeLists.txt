# `opt` supplies LLVM, so the plugin takes the extractor's archive without what that links.
set_target_properties(metarel_core metarel_extractor PROPERTIES POSITION_INDEPENDENT_CODE ON)
add_library(metarel_plugin MODULE plugin.cpp)
set_target_properties(metarel_plugin PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(metarel_plugin PRIVATE METAREL_VERSION="${PROJECT_VERSION}")
target_compile_options(metarel_plugin PRIVATE -O0)
target_link_libraries(metarel_plugin PRIVATE
  $<TARGET_FILE:metarel_extractor> metarel_core metarel_options llvm_headers fmt::fmt)
add_dependencies(metarel_plugin metarel_extractor)
