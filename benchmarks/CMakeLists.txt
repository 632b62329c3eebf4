find_package(benchmark REQUIRED)

add_executable(metarel_benchmarks kernel_benchmark.cpp)
target_link_libraries(metarel_benchmarks
  PRIVATE metarel_options metarel_kernels benchmark::benchmark Eigen3::Eigen TBB::tbb)
