# The flags of all of the project's own source.
add_library(metarel_options INTERFACE)
target_include_directories(metarel_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(metarel_options INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-missing-field-initializers
  -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=
  $<$<BOOL:${METAREL_WERROR}>:-Werror>
  # g++ 12 reports these falsely inside std::string and std::optional.
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized>
  # g++ takes a source that a unit includes for a header.
  $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

# metarel_unite(TARGET) compiles each subfolder of TARGET as one unit. Most of a compile goes on
# headers and their templates, so this takes a third of the time.
function(metarel_unite target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    get_filename_component(folder ${source} DIRECTORY)
    string(MAKE_C_IDENTIFIER "in_${folder}" group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# metarel_library(FOLDER [EXCEPT SOURCE...]) makes metarel_FOLDER from the sources below the folder.
function(metarel_library folder)
  cmake_parse_arguments(PARSE_ARGV 1 library "" "" EXCEPT)
  file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.cpp)
  list(REMOVE_ITEM sources ${library_EXCEPT})
  add_library(metarel_${folder} STATIC ${sources})
  metarel_unite(metarel_${folder})
  target_link_libraries(metarel_${folder} PRIVATE metarel_options fmt::fmt)
  target_include_directories(metarel_${folder} PUBLIC ${PROJECT_SOURCE_DIR})
endfunction()

# metarel_embed(TARGET NAME FILE) gives TARGET the header "embedded/NAME.h", in which
# `std::string_view metarel::embedded::NAME()` returns FILE's bytes, aligned to 16.
function(metarel_embed target name file)
  get_filename_component(file ${file} ABSOLUTE)
  set(folder ${PROJECT_BINARY_DIR}/generated)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded.h.in ${folder}/embedded/${name}.h @ONLY)
  add_custom_command(OUTPUT ${folder}/embedded/${name}.cpp
    COMMAND ${CMAKE_COMMAND} -Dname=${name} -Dfile=${file} -Doutput=${folder}/embedded/${name}.cpp
      -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${file} ${PROJECT_SOURCE_DIR}/cmake/embedded.cpp.in VERBATIM)
  target_sources(${target} PRIVATE ${folder}/embedded/${name}.cpp)
  target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()
