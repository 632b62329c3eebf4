if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  message(FATAL_ERROR "metarel runs code only on x86-64 Linux, and this is ${CMAKE_SYSTEM_PROCESSOR}.")
endif()

# Sources that need none of LLVM's IR compile faster without its precompiled headers.
set(plain_sources
  libraries.cpp linker_script.cpp process_pool.cpp program.cpp sandbox.cpp
  call/buffers.cpp call/compiled_function.cpp call/frame.cpp call/frame_results.cpp call/numbers.cpp
  call/program_memory.cpp call/storage.cpp
  compile/symbols.cpp
  guard/accesses.cpp guard/address_map.cpp guard/clocks.cpp guard/confine.cpp
  guard/guarded_call.cpp guard/heap.cpp guard/signals.cpp guard/stand_ins.cpp guard/system_calls.cpp
  guard/waits.cpp)
metarel_library(runner ${plain_sources}
  compile/access_checks.cpp compile/adapters.cpp compile/code_generator.cpp compile/compiler.cpp
  compile/constructors.cpp compile/linker.cpp
  compile/module_copy.cpp compile/overflow.cpp compile/probes.cpp compile/reach.cpp
  compile/sources.cpp
  mutate/editor.cpp mutate/editor_constants.cpp mutate/source_code.cpp
  mutate/mutator.cpp mutate/operators_constants.cpp mutate/operators_expressions.cpp
  mutate/operators_statements.cpp mutate/operators_variables.cpp mutate/survey.cpp
  mutate/survey_loops.cpp mutate/switch.cpp)
set_source_files_properties(${plain_sources} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
target_precompile_headers(metarel_runner PRIVATE
  <llvm/IR/DebugInfoMetadata.h> <llvm/IR/IRBuilder.h> <llvm/IR/InstIterator.h>
  <llvm/IR/IntrinsicInst.h> <llvm/IR/Module.h> <fmt/core.h> <filesystem> <map> <set>)

llvm_map_components_to_libnames(runner_llvm
  analysis binaryformat core demangle jitlink orcjit support transformutils
  x86asmparser x86codegen x86desc x86info)
target_link_libraries(metarel_runner PUBLIC metarel_core metarel_extractor
  PRIVATE llvm_headers ${runner_llvm} PkgConfig::seccomp ${CMAKE_DL_LIBS})
