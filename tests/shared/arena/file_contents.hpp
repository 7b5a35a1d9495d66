#pragma once

#include <fstream>
#include <sstream>
#include <string>

namespace carom {

inline std::string file_contents(const char* path) {
    return (std::ostringstream{} << std::ifstream{path}.rdbuf()).str();
}

}  // namespace carom
