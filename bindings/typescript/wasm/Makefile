# Builds the WebAssembly. ../run calls this with `root`, `out`, `xsimd` and `exports` set.

here := $(root)/bindings/typescript
VPATH := $(root)/bindings/c/src $(root)/include/arcshot/ext $(here)/wasm
objects := $(patsubst %,$(out)/%.o,runtime callbacks aims base flights handles solver spread worlds)
# Exceptions serve only to report that memory has run out.
flags := -O2 -msimd128 -ffp-contract=off -fwasm-exceptions -I$(root)/include -I$(root)/bindings/c/include
# With the stack first, an overflow is a trap and overwrites nothing. It has room for src/memory.ts's nested calls.
link := -Wno-version-check --no-entry -sSTANDALONE_WASM -sSTACK_SIZE=2MB -Wl,--stack-first -sALLOW_MEMORY_GROWTH \
  -sINITIAL_HEAP=1MB -sABORTING_MALLOC=0

$(out)/arcshot.wasm: $(objects) $(exports) $(here)/wasm/Makefile
	em++ $(flags) $(link) -sEXPORTED_FUNCTIONS=@$(exports) $(objects) -o $@

$(out)/%.o: %.cpp
	em++ -std=c++20 $(flags) -DARCSHOT_RUNTIME_XSIMD -isystem $(xsimd) -MMD -MP -c $< -o $@

$(out)/%.o: %.c
	emcc $(flags) -MMD -MP -c $< -o $@

-include $(wildcard $(out)/*.d)
