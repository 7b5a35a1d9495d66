#include "server/net/quotas.hpp"

#include <gtest/gtest.h>

#include <optional>

namespace carom::server {
namespace {

using namespace std::chrono_literals;

constexpr Clock::time_point start{1h};

TEST(TokenBucket, AllowsItsBurstAndThenItsRateHoweverLongItRested) {
    constexpr TokenRate rate{.per_s = 10, .burst = 3};
    TokenBucket bucket;
    EXPECT_TRUE(bucket.take(rate, start, 3));
    EXPECT_FALSE(bucket.take(rate, start + 99ms));
    EXPECT_TRUE(bucket.take(rate, start + 101ms));
    EXPECT_FALSE(bucket.take(rate, start + 24h, 4));
    EXPECT_TRUE(bucket.take(rate, start + 24h, 3));
}

TEST(Quotas, ACrowdOfOtherAddressesDoesNotWipeAGuessersRecord) {
    Quotas quotas{{.wrong_passwords_per_minute = 1}};
    EXPECT_TRUE(quotas.count_guess("guesser", start));
    for (int other = 0; other < 2000; ++other) EXPECT_TRUE(quotas.count_request(std::to_string(other), start));
    EXPECT_FALSE(quotas.count_guess("guesser", start + 59s));
    EXPECT_TRUE(quotas.count_guess("guesser", start + 61s));
}

TEST(Quotas, APlaceIsFreeAgainWhenItsLastHolderGoes) {
    Quotas quotas{{.connections = 2, .connections_per_address = 1}};
    std::optional first = quotas.open_connection().value();
    Quotas::Place second = quotas.open_connection().value();
    EXPECT_TRUE(first->charge_to("home"));
    EXPECT_FALSE(second.charge_to("home"));
    EXPECT_FALSE(quotas.open_connection());

    first.reset();
    EXPECT_TRUE(second.charge_to("home"));
    EXPECT_TRUE(quotas.open_connection());
}

}  // namespace
}  // namespace carom::server
