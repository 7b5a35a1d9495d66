carom_test(client_core_test
  SOURCES clocks_test.cpp events_test.cpp interpolation_test.cpp reconnection_test.cpp replay_player_test.cpp
          room_session_test.cpp trajectories_test.cpp
  LIBRARIES carom_client_core)

add_executable(frame-cost frame_cost.cpp)
target_link_libraries(frame-cost PRIVATE carom_client_core)
