find_package(hwy REQUIRED)

carom_test(physics_test
  SOURCES flight_test.cpp surfaces_test.cpp collisions_test.cpp crowds_test.cpp grid_test.cpp
    contact_set_test.cpp sweep_test.cpp random_worlds_test.cpp work_test.cpp shapes_test.cpp traits_test.cpp
    enclosures_test.cpp path_list_test.cpp
  LIBRARIES carom_scenes hwy::hwy)
# This one replaces operator new, as ThreadSanitizer does too.
if(NOT CMAKE_CXX_FLAGS_DEBUG MATCHES "sanitize=thread")
  carom_test(physics_allocation_test SOURCES allocation_test.cpp LIBRARIES carom_scenes)
endif()
