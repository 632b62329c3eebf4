# The plugin that clang loads. That process supplies clang and LLVM, so it links neither. Clang's
# headers are slow to compile, so it is one unit, and unoptimised.
file(GLOB sources CONFIGURE_DEPENDS *.cpp */*.cpp ../exchange/*.cpp
  ${PROJECT_SOURCE_DIR}/core/text.cpp ${PROJECT_SOURCE_DIR}/harness/adapter_text.cpp
  ${PROJECT_SOURCE_DIR}/harness/call_writer.cpp)
add_library(metarel_frontend MODULE ${sources})
set_target_properties(metarel_frontend PROPERTIES
  PREFIX "" UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
# Clang has no sanitizer's runtime to offer.
target_compile_options(metarel_frontend PRIVATE -O0 -fno-sanitize=all)
# Clang's classes must have the layout of its release.
target_compile_definitions(metarel_frontend PRIVATE NDEBUG)
# Symbols are bound at once, so that the server's forks need not each do that.
target_link_options(metarel_frontend PRIVATE -s -fno-sanitize=all LINKER:-Bsymbolic-functions,-z,now)
target_link_libraries(metarel_frontend PRIVATE metarel_options llvm_headers archive_headers)
