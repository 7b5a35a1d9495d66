find_package(benchmark REQUIRED)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench-bin)

# carom_benchmark(NAME LIBRARY...): a Google Benchmark program made from NAME.cpp.
function(carom_benchmark name)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE ${ARGN} benchmark::benchmark_main)
endfunction()

# The physics tests play the same scenes.
carom_library(carom_scenes scenes.cpp)
target_link_libraries(carom_scenes PUBLIC carom_physics)
target_compile_options(carom_scenes PRIVATE -O2)

carom_library(carom_hostile_arenas hostile_arenas.cpp)
target_link_libraries(carom_hostile_arenas PUBLIC carom_game)
add_executable(arena_search arena_search.cpp)
target_link_libraries(arena_search PRIVATE carom_hostile_arenas carom_levels)

carom_benchmark(physics_bench carom_scenes)
carom_benchmark(game_bench carom_game)
carom_benchmark(protocol_bench carom_game carom_protocol)
if(CAROM_DESKTOP)
  carom_benchmark(desktop_bench carom_desktop carom_client_core)
endif()

# What compare.py measures Carom against.
add_executable(network_floor peers/floor.cpp)

carom_library(carom_engine_bench peers/engine_bench.cpp)
target_link_libraries(carom_engine_bench PUBLIC carom_scenes)
add_custom_target(engine_benches)
function(carom_engine name)
  add_executable(engine_${name} peers/${name}.cpp)
  target_link_libraries(engine_${name} PRIVATE carom_engine_bench ${ARGN})
  add_dependencies(engine_benches engine_${name})
endfunction()

carom_engine(carom)
find_library(CHIPMUNK_LIBRARY chipmunk)
if(CHIPMUNK_LIBRARY)
  carom_engine(chipmunk ${CHIPMUNK_LIBRARY})
endif()
# Both Box2Ds give CMake the same names, so the older is found through pkg-config.
pkg_check_modules(box2d2 QUIET IMPORTED_TARGET box2d<3)
if(box2d2_FOUND)
  carom_engine(box2d2 PkgConfig::box2d2)
endif()
find_package(box2d 3.1 CONFIG QUIET)
if(box2d_FOUND)
  carom_engine(box2d3 box2d::box2d)
endif()
