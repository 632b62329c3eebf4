find_package(benchmark REQUIRED)

add_executable(metarel_benchmarks kernel_benchmark.cpp)
target_link_libraries(metarel_benchmarks
  PRIVATE metarel_options metarel_model benchmark::benchmark Eigen3::Eigen TBB::tbb)

add_executable(extraction_benchmark extraction_benchmark.cpp)
target_link_libraries(extraction_benchmark
  PRIVATE metarel_options metarel_extractor benchmark::benchmark)
target_compile_definitions(extraction_benchmark PRIVATE METAREL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_executable(runner_benchmark runner_benchmark.cpp)
target_link_libraries(runner_benchmark PRIVATE metarel_options metarel_runner benchmark::benchmark)
target_compile_definitions(runner_benchmark PRIVATE METAREL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_executable(library_accuracy EXCLUDE_FROM_ALL library_accuracy.cpp plain_rules.cpp)
target_link_libraries(library_accuracy PRIVATE metarel_options metarel_driver fmt::fmt)

add_executable(learner_accuracy EXCLUDE_FROM_ALL learner_accuracy.cpp)
target_link_libraries(learner_accuracy PRIVATE metarel_options metarel_driver fmt::fmt)
