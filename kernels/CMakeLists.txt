metarel_library(kernels)
target_link_libraries(metarel_kernels PUBLIC metarel_core PRIVATE TBB::tbb)
