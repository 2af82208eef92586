# Builds the map's WebAssembly module into build/wasm. Run from examples/web, by ./run.

out := build/wasm
library := ../../include
flags := -std=c++20 -O3 -msimd128 -Wall -Wextra -Wpedantic -Wshadow -Wconversion -I$(library)
# One file each, with the WebAssembly inside, so that a page works from a folder.
link := -O2 -Wno-version-check -lembind -sSINGLE_FILE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sSTACK_SIZE=1MB \
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB

# The file readers need zlib, libpng, fast_float and nlohmann/json. With apt they come from its mirror, and so need no
# other host. Elsewhere the first two are Emscripten's ports, and HEADERS names a folder that holds the other two.
ifneq ($(shell command -v apt-get),)
  sources := build/sources
  readers := $(sources)/readers.o
  reader_flags := -isystem $(sources)/zlib -isystem $(sources)/libpng -isystem $(sources)/headers/usr/include
else
  reader_flags = --use-port=zlib --use-port=libpng -isystem $(or $(HEADERS),$(error Set HEADERS; see docs/web.md))
endif
# The reader of weapon files throws, and libpng's longjmp must be of the same kind.
exceptions := -fwasm-exceptions -sSUPPORT_LONGJMP=wasm

pages: $(out)/map.js

$(out)/%.js: $(out)/%.o
	em++ $(link) $(extra) $^ -o $@

$(out)/%.o: wasm/%.cpp wasm/Makefile
	@mkdir -p $(out)
	em++ $(flags) $(extra) -MMD -MP -c $< -o $@

$(out)/map.js: extra = $(reader_flags) $(exceptions)
$(out)/map.js: $(readers)
$(out)/map.o: | $(readers)

tidy: $(readers)
	clang-tidy-19 --quiet --header-filter=examples/web/ $(abspath $(wildcard wasm/*.cpp)) -- -std=c++20 \
	  -I$(abspath $(library)) $(reader_flags) --target=wasm32-unknown-emscripten --sysroot="$$(em-config CACHE)/sysroot" \
	  -isystem "$$(em-config CACHE)/sysroot/include/compat"

build/sources/readers.o: wasm/debian-sources
	wasm/debian-sources $(sources)
	emcc -O2 -w -r $(reader_flags) $(exceptions) -o $@ \
	  $(patsubst %,$(sources)/zlib/%.c,adler32 crc32 inffast inflate inftrees zutil) \
	  $(patsubst %,$(sources)/libpng/png%.c,error get mem read rio rtran rutil set trans) $(sources)/libpng/png.c

.PHONY: pages tidy
.SECONDARY:
-include $(wildcard $(out)/*.d)
