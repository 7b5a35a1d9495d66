carom_test(arena_test SOURCES reader_test.cpp reference_test.cpp LIBRARIES carom_game)
