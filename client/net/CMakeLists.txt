carom_library(carom_client_net fetch.cpp link.cpp network.cpp socket.cpp transport.cpp
  ${CAROM_SYSTEM}/certificates.cpp)
target_link_libraries(carom_client_net PUBLIC carom_protocol PRIVATE Boost::url OpenSSL::SSL Threads::Threads)
if(WIN32)
  target_link_libraries(carom_client_net PRIVATE crypt32 mswsock ws2_32)
  set_source_files_properties(windows/certificates.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
