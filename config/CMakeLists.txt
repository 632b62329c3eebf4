metarel_library(config
  baseline.cpp config.cpp document.cpp field.cpp function_pattern.cpp function_settings.cpp
  read_config.cpp read_parameters.cpp relation_selector.cpp settings_hash.cpp toml_syntax.cpp)
target_link_libraries(metarel_config
  PUBLIC metarel_core metarel_relations
  PRIVATE nlohmann_json::nlohmann_json)
# toml++ is compiled from its headers, as its shared library ignores the limits in toml_syntax.cpp.
target_include_directories(metarel_config SYSTEM PRIVATE
  $<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES>)
# Reading one small file takes no time, and these compile much faster without optimisation.
set_source_files_properties(read_config.cpp read_parameters.cpp toml_syntax.cpp
  PROPERTIES COMPILE_OPTIONS -O0)
