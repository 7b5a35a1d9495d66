find_package(benchmark REQUIRED)

add_executable(protocol-bench protocol_bench.cpp)
target_link_libraries(protocol-bench PRIVATE carom_game carom_protocol benchmark::benchmark_main)
