carom_library(carom_lag client.cpp disc_player.cpp judge_hits.cpp judge_approaches.cpp judge_smoothness.cpp paddle_player.cpp
              simulated_link.cpp lagged_room.cpp trial.cpp)
target_link_libraries(carom_lag PUBLIC carom_client_core carom_rooms)
# The judge compares every frame with a second of the true path.
set_source_files_properties(judge_smoothness.cpp PROPERTIES COMPILE_OPTIONS -O2)

add_executable(lag-table lag_table.cpp)
target_link_libraries(lag-table PRIVATE carom_lag CLI11::CLI11)
target_compile_options(lag-table PRIVATE -O0)

carom_test(lag_test SOURCES lag_test.cpp LIBRARIES carom_lag)
