metarel_library(analysis)
target_link_libraries(metarel_analysis PUBLIC metarel_laws PRIVATE Eigen3::Eigen)
