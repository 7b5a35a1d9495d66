carom_library(carom_client_view
  brick_drawing.cpp camera.cpp captions.cpp demo.cpp disc_drawing.cpp
  draw_list.cpp fanfare.cpp field_drawing.cpp fling.cpp hud.cpp paddle_drawing.cpp particles.cpp
  people.cpp presenter.cpp replay_controls.cpp room_controls.cpp shape_drawing.cpp situation.cpp
  slow_motion.cpp sounds.cpp still_picture.cpp synth.cpp)
target_link_libraries(carom_client_view PUBLIC carom_client_core)
# The browser's lobby has no WebAssembly, so what it shares with the desktop client is data that both read.
carom_embed(carom_client_view word_files ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/words.json)
