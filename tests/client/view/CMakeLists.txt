carom_test(client_view_test
  SOURCES captions_test.cpp drawing_test.cpp pitch_test.cpp room_controls_test.cpp slow_motion_test.cpp
    statistics_test.cpp synth_test.cpp
  LIBRARIES carom_client_view)
