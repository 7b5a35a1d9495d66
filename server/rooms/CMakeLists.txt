pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

carom_library(carom_rooms
  audience.cpp checkpoint.cpp door.cpp entry.cpp feed.cpp frame.cpp input_queue.cpp lineup.cpp match.cpp
  match_recorder.cpp moderation.cpp pauses.cpp requests.cpp reservation.cpp room.cpp room_request.cpp
  roster.cpp seat_changes.cpp seating.cpp secrets.cpp standings.cpp teams.cpp user_text.cpp)
target_link_libraries(carom_rooms
  PUBLIC carom_game carom_protocol
  PRIVATE PkgConfig::sodium PkgConfig::utf8proc)

if(CAROM_SERVER)
  find_package(ICU REQUIRED COMPONENTS uc i18n)
  target_sources(carom_rooms PRIVATE look_alikes.cpp)
  target_link_libraries(carom_rooms PRIVATE ICU::i18n ICU::uc)
else()
  target_sources(carom_rooms PRIVATE look_alikes_offline.cpp)
endif()
