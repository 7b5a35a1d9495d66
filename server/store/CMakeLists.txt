find_package(PostgreSQL REQUIRED)
find_package(SQLite3 REQUIRED)
# Debian's SOCI comes with neither a CMake package nor a pkg-config file.
find_library(SOCI_CORE soci_core REQUIRED)
find_library(SOCI_POSTGRESQL soci_postgresql REQUIRED)
find_library(SOCI_SQLITE3 soci_sqlite3 REQUIRED)

carom_library(carom_store
  code_table.cpp outbox_table.cpp tournament_table.cpp
  arena_table.cpp ban_table.cpp base64.cpp checkpoint_table.cpp cursor.cpp data_folder.cpp database.cpp glicko2.cpp
  maintenance.cpp match_table.cpp player_table.cpp postgres_url.cpp room_table.cpp schema.cpp standings_table.cpp
  store.cpp)
target_link_libraries(carom_store PRIVATE carom_json
  ${SOCI_SQLITE3} ${SOCI_POSTGRESQL} ${SOCI_CORE} OpenSSL::Crypto PostgreSQL::PostgreSQL SQLite::SQLite3 Threads::Threads)

set(migrations ${CMAKE_CURRENT_SOURCE_DIR}/migrations)
file(GLOB scripts CONFIGURE_DEPENDS ${migrations}/*.sql)
carom_embed(carom_store store_migrations ${migrations} ${scripts})
# SOCI does not export its back ends' type information, which this one check of UBSan needs.
set_source_files_properties(database.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=vptr)
