carom_test(client_net_test SOURCES link_test.cpp network_test.cpp LIBRARIES carom_client_net)
