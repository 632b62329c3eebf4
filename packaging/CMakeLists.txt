find_package(Python3 REQUIRED COMPONENTS Interpreter)
include(CMakePackageConfigHelpers)

set(made ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(OUTPUT metarel.1.gz metarel.bash _metarel metarel.fish
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/generate.py $<TARGET_FILE:metarel> ${made}
  DEPENDS metarel generate.py VERBATIM)
# All that is installed, without the tests.
add_custom_target(metarel_distribution ALL DEPENDS metarel.1.gz metarel_plugin)

set(data ${CMAKE_INSTALL_DATADIR})
install(TARGETS metarel EXPORT metarel)
install(TARGETS metarel_plugin LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/metarel)
install(FILES ${made}/metarel.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${made}/metarel.bash DESTINATION ${data}/bash-completion/completions RENAME metarel)
install(FILES ${made}/metarel.fish DESTINATION ${data}/fish/vendor_completions.d)
# Debian's zsh looks in the first below /usr, and in the second below /usr/local.
install(FILES ${made}/_metarel DESTINATION ${data}/zsh/vendor-completions)
install(FILES ${made}/_metarel DESTINATION ${data}/zsh/site-functions)
install(PROGRAMS shards/parallel.sh shards/slurm.sh pre-commit DESTINATION ${data}/metarel)
install(FILES copyright ../LICENSE TYPE DOC)
install(DIRECTORY ../docs/ TYPE DOC)
install(DIRECTORY ../examples TYPE DOC PATTERN build EXCLUDE)

set(config ${CMAKE_INSTALL_LIBDIR}/cmake/metarel)
write_basic_package_version_file(metarel-config-version.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(EXPORT metarel NAMESPACE metarel:: FILE metarel-targets.cmake DESTINATION ${config})
install(FILES metarel-config.cmake ${made}/metarel-config-version.cmake DESTINATION ${config})

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "The metarel authors")
set(CPACK_PACKAGE_DESCRIPTION "\
metarel tests numeric code that has no expected values. It predicts which
relations a function should have, such as mean(x + c) == mean(x) + c, checks
them by running it, reports likely bugs and exports GoogleTest tests.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Beyond what it links: it starts clang, and loads Graphviz to draw a graph.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-19, libgvc6")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, git, libgtest-dev, llvm-19, parallel")
include(CPack)
