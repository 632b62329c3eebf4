metarel_library(config)
target_link_libraries(metarel_config
  PUBLIC metarel_core metarel_laws
  PRIVATE nlohmann_json::nlohmann_json)
# toml++ is compiled from its headers, as its shared library ignores the limits in toml_syntax.cpp.
target_include_directories(metarel_config SYSTEM PRIVATE
  $<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES>)
