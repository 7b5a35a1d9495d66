carom_test(protocol_test
  SOURCES golden_test.cpp sample_scenes.cpp
  LIBRARIES carom_protocol)
