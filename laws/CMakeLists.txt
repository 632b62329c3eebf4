metarel_library(laws)
metarel_embed(metarel_laws catalogue notation/catalogue.txt)
target_link_libraries(metarel_laws PUBLIC metarel_engine)
