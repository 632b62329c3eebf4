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

# The first build is part of the first run. -O1 compiles in two thirds of the time of -O2, and most
# of a run is spent in clang, LLVM and the kernel. These layers hold the loops of checking and learning.
set(hot_layers core engine laws facts kernels model)
# These read a few lines once, with libraries that are slow to optimise.
set(cold_layers config cli)

# metarel_optimise(TARGET LAYER) gives TARGET the layer's level in a release.
function(metarel_optimise target layer)
  if(layer IN_LIST hot_layers)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O2>)
  elseif(layer IN_LIST cold_layers)
    target_compile_options(${target} PRIVATE -O0)
  endif()
endfunction()

# metarel_unite(TARGET [SUBFOLDER...]) compiles TARGET's sources as one unit, and each SUBFOLDER's as
# another. Most of a compile goes on headers and their templates, which a unit pays for once.
function(metarel_unite target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    string(REGEX MATCH "^[^/]*" group ${source})
    if(NOT group IN_LIST ARGN)
      set(group main)
    endif()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# metarel_library(FOLDER [EXCEPT SOURCE...] [APART SUBFOLDER...]) makes metarel_FOLDER from the
# sources below the folder. Each subfolder that is APART is a unit of its own.
function(metarel_library folder)
  cmake_parse_arguments(PARSE_ARGV 1 library "" "" "EXCEPT;APART")
  file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.cpp)
  list(REMOVE_ITEM sources ${library_EXCEPT})
  add_library(metarel_${folder} STATIC ${sources})
  metarel_unite(metarel_${folder} ${library_APART})
  metarel_optimise(metarel_${folder} ${folder})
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
