find_package(benchmark REQUIRED)

# The physics tests play the same scenes.
carom_library(carom_scenes scenes.cpp)
target_link_libraries(carom_scenes PUBLIC carom_physics)
target_compile_options(carom_scenes PRIVATE -O2)

add_executable(physics_bench physics_bench.cpp)
target_link_libraries(physics_bench PRIVATE carom_scenes benchmark::benchmark_main)
set_target_properties(physics_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench-bin)

carom_add_folders(protocol)
if(TARGET carom_desktop)
  carom_add_folders(desktop)
endif()
