metarel_library(analysis APART proposals)
target_link_libraries(metarel_analysis PUBLIC metarel_laws PRIVATE metarel_harness Eigen3::Eigen)
