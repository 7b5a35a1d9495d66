find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)

# carom_test(NAME SOURCES file... LIBRARIES target...): a GoogleTest program, run from the repository's root.
function(carom_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} GTest::gmock GTest::gtest_main rapidcheck)
  # Optimising the tests' own code takes longer than running it.
  target_compile_options(${name} PRIVATE -O0)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} PROPERTIES TIMEOUT 300)
endfunction()

carom_add_folders(shared/json shared/physics shared/arena shared/game shared/levels protocol client/core client/view client/net fuzz)
if(CAROM_SERVER)
  carom_add_folders(server/rooms server/catalog server/store server/cluster server/tournaments server/webhooks
                    server/lobby server lag client/offline client/wasm)
endif()
if(CAROM_DESKTOP)
  carom_add_folders(client/desktop)
endif()
