if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  message(FATAL_ERROR "metarel runs code only on x86-64 Linux, and this is ${CMAKE_SYSTEM_PROCESSOR}.")
endif()

metarel_library(runner)
llvm_map_components_to_libnames(runner_llvm
  analysis binaryformat core demangle jitlink orcjit support transformutils
  x86asmparser x86codegen x86desc x86info)
target_link_libraries(metarel_runner PUBLIC metarel_core metarel_extractor
  PRIVATE metarel_engine metarel_harness llvm_headers ${runner_llvm} PkgConfig::seccomp ${CMAKE_DL_LIBS})
