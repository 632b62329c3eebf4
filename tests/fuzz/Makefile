# Run from the root, after a build. The readers are compiled again with sanitizers, and the few
# things that they call elsewhere come from the build's own archives. An archive's one unit holds the
# readers too, and the linker takes the first of each.
OUT := build/fuzz
SOURCES := tests/fuzz/parsers.cpp core/text.cpp \
  laws/notation/parser.cpp laws/notation/printer.cpp $(wildcard config/*.cpp) \
  $(wildcard model/corpus/label_*.cpp) model/corpus/spreadsheet.cpp \
  model/storage/model_json.cpp model/storage/weight_table.cpp \
  report/json/read.cpp extractor/exchange/documentation.cpp extractor/lexer/source_tokens.cpp \
  extractor/project/input/outline.cpp
ARCHIVES := $(foreach part,report model kernels laws engine core,build/$(part)/libmetarel_$(part).a)
SANITIZE := -fsanitize=address,undefined,fuzzer -fno-sanitize-recover=all

$(OUT)/parsers: $(SOURCES:%.cpp=$(OUT)/%.o) $(ARCHIVES)
	clang++-19 $(SANITIZE) -fuse-ld=lld -Wl,--gc-sections,--allow-multiple-definition -o $@ $^ \
	  -L$(shell llvm-config-19 --libdir) -lclangLex -lclangBasic \
	  $(shell llvm-config-19 --link-static --libfiles support targetparser) \
	  -lcgraph -lcsv -lfmt -lsvm -ltbb -lzstd

$(OUT)/%.o: %.cpp
	@mkdir -p $(@D)
	clang++-19 $(SANITIZE) -std=c++20 -w -O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS -MMD -MP -I. \
	  -isystem $(shell llvm-config-19 --includedir) -c $< -o $@

-include $(SOURCES:%.cpp=$(OUT)/%.d)
