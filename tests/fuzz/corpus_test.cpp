#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "tests/fuzz/targets.hpp"

namespace carom::fuzz {
namespace {

class Corpus : public testing::TestWithParam<Target> {};

// Files named bad-* must be refused and the others accepted. Every beginning of each must at least do no harm.
TEST_P(Corpus, IsJudgedAsItsNamesSay) {
    int files = 0;
    for (const auto& file :
         std::filesystem::directory_iterator{std::filesystem::path{"tests/fuzz/corpus"} / GetParam().name}) {
        SCOPED_TRACE(file.path().string());
        const std::string bytes = (std::ostringstream{} << std::ifstream{file.path(), std::ios::binary}.rdbuf()).str();
        EXPECT_NE(GetParam().accepts(bytes), file.path().filename().string().starts_with("bad-"));
        for (std::size_t size = 0; size < bytes.size(); size += 1 + bytes.size() / 100) {
            EXPECT_NO_THROW(GetParam().accepts(bytes.substr(0, size)));
        }
        ++files;
    }
    EXPECT_GT(files, 0);
}

INSTANTIATE_TEST_SUITE_P(Fuzz, Corpus, testing::ValuesIn(targets().begin(), targets().end()),
                         [](const auto& each) { return std::string{each.param.name}; });

}  // namespace
}  // namespace carom::fuzz
