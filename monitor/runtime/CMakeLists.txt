# What a monitored program is linked with. It has a C++ library of its own and shows only its hooks,
# so that it never meets the program's allocator.
file(GLOB sources CONFIGURE_DEPENDS *.cpp ../exchange/*.cpp)
foreach(source core/descriptor core/number core/signature engine/call/call engine/call/cells
    engine/draw/arguments engine/draw/forms)
  list(APPEND sources ${PROJECT_SOURCE_DIR}/${source}.cpp)
endforeach()
add_library(metarel_runtime MODULE ${sources})
set_target_properties(metarel_runtime PROPERTIES
  PREFIX "" UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(metarel_runtime PRIVATE
  -O2 -ffunction-sections -fno-semantic-interposition -ftls-model=initial-exec -fno-sanitize=all)
target_link_options(metarel_runtime PRIVATE -s -static-libstdc++ -fno-sanitize=all
  LINKER:--gc-sections,-z,now,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_libraries(metarel_runtime PRIVATE metarel_options archive_headers)
