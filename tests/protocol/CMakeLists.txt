carom_test(protocol_test
  SOURCES golden_test.cpp messages_test.cpp replay_test.cpp sample_scenes.cpp stream_test.cpp
  LIBRARIES carom_game carom_protocol)
