find_library(ZSTD_LIBRARY zstd REQUIRED)

# What reads a model file. The build needs it on its own, to prepare the embedded model.
set(reading features/ingredient.cpp features/outline.cpp features/pair.cpp
  features/traits.cpp features/words.cpp
  storage/head.cpp storage/neighbours.cpp storage/model_json.cpp storage/weight_table.cpp)
add_library(model_reading OBJECT ${reading})
metarel_unite(model_reading)
metarel_optimise(model_reading model)
target_link_libraries(model_reading
  PRIVATE metarel_options fmt::fmt nlohmann_json::nlohmann_json PUBLIC metarel_kernels llvm_headers LLVMSupport)
# Their loops are worth vectorising.
set_source_files_properties(storage/neighbours.cpp storage/weight_table.cpp PROPERTIES COMPILE_OPTIONS -O3)

add_executable(metarel_model_image storage/make_image.cpp)
target_link_libraries(metarel_model_image PRIVATE metarel_options model_reading fmt::fmt)
set(image ${CMAKE_CURRENT_BINARY_DIR}/default-model.image)
add_custom_command(OUTPUT ${image}
  COMMAND metarel_model_image ${CMAKE_CURRENT_SOURCE_DIR}/default-model.json ${image}
  DEPENDS metarel_model_image default-model.json VERBATIM)

metarel_library(model EXCEPT ${reading} storage/make_image.cpp APART learners)
target_sources(metarel_model PRIVATE $<TARGET_OBJECTS:model_reading>)
target_link_libraries(metarel_model PUBLIC metarel_kernels
  PRIVATE llvm_headers LLVMSupport cereal::cereal Eigen3::Eigen
    PkgConfig::cgraph TBB::tbb ${CSV_LIBRARY} ${SVM_LIBRARY} ${LINEAR_LIBRARY} ${BLAS_LIBRARY} ${ZSTD_LIBRARY})
metarel_embed(metarel_model default_model ${image})
metarel_embed(metarel_model default_examples default-examples.bin)
