#include <array>
#include <fstream>
#include <limits>
#include <sstream>
#include <vector>

#include "server/store/base64.hpp"
#include "server/store/maintenance.hpp"
#include "server/store/postgres_url.hpp"
#include "server/store/schema.hpp"
#include "tests/server/store/scratch_store.hpp"

namespace carom::server::store {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

std::string contents_of(const std::filesystem::path& file) {
    std::ostringstream bytes;
    bytes << std::ifstream{file, std::ios::binary}.rdbuf();
    return bytes.str();
}

void add_players(Database& database, int count) {
    Rows rows;
    for (int i = 0; i < count; ++i) rows.push_back({fmt::format("name{}", i), "key", i});
    EXPECT_EQ(database.execute("INSERT INTO players VALUES @rows", {}, rows), count);
}

using Statements = StoreTest;

TEST_F(Statements, ValuesComeBackAsTheyWentIn) {
    const std::string text = "'; DROP TABLE players; -- ? :v $1 @rows now_ms() \\ 공\n";
    constexpr auto lowest = std::numeric_limits<std::int64_t>::min();
    database.execute("INSERT INTO players VALUES (?, ?, ?), (?, ?, ?)", {"a", text, lowest, "b", "", std::nullopt});

    using Row = std::tuple<std::optional<std::string>, std::optional<std::int64_t>>;
    EXPECT_THAT((database.select<std::optional<std::string>, std::optional<std::int64_t>>(
                    "SELECT key_hash, unranked_since FROM players ORDER BY name_key")),
                ElementsAre(Row{text, lowest}, Row{"", std::nullopt}));
}

TEST_F(Statements, ManyRowsTakeFewStatementsAndNoRowsTakeNone) {
    const std::int64_t before = store.statements();
    add_players(database, 0);
    EXPECT_EQ(store.statements(), before);
    add_players(database, 25'000);
    EXPECT_EQ(store.statements(), before + 3);
    EXPECT_EQ(count_rows(database, "players"), 25'000);
}

TEST_F(Statements, AFailureUndoesItsTransactionAndLeavesTheConnectionUsable) {
    const auto add_twice = [&] {
        Transaction transaction{database};
        add_players(database, 3);
        add_players(database, 3);
        transaction.commit();
    };
    EXPECT_THROW(add_twice(), StoreError);
    EXPECT_EQ(count_rows(database, "players"), 0);
}

TEST(Base64, KeepsEveryByteAtEveryLength) {
    std::string bytes;
    for (int next = 0; next < 260; bytes += static_cast<char>(next++)) EXPECT_EQ(from_base64(to_base64(bytes)), bytes);
    EXPECT_EQ(from_base64("not base64!"), "");
}

TEST(Migrations, ApplyInOrderAndKeepTheRows) {
    const ScratchLocation scratch;
    const std::array<EmbeddedFile, 2> steps{
        {{"1", "CREATE TABLE t (a BIGINT); -- It's: one;\nINSERT INTO t VALUES (7);"},
         {"2", "ALTER TABLE t ADD b TEXT;"}}};
    const auto database = scratch.connect();
    migrate(*database, std::span{steps}.first(1));
    EXPECT_EQ(check_version(*database, steps), 1);
    migrate(*database, steps);
    EXPECT_EQ(check_version(*database, steps), 2);
    EXPECT_EQ(count_rows(*database, "t WHERE a = 7 AND b IS NULL"), 1);
}

TEST(Migrations, OneThatFailsLeavesNoTrace) {
    const ScratchLocation scratch;
    const std::array<EmbeddedFile, 2> steps{{{"1", "CREATE TABLE t (a BIGINT);"}, {"2", "NO SUCH SQL;"}}};
    const auto database = scratch.connect();
    EXPECT_THROW(migrate(*database, steps), StoreError);
    EXPECT_EQ(check_version(*database, steps), 0);
}

TEST(Migrations, ServersThatStartTogetherApplyThemOnce) {
    const ScratchLocation scratch;
    if (!scratch.is_postgres()) GTEST_SKIP() << "Only PostgreSQL is shared.";
    {
        std::vector<std::jthread> servers;
        for (int i = 0; i < 6; ++i) servers.emplace_back([&] { EXPECT_NO_THROW(Store{scratch.get()}); });
    }
    EXPECT_EQ(count_rows(*scratch.connect(), "carom_migrations"), store_migrations().size());
}

TEST(Migrations, ANewerDatabaseIsRefused) {
    const ScratchLocation scratch;
    Store{scratch.get()}.connect()->execute("INSERT INTO carom_migrations VALUES (999, 0)");
    EXPECT_THAT([&] { Store{scratch.get()}; }, ThrowsMessage<StoreError>(HasSubstr("a newer version of Carom")));
}

class EmbeddedDatabase : public testing::Test {
protected:
    EmbeddedDatabase() { add_players(*Store{location}.connect(), 2000); }

    void expect_refused_untouched(const char* cause) {
        const std::string before = contents_of(file);
        EXPECT_THAT([&] { Store{location}; }, ThrowsMessage<StoreError>(HasSubstr(cause)));
        EXPECT_TRUE(contents_of(file) == before);
        EXPECT_EQ(std::distance(std::filesystem::directory_iterator{location.data_folder}, {}), 1);
    }

    ScratchLocation scratch;
    const Location location{.data_folder = scratch.get().data_folder};
    const std::filesystem::path file = database_file(location.data_folder);
    const std::filesystem::path backup = scratch.root() / "backup.db";
};

TEST_F(EmbeddedDatabase, IsRefusedUntouchedIfNewer) {
    Database::open_sqlite(file)->execute("INSERT INTO carom_migrations VALUES (999, 0)");
    expect_refused_untouched("newer version");
}

TEST_F(EmbeddedDatabase, IsRefusedUntouchedIfItIsNoDatabase) {
    std::ofstream{file} << std::string(5000, 'x');
    expect_refused_untouched("damaged");
}

TEST_F(EmbeddedDatabase, IsRefusedUntouchedIfCutOff) {
    std::filesystem::resize_file(file, std::filesystem::file_size(file) / 2);
    expect_refused_untouched("damaged");
}

TEST_F(EmbeddedDatabase, IsRefusedUntouchedIfAPageIsOverwritten) {
    std::fstream{file, std::ios::in | std::ios::out}.seekp(-4096, std::ios::end) << std::string(4096, '\xFF');
    expect_refused_untouched("damaged");
}

TEST_F(EmbeddedDatabase, IsRefusedUntouchedIfItIsAnotherPrograms) {
    std::filesystem::remove(file);
    Database::open_sqlite(file)->execute("CREATE TABLE recipes (name TEXT)");
    expect_refused_untouched("other program");
}

TEST_F(EmbeddedDatabase, HasOneServerAtATime) {
    std::optional<Store> first{location};
    EXPECT_THAT([&] { Store{location}; }, ThrowsMessage<StoreError>(HasSubstr("in use by another server")));
    first.reset();
    EXPECT_NO_THROW(Store{location});
}

TEST_F(EmbeddedDatabase, IsBackedUpWhileInUseAndRestoredElsewhere) {
    Store running{location};
    running.connect()->execute("DELETE FROM players WHERE unranked_since >= 5");
    ASSERT_EQ(back_up(location.data_folder, backup).has_value(), true);
    running.connect()->execute("DELETE FROM players");

    const Location elsewhere{.data_folder = scratch.root() / "restored"};
    ASSERT_EQ(restore(backup, elsewhere.data_folder).has_value(), true);
    EXPECT_EQ(count_rows(*Store{elsewhere}.connect(), "players"), 5);
}

TEST_F(EmbeddedDatabase, BackupAndRestoreOverwriteNothingAndCopyNoDamage) {
    ASSERT_TRUE(back_up(location.data_folder, backup));
    EXPECT_THAT(back_up(location.data_folder, backup).error(), HasSubstr("exists already"));
    EXPECT_THAT(restore(backup, location.data_folder).error(), HasSubstr("exists already"));
    EXPECT_THAT(back_up(scratch.root() / "nowhere", scratch.root() / "other.db").error(),
                HasSubstr("there is no file"));

    std::filesystem::resize_file(backup, 10'000);
    EXPECT_THAT(restore(backup, scratch.root() / "restored").error(), HasSubstr("damaged"));
    EXPECT_FALSE(std::filesystem::exists(scratch.root() / "restored"));
}

TEST_F(EmbeddedDatabase, IsCopiedIntoAnEmptyPostgresDatabaseWithEveryTable) {
    if (!scratch.is_postgres()) GTEST_SKIP() << "Needs PostgreSQL.";
    const std::string url = *scratch.get().postgres_url;
    std::optional<Store> running{location};
    EXPECT_THAT(copy_to_postgres(location.data_folder, url).error(), HasSubstr("in use by another server"));
    running.reset();

    const auto copied = copy_to_postgres(location.data_folder, url);
    ASSERT_TRUE(copied) << copied.error();
    std::vector<std::string> names{"carom_migrations", "servers"};
    for (const CopiedTable& table : *copied) names.push_back(table.name);
    EXPECT_THAT(
        Database::open_sqlite(file)->select_column<std::string>("SELECT name FROM sqlite_schema WHERE type = 'table'"),
        testing::UnorderedElementsAreArray(names));
    EXPECT_EQ(count_rows(*scratch.connect(), "players"), 2000);

    EXPECT_THAT(copy_to_postgres(location.data_folder, url).error(), HasSubstr("already holds players"));
}

TEST(PostgresUrls, AMistypedOneIsRefusedWithoutShowingAnyOfThePassword) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"mysql://u:SECRET@h/db", "not a PostgreSQL URL"},
        {"host=h password=SECRET", "not a PostgreSQL URL"},
        {"postgresql://u:a@SECRET@h/db", "%40"},
        {"postgresql://u:a/SECRET@h/db", "%2F"},
        {"postgresql://u:a SECRET@h/db", "%20"},
        {"postgresql://u:%SECRET@h/db", "%25"},
        {"postgresql://u:SECRET/db", "port"},
        {"postgresql://u:SECRET@[::1/db", "bracket"},
        {"postgresql://u:SECRET@h/db?colour=red", "unknown option"},
    };
    for (const auto& mistake : cases) {
        EXPECT_THAT([&] { PostgresUrl{mistake.first}; },
                    ThrowsMessage<StoreError>(AllOf(HasSubstr(mistake.second), Not(HasSubstr("SECRET")))));
    }
}

TEST(PostgresUrls, GainTheTimeoutsThatTheyLack) {
    EXPECT_EQ(PostgresUrl{"postgres://u:a?b@h/db\r\n"}.with_timeouts(),
              "postgres://u:a?b@h/db?connect_timeout=3&tcp_user_timeout=5000&application_name=carom");
    EXPECT_EQ(PostgresUrl{"postgresql://h/db?connect_timeout=9&application_name=x"}.with_timeouts(),
              "postgresql://h/db?connect_timeout=9&application_name=x&tcp_user_timeout=5000");
}

}  // namespace
}  // namespace carom::server::store
