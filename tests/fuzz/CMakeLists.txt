carom_library(carom_fuzz_targets targets.cpp)
target_link_libraries(carom_fuzz_targets PUBLIC carom_game carom_protocol)

carom_test(fuzz_corpus_test SOURCES corpus_test.cpp LIBRARIES carom_fuzz_targets)

# tests/fuzz/run makes such a build.
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(fuzzer fuzzer.cpp)
  target_link_libraries(fuzzer PRIVATE carom_fuzz_targets)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
