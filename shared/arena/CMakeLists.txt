carom_library(carom_arena binding.cpp bonus.cpp derived.cpp document.cpp fault.cpp playability.cpp reader.cpp
              spelling.cpp syntax_fault.cpp writer.cpp)
