# The Makefile here builds the fuzzer. This keeps its entry compiling, and lets clang-tidy find it.
add_library(fuzz_entry OBJECT parsers.cpp)
target_link_libraries(fuzz_entry PRIVATE metarel_options)
target_compile_options(fuzz_entry PRIVATE -O0)
