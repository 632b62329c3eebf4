metarel_test(kernels SOURCES brute_force_test.cpp properties_test.cpp random_graph.cpp
  LINKS metarel_kernels Eigen3::Eigen TBB::tbb)
# Eigen's intrinsics do not compile without optimisation beside the precompiled header.
target_compile_definitions(kernels_tests PRIVATE EIGEN_DONT_VECTORIZE)
