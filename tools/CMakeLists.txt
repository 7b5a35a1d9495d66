carom_program(caromctl
  main.cpp arena_file.cpp bot_process.cpp console.cpp
  admin.cpp check.cpp import.cpp match.cpp simulate.cpp tournament.cpp watch.cpp
  load/load.cpp load/load_client.cpp load/load_socket.cpp load/scripted_player.cpp load/tally.cpp)
target_link_libraries(caromctl PRIVATE carom_client_net carom_game carom_levels carom_store Boost::headers CLI11::CLI11)
