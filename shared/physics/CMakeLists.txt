find_package(hwy REQUIRED)

carom_library(carom_physics
  bounce.cpp capacity.cpp contact_geometry.cpp contact_set.cpp contact_solver.cpp crowd.cpp flight.cpp geometry.cpp
  grid.cpp grid_kernels.cpp impacts.cpp joints.cpp kept_pairs.cpp overlaps.cpp partners.cpp path_kernels.cpp
  path_list.cpp pile.cpp shape.cpp shape_sweep.cpp solids.cpp sweep.cpp way_out.cpp world.cpp)
target_link_libraries(carom_physics PRIVATE hwy::hwy)
# Optimised in every build, because tests simulate minutes of play. Without errno, a square root is one instruction.
target_compile_options(carom_physics PRIVATE -O2 -fno-math-errno)
# Highway includes these files again for each instruction set.
set_source_files_properties(contact_geometry.cpp contact_solver.cpp grid_kernels.cpp partners.cpp path_kernels.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
