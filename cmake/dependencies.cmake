find_package(LLVM 19.1 REQUIRED CONFIG HINTS /usr/lib/llvm-19/lib/cmake/llvm)
find_package(cereal REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(TBB REQUIRED)
find_package(tomlplusplus REQUIRED)
find_library(CLANG_BASIC_LIBRARY clangBasic REQUIRED HINTS ${LLVM_LIBRARY_DIRS})
find_library(CLANG_LEX_LIBRARY clangLex REQUIRED HINTS ${LLVM_LIBRARY_DIRS})
find_library(CSV_LIBRARY csv REQUIRED)
find_library(SVM_LIBRARY svm REQUIRED)
# Archives come first: a shared BLAS may be one that starts threads, and metarel forks.
find_library(LINEAR_LIBRARY NAMES liblinear.a linear REQUIRED)
find_library(BLAS_LIBRARY NAMES libblas.a blas PATH_SUFFIXES blas REQUIRED)
pkg_check_modules(cgraph REQUIRED IMPORTED_TARGET libcgraph)
pkg_check_modules(gvc REQUIRED IMPORTED_TARGET libgvc)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
find_path(PFR_INCLUDE_DIR boost/pfr.hpp PATHS ${PROJECT_SOURCE_DIR}/build/pfr)
if(NOT PFR_INCLUDE_DIR)
  message(FATAL_ERROR "boost/pfr.hpp is missing. Install the headers of Boost 1.81 or later. On "
    "Debian 12, run `scripts/install-packages build`, which leaves the default Boost in place.")
endif()

add_library(archive_headers INTERFACE)
target_include_directories(archive_headers SYSTEM INTERFACE ${PFR_INCLUDE_DIR})
target_link_libraries(archive_headers INTERFACE cereal::cereal)

# LLVM is linked statically, which starts several times faster than its shared library.
add_library(llvm_headers INTERFACE)
target_include_directories(llvm_headers SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})

# lld links those libraries in a fraction of the default linker's time.
if(EXISTS ${LLVM_TOOLS_BINARY_DIR}/ld.lld)
  add_link_options(-B${LLVM_TOOLS_BINARY_DIR} -fuse-ld=lld)
endif()
add_link_options(LINKER:--gc-sections LINKER:--as-needed)
