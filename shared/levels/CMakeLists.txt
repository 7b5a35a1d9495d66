carom_library(carom_levels lbreakout.cpp lbreakout_level.cpp open_space.cpp warnings.cpp)
target_link_libraries(carom_levels PUBLIC carom_arena PRIVATE carom_game)
# The tests check thousands of levels.
target_compile_options(carom_levels PRIVATE -O2)
