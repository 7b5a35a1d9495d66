#include <fmt/format.h>

#include "server/store/maintenance.hpp"
#include "tools/commands.hpp"
#include "tools/console.hpp"

namespace carom::tools {

Status back_up_store(const StoreOptions& options) {
    return server::store::back_up(options.data_folder, options.backup_file);
}

Status restore_store(const StoreOptions& options) {
    return server::store::restore(options.backup_file, options.data_folder);
}

Status copy_store(const StoreOptions& options) {
    return server::store::copy_to_postgres(options.data_folder, options.database_url).map([](const auto& tables) {
        for (const auto& table : tables) print_line(fmt::format("{}: {} rows", table.name, table.rows));
    });
}

}  // namespace carom::tools
