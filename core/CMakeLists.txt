metarel_library(core)
