carom_library(carom_arena bonus.cpp fault.cpp)
