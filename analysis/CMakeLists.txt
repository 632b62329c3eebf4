metarel_library(analysis APART proposals)
metarel_embed(metarel_analysis weights findings/weights.txt)
target_link_libraries(metarel_analysis PUBLIC metarel_laws PRIVATE metarel_harness Eigen3::Eigen)
