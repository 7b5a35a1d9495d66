#pragma once

#include <span>

#include "server/store/database.hpp"
#include "shared/embedded_file.hpp"

namespace carom {

// server/store/migrations, in order. A database's version is the number of them that it has been through.
std::span<const EmbeddedFile> store_migrations();

}  // namespace carom

namespace carom::server::store {

// 0 for an empty database. Only reads, and throws if the database is newer than `migrations` or is not Carom's.
[[nodiscard]] std::size_t check_version(Database& database,
                                        std::span<const EmbeddedFile> migrations = store_migrations());

// Applies the missing migrations, all or none, and once however many servers call it at the same moment.
void migrate(Database& database, std::span<const EmbeddedFile> migrations = store_migrations());

}  // namespace carom::server::store
