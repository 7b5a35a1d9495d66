carom_store_test(lobby_test SOURCES directory_test.cpp saving_test.cpp LIBRARIES carom_lobby)
