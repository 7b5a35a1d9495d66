find_package(ICU REQUIRED COMPONENTS uc i18n)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

carom_library(carom_rooms
  audience.cpp feed.cpp frame.cpp input_queue.cpp match_recorder.cpp secrets.cpp user_text.cpp
  room.cpp room_checkpoint.cpp room_membership.cpp room_messages.cpp room_moderation.cpp
  table.cpp table_checkpoint.cpp table_pauses.cpp table_seats.cpp)
target_link_libraries(carom_rooms
  PUBLIC carom_game carom_protocol
  PRIVATE ICU::i18n ICU::uc PkgConfig::sodium PkgConfig::utf8proc)
