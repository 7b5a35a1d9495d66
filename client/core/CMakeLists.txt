carom_library(carom_client_core ball_blend.cpp ball_forecast.cpp clocks.cpp disc_prediction.cpp foreseen_events.cpp
              input_log.cpp interpolation.cpp own_paddle.cpp
              reconnection.cpp replay_player.cpp room_session.cpp shared_screen.cpp
              live_playback.cpp timeline.cpp)
target_link_libraries(carom_client_core PUBLIC carom_protocol carom_game carom_physics)
# Runs over every ball in every frame, so it is optimised in development builds too.
set_source_files_properties(interpolation.cpp PROPERTIES COMPILE_OPTIONS -O2)
