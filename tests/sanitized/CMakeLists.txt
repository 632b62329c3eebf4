# The C++ tests again, with the code under test compiled for ASan and UBSan. The tests' own objects
# are reused, so this costs far less than a second build.
set(sanitize -fsanitize=address,undefined -fno-sanitize-recover=all)

set(libraries ${layers})
list(REMOVE_ITEM libraries monitor config export driver cli)
list(TRANSFORM libraries PREPEND metarel_)
set(twins "")
foreach(library ${libraries} model_reading)
  get_target_property(folder ${library} SOURCE_DIR)
  get_target_property(sources ${library} SOURCES)
  # What is generated comes from the library itself.
  list(FILTER sources EXCLUDE REGEX "^[/$]")
  list(TRANSFORM sources PREPEND ${folder}/)
  foreach(source ${sources})
    get_source_file_property(group ${source} TARGET_DIRECTORY ${library} UNITY_GROUP)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  add_library(${library}_sanitized STATIC EXCLUDE_FROM_ALL ${sources})
  set_target_properties(${library}_sanitized PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_MODE GROUP EXPORT_COMPILE_COMMANDS OFF)
  target_include_directories(${library}_sanitized PRIVATE
    $<TARGET_PROPERTY:${library},INCLUDE_DIRECTORIES>)
  target_compile_definitions(${library}_sanitized PRIVATE
    $<TARGET_PROPERTY:${library},COMPILE_DEFINITIONS> _GLIBCXX_ASSERTIONS)
  target_compile_options(${library}_sanitized PRIVATE -O0 -g1 -w ${sanitize})
  list(APPEND twins ${library}_sanitized)
endforeach()

get_property(parts GLOBAL PROPERTY test_programs)
list(REMOVE_ITEM parts export driver)
add_custom_target(sanitized_tests)
foreach(part ${parts})
  add_executable(${part}_sanitized_tests EXCLUDE_FROM_ALL $<TARGET_OBJECTS:${part}_tests>)
  # The linker takes each symbol from the first archive that has it.
  target_link_libraries(${part}_sanitized_tests PRIVATE
    ${twins} ${libraries} $<TARGET_PROPERTY:${part}_tests,LINK_LIBRARIES>)
  target_link_options(${part}_sanitized_tests PRIVATE ${sanitize})
  add_dependencies(sanitized_tests ${part}_sanitized_tests)
endforeach()
target_sources(runner_sanitized_tests PRIVATE sandbox_hooks.cpp)
