carom_library(carom_webhooks delivery.cpp events.cpp sender.cpp)
target_link_libraries(carom_webhooks PUBLIC carom_store carom_client_net PRIVATE OpenSSL::Crypto spdlog::spdlog)
