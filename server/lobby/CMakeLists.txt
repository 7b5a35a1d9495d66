pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)

carom_library(carom_lobby
  arena_cache.cpp store_writer.cpp live_room.cpp live_rooms.cpp lobby.cpp password.cpp room_directory.cpp
  room_saving.cpp tournament_directory.cpp unsaved_work.cpp)
target_link_libraries(carom_lobby
  PUBLIC carom_catalog carom_game carom_protocol carom_rooms carom_store
  PRIVATE carom_cluster carom_tournaments carom_webhooks PkgConfig::sodium spdlog::spdlog)
