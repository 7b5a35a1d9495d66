#pragma once

#include <filesystem>

namespace carom::server::store {

// The folder of an embedded database, held against every other server until this process lets go or dies.
class DataFolder {
public:
    // Makes the folder if need be. Throws StoreError if it cannot, or if another process holds it.
    explicit DataFolder(const std::filesystem::path& folder);
    DataFolder(const DataFolder&) = delete;
    DataFolder& operator=(const DataFolder&) = delete;
    ~DataFolder();

private:
    int descriptor_ = -1;
};

[[nodiscard]] std::filesystem::path database_file(const std::filesystem::path& folder);

// Reading every page of a large database would hold up a start, so `quick` covers only the rooms' tables there.
enum class Inspection : unsigned char { quick, whole };

// Throws StoreError if the file is damaged, newer than this program or not Carom's. Changes nothing.
void inspect_sqlite_file(const std::filesystem::path& file, Inspection inspection);

}  // namespace carom::server::store
