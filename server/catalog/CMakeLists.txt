carom_library(carom_catalog arena_files.cpp arena_folder.cpp catalog.cpp)
target_link_libraries(carom_catalog PUBLIC carom_rooms PRIVATE PkgConfig::zstd Threads::Threads)
