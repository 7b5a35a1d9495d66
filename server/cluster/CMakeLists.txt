find_package(spdlog REQUIRED)

carom_library(carom_cluster crowd_sharing.cpp death_check.cpp lease.cpp placement.cpp)
target_link_libraries(carom_cluster PUBLIC carom_store PRIVATE carom_client_net spdlog::spdlog)
