carom_library(carom_cluster health_probe.cpp lease.cpp placement.cpp)
target_link_libraries(carom_cluster PUBLIC carom_client_net carom_store PRIVATE spdlog::spdlog)
