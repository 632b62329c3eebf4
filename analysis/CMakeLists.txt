metarel_library(analysis APART evolution proposals)
metarel_embed(metarel_analysis weights findings/weights.txt)
target_link_libraries(metarel_analysis PUBLIC metarel_laws PRIVATE metarel_harness boost_headers Eigen3::Eigen)
