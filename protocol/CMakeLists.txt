carom_library(carom_protocol error.cpp)
