metarel_library(core)
target_link_libraries(metarel_core PRIVATE PkgConfig::zstd)
