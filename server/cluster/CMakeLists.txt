carom_library(carom_cluster lease.cpp placement.cpp)
target_link_libraries(carom_cluster PUBLIC carom_store)
