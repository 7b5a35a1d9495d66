carom_library(carom_game paddle.cpp)
target_link_libraries(carom_game PUBLIC carom_arena)
target_compile_options(carom_game PRIVATE -O2)
