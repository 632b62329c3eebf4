metarel_library(cli EXCEPT main.cpp)
target_link_libraries(metarel_cli PUBLIC metarel_driver PRIVATE CLI11::CLI11)
# It does little, and CLI11 compiles much faster without optimisation.
target_compile_options(metarel_cli PRIVATE -O0)

add_executable(metarel main.cpp)
target_link_libraries(metarel PRIVATE metarel_cli metarel_options fmt::fmt)
set_target_properties(metarel PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
