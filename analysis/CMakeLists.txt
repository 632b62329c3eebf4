metarel_library(analysis)
target_link_libraries(metarel_analysis PUBLIC metarel_relations PRIVATE Eigen3::Eigen)
