carom_test(catalog_test SOURCES catalog_test.cpp LIBRARIES carom_catalog)
