# Writes `output`, the source that embeds `file` as `name`. A compiler cache does not look into the
# file, so the source holds its hash.
file(SHA256 ${file} hash)
configure_file(${CMAKE_CURRENT_LIST_DIR}/embedded.cpp.in ${output} @ONLY)
file(TOUCH ${output})
