# A new mode's folder is built without being named here.
file(GLOB_RECURSE mode_sources CONFIGURE_DEPENDS modes/*.cpp)
carom_library(carom_game
  arenas.cpp bot.cpp cost.cpp court.cpp disc_forecast.cpp game.cpp offline_game.cpp paddle.cpp rules.cpp saving.cpp scoring.cpp
  bots/disc_tactics.cpp bots/mallet_tactics.cpp bots/paddle_tactics.cpp bots/team_view.cpp
  parts/balls.cpp parts/bonuses.cpp parts/bricks.cpp parts/defaults.cpp parts/effects.cpp parts/paddle_mode.cpp
  parts/paddle_saving.cpp parts/pitch.cpp parts/rails.cpp parts/spawning.cpp ${mode_sources})
target_link_libraries(carom_game PUBLIC carom_arena carom_physics)
# Tests play hours of games, which is too slow unoptimised.
target_compile_options(carom_game PRIVATE -O2)

file(GLOB arena_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/arenas/*.json)
file(GLOB campaign_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/arenas/campaigns/*/*.json)
carom_embed(carom_game built_in_arena_files ${PROJECT_SOURCE_DIR}/arenas ${arena_files} ${campaign_files})
