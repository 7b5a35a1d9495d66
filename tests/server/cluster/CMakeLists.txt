carom_store_test(cluster_test SOURCES lease_test.cpp LIBRARIES carom_cluster)
