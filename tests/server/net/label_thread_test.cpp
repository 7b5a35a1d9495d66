#include <gtest/gtest.h>
#include <sys/resource.h>

#include <thread>

#include "server/net/event_loop.hpp"

namespace carom::server {
namespace {

int own_niceness() { return getpriority(PRIO_PROCESS, 0); }

TEST(ALabelledThread, CountsItsNicenessFromTheMainThreadWhicheverStartedIt) {
    constexpr int nicest = 19;
    int outer = 0, inner = 0;
    std::thread{[&] {
        label_thread("outer", 2);
        outer = own_niceness();
        std::thread{[&] {
            label_thread("inner", 3);
            inner = own_niceness();
        }}.join();
    }}.join();
    EXPECT_EQ(outer, std::min(own_niceness() + 2, nicest));
    EXPECT_EQ(inner, std::min(own_niceness() + 3, nicest));
}

}  // namespace
}  // namespace carom::server
