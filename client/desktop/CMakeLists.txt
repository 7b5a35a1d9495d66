find_package(SFML 2.5 REQUIRED COMPONENTS graphics)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
pkg_check_modules(shaping REQUIRED IMPORTED_TARGET harfbuzz fribidi freetype2)

# Everything that needs neither the network nor a screen of its own, so that tests can reach it.
carom_library(carom_desktop
  devices/controls.cpp devices/key_bindings.cpp devices/keyboard.cpp devices/second_controls.cpp devices/window.cpp
  field/game_view.cpp field/hud_painter.cpp field/painter.cpp
  gui/drawing.cpp gui/fonts.cpp gui/gui.cpp gui/gui_input.cpp gui/shape_batch.cpp gui/theme.cpp gui/toasts.cpp
  gui/shaper.cpp gui/widgets.cpp
  screens/wording.cpp
  settings/settings.cpp settings/settings_file.cpp)
target_link_libraries(carom_desktop PUBLIC carom_client_view sfml-graphics PkgConfig::imgui PRIVATE PkgConfig::shaping)

# Each header in devices/ that has no source beside it has one for each system. They are compiled apart from the rest,
# since Xlib.h and windows.h define common words as macros.
set(system_sources files.cpp local_server.cpp raw_keys.cpp speaker.cpp system.cpp system_fonts.cpp)
list(TRANSFORM system_sources PREPEND devices/${CAROM_SYSTEM}/)
target_sources(carom_desktop PRIVATE ${system_sources})
set_source_files_properties(${system_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

set(CAROM_FONTS /usr/share/fonts CACHE PATH "The folder with the two fonts that are built in")
find_file(CAROM_HANGUL_FONT NanumSquareRoundB.ttf PATHS ${CAROM_FONTS} PATH_SUFFIXES truetype/nanum
  NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_file(CAROM_LATIN_FONT DejaVuSans.ttf PATHS ${CAROM_FONTS} PATH_SUFFIXES truetype/dejavu
  NO_CMAKE_FIND_ROOT_PATH REQUIRED)
carom_embed(carom_desktop font_files ${CAROM_FONTS} ${CAROM_HANGUL_FONT} ${CAROM_LATIN_FONT})

carom_program(carom
  main.cpp main_loop.cpp
  lobby/arena_picker.cpp lobby/arena_picture.cpp lobby/game_tiles.cpp lobby/lists.cpp
  lobby/key_reminder.cpp lobby/rule_fields.cpp
  room/chat_panel.cpp room/field_input.cpp room/game_prompts.cpp room/host_panel.cpp room/invitation.cpp
  room/people_panel.cpp
  room/results_dialog.cpp room/room_connection.cpp room/room_menu.cpp room/second_player.cpp room/wall_panel.cpp
  screens/card_screens.cpp screens/create_screen.cpp screens/lobby_screen.cpp screens/page.cpp
  screens/replay_screen.cpp screens/room_screen.cpp screens/routes.cpp
  screens/server_screen.cpp screens/settings_dialog.cpp screens/tournament_screen.cpp
  tournament/bracket.cpp)
target_link_libraries(carom PRIVATE carom_desktop carom_client_view carom_client_net CLI11::CLI11 PkgConfig::qrcodegen)

if(WIN32)
  enable_language(RC)
  target_link_libraries(carom_desktop PRIVATE carom_client_offline comctl32 winmm)
  target_sources(carom PRIVATE devices/windows/carom.rc)
  set_target_properties(carom PROPERTIES WIN32_EXECUTABLE ON)
else()
  find_package(SFML 2.5 REQUIRED COMPONENTS audio)
  find_package(X11 REQUIRED)
  pkg_check_modules(fontconfig REQUIRED IMPORTED_TARGET fontconfig)
  target_link_libraries(carom_desktop PRIVATE sfml-audio X11::X11 PkgConfig::fontconfig)
endif()
