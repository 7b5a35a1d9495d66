# Compiles the libraries that a client needs a second time, for WebAssembly. A CMake project has one compiler, so these
# are custom commands. They are a few unity files, since most of the time goes on headers.
find_program(WASM_CXX clang++-19 REQUIRED)
find_program(WASM_LD wasm-ld-19 REQUIRED)
find_program(WASM_OPT wasm-opt REQUIRED)

# A debug build's core is quicker to compile, and several times the size that a release promises.
set(WASM_OPTIMIZATION $<IF:$<CONFIG:Debug>,-O0,-Oz> CACHE STRING "How the browser's core is optimised")

# The header-only libraries get a folder of their own: /usr/include would bring in the host's C library.
set(wasm_include ${PROJECT_BINARY_DIR}/wasm/include CACHE INTERNAL "The tests compile with it too")
file(MAKE_DIRECTORY ${wasm_include})
foreach(header fmt hwy nlohmann tl pcg_extras.hpp pcg_random.hpp pcg_uint128.hpp)
  find_file(WASM_HEADER_${header} ${header} REQUIRED)
  file(CREATE_LINK ${WASM_HEADER_${header}} ${wasm_include}/${header} SYMBOLIC)
endforeach()

# carom_wasm_object(NAME SOURCE...): compiles the sources as one, to wasm/NAME.o in the build folder.
function(carom_wasm_object name)
  list(PREPEND ARGN ${PROJECT_SOURCE_DIR}/client/web/wasm/pointer_iterators.hpp)
  list(TRANSFORM ARGN REPLACE "^${PROJECT_SOURCE_DIR}/(.*)" "#include \"\\1\"\n" OUTPUT_VARIABLE includes)
  list(JOIN includes "" includes)
  set(base ${PROJECT_BINARY_DIR}/wasm/${name})
  file(CONFIGURE OUTPUT ${base}.cpp CONTENT "${includes}")
  add_custom_command(
    OUTPUT ${base}.o
    COMMAND ${CCACHE_PROGRAM} ${WASM_CXX} --target=wasm32-wasi -std=c++20 ${WASM_OPTIMIZATION} -mbulk-memory
            -mnontrapping-fptoint -ffp-contract=off -fno-math-errno -DNDEBUG -DFMT_HEADER_ONLY -DFMT_STATIC_THOUSANDS_SEPARATOR=0
            -DHWY_COMPILE_ONLY_SCALAR -I${PROJECT_SOURCE_DIR} -isystem ${wasm_include} -MMD -MF ${base}.d -c ${base}.cpp -o ${base}.o
    DEPENDS ${base}.cpp
    DEPFILE ${base}.d
    VERBATIM)
endfunction()

# carom_wasm_link(OUTPUT ARGUMENT...): links the libraries with more objects and flags. Only what is called stays.
function(carom_wasm_link output)
  set(objects ${wasm_libraries} ${ARGN})
  list(FILTER objects INCLUDE REGEX "\\.o$")
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${WASM_CXX} --target=wasm32-wasi -fuse-ld=${WASM_LD} -Wl,--gc-sections,--strip-all,--stack-first
            -Wl,--compress-relocations,-z,stack-size=1048576 ${wasm_libraries} ${ARGN} -o ${output}
    # These passes save as much as -Oz does, in a tenth of its time.
    COMMAND ${WASM_OPT} --enable-bulk-memory --enable-nontrapping-float-to-int --enable-sign-ext --enable-mutable-globals
            --duplicate-function-elimination --optimize-instructions --simplify-locals --coalesce-locals --reorder-locals
            --remove-unused-brs --vacuum --duplicate-function-elimination ${output} -o ${output}
    DEPENDS ${objects}
    VERBATIM)
endfunction()

# carom_wasm_libraries(NAME LIBRARY...): compiles the sources of the native libraries as one, for every later link.
macro(carom_wasm_libraries name)
  set(group_sources "")
  foreach(library ${ARGN})
    get_target_property(folder carom_${library} SOURCE_DIR)
    get_target_property(library_sources carom_${library} SOURCES)
    # Left out: embedded files, and what needs zstd or serves only HTTP.
    list(FILTER library_sources EXCLUDE REGEX "_files.cpp$|^replay_compression.cpp$|^match_headline.cpp$")
    list(TRANSFORM library_sources PREPEND ${folder}/ REGEX "^[^/]")
    list(APPEND group_sources ${library_sources})
  endforeach()
  carom_wasm_object(${name} ${group_sources})
  list(APPEND wasm_libraries ${PROJECT_BINARY_DIR}/wasm/${name}.o)
endmacro()

set(wasm_libraries "")
carom_wasm_libraries(shared json physics arena game protocol)
carom_wasm_libraries(client_core client_core)
carom_wasm_libraries(client_view client_view)
set(wasm_libraries ${wasm_libraries} CACHE INTERNAL "The tests link them too")
