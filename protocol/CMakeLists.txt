carom_library(carom_protocol
  client_messages.cpp match_headline.cpp server_messages.cpp
  binary/discs.cpp json/codec.cpp
  stream_decoder.cpp stream_encoder.cpp
  replay_compression.cpp replay_migration.cpp replay_reader.cpp replay_writer.cpp)
target_link_libraries(carom_protocol PUBLIC carom_json PRIVATE carom_arena PkgConfig::zstd)
# Lets llrint be one instruction.
target_compile_options(carom_protocol PRIVATE -fno-math-errno)
# Simulated matches stream millions of snapshots, in unoptimised builds too.
set_source_files_properties(stream_decoder.cpp stream_encoder.cpp PROPERTIES COMPILE_OPTIONS -O2)
