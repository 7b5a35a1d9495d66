set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_program(CCACHE_PROGRAM ccache)
if(NOT CCACHE_PROGRAM)
  # It also stands before custom commands.
  set(CCACHE_PROGRAM "")
elseif(NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE_PROGRAM})
endif()
if(NOT CMAKE_COMPILE_WARNING_AS_ERROR)
  list(PREPEND CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_CURRENT_LIST_DIR}/keep-warnings)
endif()

# Designated initialisers leave members out on purpose.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
# A fused multiply-add rounds differently, and the physics must give the same bits on every instruction set.
add_compile_options(-ffp-contract=off)
# Clang 19 reports a deprecation inside libstdc++ 12 for every stable sort.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
# In a unity build g++ takes each source for a header, whose types could be defined twice.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

# Where a library has a folder for each system, this names the one to build.
string(TOLOWER ${CMAKE_SYSTEM_NAME} CAROM_SYSTEM)
if(WIN32)
  add_compile_definitions(_WIN32_WINNT=0x0A00 NOMINMAX WIN32_LEAN_AND_MEAN)
  # Beast makes more sections than a plain object file holds. MinGW does not align the stack for AVX (GCC bug 54412).
  add_compile_options(-Wa,-mbig-obj -Wa,-muse-unaligned-vector-move)
endif()
