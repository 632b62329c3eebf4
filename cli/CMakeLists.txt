metarel_library(cli EXCEPT main.cpp)
target_link_libraries(metarel_cli PUBLIC metarel_driver PRIVATE CLI11::CLI11)

add_executable(metarel main.cpp)
target_link_libraries(metarel PRIVATE metarel_cli metarel_options fmt::fmt)
set_target_properties(metarel PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The linker keeps the first copy of a template that it meets, so the best optimised code goes first.
set(optimised ${hot_layers} ${layers})
list(REMOVE_DUPLICATES optimised)
list(REMOVE_ITEM optimised ${cold_layers})
foreach(layer ${optimised})
  target_link_libraries(metarel PRIVATE $<TARGET_OBJECTS:metarel_${layer}>)
endforeach()
