# Builds the client's libraries for Windows, and installs them so that Carom's own build finds them as it does on Linux.
# SOURCES holds one folder for each of Debian 12's source packages. Only the parts that Carom uses are compiled.
cmake_minimum_required(VERSION 3.25)
project(carom_windows_libraries LANGUAGES C CXX)
include(CMakePackageConfigHelpers)
set(CMAKE_CXX_STANDARD 17)
add_compile_options(-w)

# library(NAME HEADER_FOLDER SOURCE...), where the sources may be patterns below SOURCES.
function(library name headers)
  list(TRANSFORM ARGN PREPEND ${SOURCES}/)
  file(GLOB files ${ARGN})
  add_library(${name} STATIC ${files})
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${SOURCES}/${headers}> $<INSTALL_INTERFACE:include>)
  install(DIRECTORY ${SOURCES}/${headers}/ TYPE INCLUDE FILES_MATCHING REGEX "\\.(h|hpp|inl)$")
endfunction()

function(for_find_package package version namespace target)
  install(TARGETS ${target} EXPORT ${package})
  install(EXPORT ${package} FILE ${package}Config.cmake NAMESPACE "${namespace}" DESTINATION lib/cmake/${package})
  write_basic_package_version_file(${package}ConfigVersion.cmake VERSION ${version} COMPATIBILITY AnyNewerVersion)
  install(FILES ${PROJECT_BINARY_DIR}/${package}ConfigVersion.cmake DESTINATION lib/cmake/${package})
endfunction()

function(for_pkg_config name compile_flags link_flags)
  if(TARGET ${name})
    install(TARGETS ${name})
    string(PREPEND link_flags "-L${CMAKE_INSTALL_PREFIX}/lib -l${name} ")
  endif()
  file(WRITE ${PROJECT_BINARY_DIR}/${name}.pc "Name: ${name}\nDescription: ${name}\nVersion: 1\n"
       "Cflags: -I${CMAKE_INSTALL_PREFIX}/include ${compile_flags}\nLibs: ${link_flags}\n")
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION lib/pkgconfig)
endfunction()

# Those that are only headers are the same on every system. They get links, as /usr/include holds Linux's C library too.
file(MAKE_DIRECTORY ${CMAKE_INSTALL_PREFIX}/include)
foreach(headers boost CLI nlohmann tl pcg_extras.hpp pcg_random.hpp pcg_uint128.hpp)
  file(CREATE_LINK /usr/include/${headers} ${CMAKE_INSTALL_PREFIX}/include/${headers} SYMBOLIC)
endforeach()
install(DIRECTORY /usr/share/cmake/CLI11 /usr/share/cmake/nlohmann_json /usr/share/cmake/tl-expected
        DESTINATION share/cmake)

file(CONFIGURE OUTPUT boost_url.cpp CONTENT "#include <boost/url/src.hpp>\n")
add_library(url STATIC ${PROJECT_BINARY_DIR}/boost_url.cpp)
target_include_directories(url PUBLIC $<BUILD_INTERFACE:${CMAKE_INSTALL_PREFIX}/include> $<INSTALL_INTERFACE:include>)
for_find_package(Boost 1.81 Boost:: url)

library(fmt fmtlib/include fmtlib/src/format.cc)
for_find_package(fmt 9.1 fmt:: fmt)

library(hwy highway highway/hwy/aligned_allocator.cc highway/hwy/per_target.cc highway/hwy/targets.cc)
for_find_package(hwy 1.0 hwy:: hwy)

set(sfml libsfml/src/SFML)
library(sfml-graphics libsfml/include ${sfml}/System/*.cpp ${sfml}/System/Win32/*.cpp
        ${sfml}/Window/[!E]*.cpp ${sfml}/Window/Win32/*.cpp ${sfml}/Graphics/*.cpp)
target_include_directories(sfml-graphics PRIVATE ${SOURCES}/libsfml/src ${SOURCES}/libsfml/extlibs/headers/stb_image
                           ${SOURCES}/freetype/include)
target_compile_definitions(sfml-graphics PUBLIC SFML_STATIC PRIVATE UNICODE _UNICODE STBI_FAILURE_USERMSG)
target_compile_options(sfml-graphics PRIVATE -fno-strict-aliasing)
target_link_libraries(sfml-graphics PUBLIC gdi32 opengl32 winmm)
for_find_package(SFML 2.5.1 "" sfml-graphics)

library(imgui imgui imgui/imgui.cpp imgui/imgui_draw.cpp imgui/imgui_tables.cpp imgui/imgui_widgets.cpp)
for_pkg_config(imgui "" -limm32)

library(libutf8proc utf8proc utf8proc/utf8proc.c)
target_compile_definitions(libutf8proc PRIVATE UTF8PROC_STATIC)
for_pkg_config(libutf8proc -DUTF8PROC_STATIC "")

library(qrcodegencpp qr-code-generator/cpp qr-code-generator/cpp/qrcodegen.cpp)
for_pkg_config(qrcodegencpp "" "")

set(parts base/ftbase base/ftbbox base/ftbitmap base/ftdebug base/ftglyph base/ftinit base/ftmm base/ftstroke base/ftsystem
          cff/cff gzip/ftgzip psaux/psaux pshinter/pshinter psnames/psnames sfnt/sfnt smooth/smooth truetype/truetype)
list(TRANSFORM parts REPLACE ".+" "freetype/src/\\0.c")
library(freetype2 freetype/include ${parts})
target_include_directories(freetype2 PRIVATE .)
target_compile_definitions(freetype2 PRIVATE FT2_BUILD_LIBRARY FT_CONFIG_MODULES_H="freetype_modules.h")
for_pkg_config(freetype2 "" "")

library(harfbuzz harfbuzz/src harfbuzz/src/harfbuzz.cc)
target_include_directories(harfbuzz PRIVATE ${SOURCES}/freetype/include)
target_compile_definitions(harfbuzz PRIVATE HAVE_FREETYPE HB_NO_AAT HB_NO_COLOR HB_NO_DRAW HB_NO_MATH HB_NO_MT HB_NO_STYLE)
target_compile_options(harfbuzz PRIVATE -Os -Wa,-mbig-obj)
for_pkg_config(harfbuzz "" -lfreetype2)

# Its one generated header says only the version and the size of an int.
file(COPY /usr/include/fribidi/fribidi-config.h DESTINATION ${SOURCES}/fribidi/lib)
library(fribidi fribidi/lib fribidi/lib/*.c)
target_compile_definitions(fribidi PRIVATE FRIBIDI_ENTRY=extern HAVE_STDLIB_H HAVE_STRING_H HAVE_STRINGIZE)
for_pkg_config(fribidi -DFRIBIDI_ENTRY=extern "")

set(sodium libsodium/src/libsodium)
file(COPY /usr/include/sodium/version.h DESTINATION ${SOURCES}/${sodium}/include/sodium)
file(GLOB_RECURSE parts RELATIVE ${SOURCES} ${SOURCES}/${sodium}/*.c)
library(libsodium ${sodium}/include ${parts})
target_include_directories(libsodium PRIVATE ${SOURCES}/${sodium}/include/sodium)
target_compile_definitions(libsodium PRIVATE CONFIGURED NATIVE_LITTLE_ENDIAN SODIUM_STATIC)
for_pkg_config(libsodium -DSODIUM_STATIC "")

library(libzstd libzstd/lib libzstd/lib/common/*.c libzstd/lib/compress/*.c libzstd/lib/decompress/*.c)
target_compile_definitions(libzstd PRIVATE ZSTD_DISABLE_ASM ZSTD_NO_INLINE)
target_compile_options(libzstd PRIVATE -Os)
for_pkg_config(libzstd "" "")
