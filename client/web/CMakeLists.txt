find_program(ESBUILD esbuild REQUIRED)
find_program(LIBDEFLATE_GZIP libdeflate-gzip REQUIRED)  # Its files are 4% smaller than gzip's.

set(site ${CMAKE_CURRENT_BINARY_DIR}/site)
set(bundles app admin editor)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.ts styles/*.css)
list(APPEND sources ../view/words.json)

# add_page(NAME TITLE BUNDLE ROOT): ROOT leads from the page's address back to the server's.
function(add_page name title bundle root)
  configure_file(pages/page.html.in ${site}/${name}.html @ONLY)
  set(files ${files} ${site}/${name}.html PARENT_SCOPE)
endfunction()

set(files ${site}/assets/icon.svg)
configure_file(pages/icon.svg ${files} COPYONLY)
add_page(index "Carom" app "./")
add_page(room "Carom" app "../")
add_page(admin "Carom administration" admin "./")
add_page(editor "Carom arena editor" editor "./")

foreach(bundle IN LISTS bundles)
  set(outputs ${site}/assets/${bundle}.js ${site}/assets/${bundle}.css)
  add_custom_command(
    OUTPUT ${outputs}
    COMMAND ${ESBUILD} ${bundle}=src/${bundle}/main.ts ${bundle}=styles/${bundle}.css --outdir=${site}/assets
            --bundle --minify --format=esm --target=safari16,firefox115,chrome110 --log-level=warning
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    DEPENDS ${sources}
    VERBATIM)
  list(APPEND files ${outputs})
endforeach()

add_custom_command(
  OUTPUT ${site}/assets/error.css
  COMMAND ${ESBUILD} styles/error.css --outdir=${site}/assets --bundle --minify --log-level=warning
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS ${sources}
  VERBATIM)
list(APPEND files ${site}/assets/error.css)

include(wasm/wasm.cmake)
carom_wasm_object(exports ${CMAKE_CURRENT_SOURCE_DIR}/wasm/exports.cpp ${CMAKE_CURRENT_SOURCE_DIR}/wasm/runtime.cpp)
carom_wasm_link(${site}/assets/core.wasm ${PROJECT_BINARY_DIR}/wasm/exports.o -mexec-model=reactor)
list(APPEND files ${site}/assets/core.wasm)

foreach(file IN LISTS files)
  add_custom_command(OUTPUT ${file}.gz COMMAND ${LIBDEFLATE_GZIP} -12 -f -k ${file} DEPENDS ${file} VERBATIM)
endforeach()
list(TRANSFORM files APPEND .gz OUTPUT_VARIABLE gzipped)

carom_library(carom_web arena_picture.cpp site.cpp)
target_link_libraries(carom_web PRIVATE carom_client_view)
carom_embed(carom_web web_files ${site} ${files} ${gzipped})
