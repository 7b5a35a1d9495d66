find_package(Boost 1.81 REQUIRED CONFIG COMPONENTS url)
find_package(OpenSSL REQUIRED)

carom_library(carom_client_net fetch.cpp link.cpp network.cpp socket.cpp transport.cpp)
target_link_libraries(carom_client_net PUBLIC carom_protocol PRIVATE Boost::url OpenSSL::SSL Threads::Threads)
