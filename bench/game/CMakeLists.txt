add_executable(game_bench game_bench.cpp)
target_link_libraries(game_bench PRIVATE carom_game benchmark::benchmark_main)
set_target_properties(game_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench-bin)
