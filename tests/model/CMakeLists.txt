metarel_test(model
  SOURCES built_in_test.cpp evaluation_test.cpp graph_corpus_test.cpp label_table_test.cpp
    sparse_test.cpp storage_test.cpp toy_corpus.cpp training_test.cpp
  LINKS metarel_facts metarel_model)
