# The unit tests again, with the code under test compiled for ASan and UBSan. The tests' own objects
# are reused, and each folder is one translation unit, so this costs far less than a second build.
# The extractor and the runner stay out: the sandbox's limits leave ASan no room.
set(sanitize -fsanitize=address,undefined -fno-sanitize-recover=all)

set(twins "")
foreach(library metarel_core metarel_relations metarel_analysis metarel_kernels metarel_model
    model_reading metarel_report)
  get_target_property(folder ${library} SOURCE_DIR)
  get_target_property(sources ${library} SOURCES)
  # What is generated comes from the library itself.
  list(FILTER sources EXCLUDE REGEX "^[/$]")
  list(TRANSFORM sources PREPEND ${folder}/)
  add_library(${library}_sanitized STATIC EXCLUDE_FROM_ALL ${sources})
  set_target_properties(${library}_sanitized PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 EXPORT_COMPILE_COMMANDS OFF)
  target_include_directories(${library}_sanitized PRIVATE
    $<TARGET_PROPERTY:${library},INCLUDE_DIRECTORIES>)
  target_compile_definitions(${library}_sanitized PRIVATE
    $<TARGET_PROPERTY:${library},COMPILE_DEFINITIONS> _GLIBCXX_ASSERTIONS)
  target_compile_options(${library}_sanitized PRIVATE -O0 -g1 ${sanitize})
  list(APPEND twins ${library}_sanitized)
endforeach()

add_custom_target(sanitized_tests)
foreach(part core relations analysis kernels model report)
  add_executable(${part}_sanitized_tests EXCLUDE_FROM_ALL $<TARGET_OBJECTS:${part}_tests>)
  # The linker takes each symbol from the first archive that has it.
  target_link_libraries(${part}_sanitized_tests PRIVATE
    ${twins} metarel_analysis metarel_model metarel_report
    $<TARGET_PROPERTY:${part}_tests,LINK_LIBRARIES>)
  target_link_options(${part}_sanitized_tests PRIVATE ${sanitize})
  add_dependencies(sanitized_tests ${part}_sanitized_tests)
endforeach()
