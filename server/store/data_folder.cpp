#include "server/store/data_folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "server/store/schema.hpp"

namespace carom::server::store {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t largest_file_inspected_at_start = std::uintmax_t{64} << 20;

void check_pages(Database& database, std::string_view scope) {
    const auto verdict = database.select_one<std::string>(fmt::format("PRAGMA quick_check({})", scope));
    if (verdict != "ok") throw StoreError{"database disk image is malformed"};
}

bool tells_of_damage(std::string_view cause) {
    return cause.find("malformed") != std::string_view::npos || cause.find("not a database") != std::string_view::npos;
}

}  // namespace

DataFolder::DataFolder(const fs::path& folder) {
    std::error_code error;
    if (fs::create_directories(folder, error)) fs::permissions(folder, fs::perms::owner_all, error);
    if (error) throw StoreError{"its folder cannot be made: " + error.message()};

    descriptor_ = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor_ >= 0 && flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return;
    const int cause = errno;
    if (descriptor_ >= 0) close(descriptor_);
    throw StoreError{cause == EWOULDBLOCK
                         ? "it is already in use by another server. Stop that one, or give this one another --data"
                         : "its folder cannot be opened: " + std::generic_category().message(cause)};
}

DataFolder::~DataFolder() { close(descriptor_); }

fs::path database_file(const fs::path& folder) { return folder / "carom.db"; }

void inspect_sqlite_file(const fs::path& file, Inspection inspection) try {
    std::error_code unreadable;
    const bool has_log = fs::exists(fs::path{file} += "-wal", unreadable);
    const bool is_small = fs::file_size(file, unreadable) <= largest_file_inspected_at_start;

    const auto database = Database::open_sqlite(file);
    if (has_log) database->leave_log_alone();
    if (check_version(*database) == 0 || is_small || inspection == Inspection::whole) {
        check_pages(*database, "1");
        return;
    }
    for (const char* table : {"servers", "rooms", "checkpoints", "bans"}) check_pages(*database, table);
} catch (const StoreError& error) {
    if (!tells_of_damage(error.what())) throw;
    throw StoreError{
        fmt::format("it is damaged ({}) and was left as it is. Move it away or restore a backup", error.what())};
}

}  // namespace carom::server::store
