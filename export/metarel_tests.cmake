# include() this file, and then call
#
#   metarel_add_exported_tests(NAME LIBRARY)
#
# It makes the program NAME from the tests in this folder, and gives each test to CTest. LIBRARY is
# the static or shared library that has the code, and the tests are compiled with its flags.

function(metarel_add_exported_tests name library)
  if(NOT TARGET GTest::gtest_main)
    find_package(GTest REQUIRED)
  endif()
  set(folder "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  set(made "${CMAKE_CURRENT_BINARY_DIR}/${name}.sources")
  file(GLOB tests CONFIGURE_DEPENDS "${folder}/*_test.cpp")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${tests})

  # The engine is compiled once, rather than with each file.
  file(CONFIGURE OUTPUT "${made}/engine.cpp"
    CONTENT "#define METAREL_DEFINE_ENGINE\n#include \"metarel_tests.h\"\n")
  add_executable(${name} ${tests} "${made}/engine.cpp")

  # Static functions are reached by compiling their source again, through the file of its tests.
  foreach(test IN LISTS tests)
    get_filename_component(file "${test}" NAME)
    file(STRINGS "${test}" lines REGEX "^// (cc -x c|c\\+\\+) -DMETAREL_EXPOSE=[0-9]+ ")
    foreach(line IN LISTS lines)
      string(REGEX MATCH "[0-9]+" number "${line}")
      set(source "${made}/${file}.${number}.cpp")
      if(line MATCHES "^// cc")
        set(source "${made}/${file}.${number}.c")
      endif()
      file(CONFIGURE OUTPUT "${source}"
        CONTENT "#define METAREL_EXPOSE ${number}\n#include \"${file}\"\n")
      target_sources(${name} PRIVATE "${source}")
    endforeach()
  endforeach()

  target_include_directories(${name} PRIVATE "${folder}"
    "$<TARGET_PROPERTY:${library},INCLUDE_DIRECTORIES>")
  target_compile_definitions(${name} PRIVATE METAREL_SHARED_ENGINE
    "$<TARGET_PROPERTY:${library},COMPILE_DEFINITIONS>")
  target_compile_options(${name} PRIVATE
    "$<FILTER:$<TARGET_PROPERTY:${library},COMPILE_OPTIONS>,INCLUDE,^-[mDU]>")
  target_compile_features(${name} PRIVATE cxx_std_14)
  target_link_libraries(${name} PRIVATE ${library} GTest::gtest_main)
  include(GoogleTest)
  gtest_discover_tests(${name})
endfunction()
