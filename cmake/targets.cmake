# The flags of all of the project's own source.
add_library(metarel_options INTERFACE)
target_include_directories(metarel_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(metarel_options INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-missing-field-initializers
  -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=
  $<$<BOOL:${METAREL_WERROR}>:-Werror>
  # g++ 12 reports these falsely inside std::string and std::optional.
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized>)

# metarel_library(FOLDER SOURCE...) makes the folder's target, metarel_FOLDER.
function(metarel_library folder)
  add_library(metarel_${folder} STATIC ${ARGN})
  target_link_libraries(metarel_${folder} PRIVATE metarel_options fmt::fmt)
  target_include_directories(metarel_${folder} PUBLIC ${PROJECT_SOURCE_DIR})
endfunction()

# metarel_embed(TARGET NAME FILE) gives TARGET the header "embedded/NAME.h", in which
# `std::string_view metarel::embedded::NAME()` returns FILE's bytes, aligned to 16.
function(metarel_embed target name file)
  get_filename_component(file ${file} ABSOLUTE)
  set(folder ${PROJECT_BINARY_DIR}/generated)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded.h.in ${folder}/embedded/${name}.h @ONLY)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded.cpp.in ${folder}/embedded/${name}.cpp @ONLY)
  target_sources(${target} PRIVATE ${folder}/embedded/${name}.cpp)
  set_source_files_properties(${folder}/embedded/${name}.cpp TARGET_DIRECTORY ${target}
    PROPERTIES OBJECT_DEPENDS ${file} SKIP_PRECOMPILE_HEADERS ON)
  target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()
