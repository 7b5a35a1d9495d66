#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <span>

#include "client/files/read_file.hpp"
#include "shared/arena/writer.hpp"
#include "shared/levels/haxball.hpp"
#include "shared/levels/lbreakout.hpp"
#include "tools/command_line.hpp"
#include "tools/console.hpp"

namespace carom::tools {
namespace {

struct ImportOptions {
    std::filesystem::path file;
    std::filesystem::path folder;
    bool overwrite = false;
};

namespace fs = std::filesystem;

// Numbers of one width sort in the set's order, and the set's name lets several sets share a folder.
std::vector<fs::path> level_files(const fs::path& folder, const std::string& set_name, std::size_t count) {
    const std::size_t digits = std::max<std::size_t>(3, std::to_string(count).size());
    std::vector<fs::path> files;
    for (std::size_t number = 1; number <= count; ++number) {
        files.push_back(folder / fmt::format("{}-{:0{}}.json", set_name, number, digits));
    }
    return files;
}

// The file appears whole or not at all, so a full disk costs nothing that was there before.
Status write_file(const fs::path& path, std::string_view text) {
    const std::string draft = path.string() + ".part";
    const auto failure = [](const std::string& name) {
        return tl::unexpected{fmt::format("{}: {}", name, std::strerror(errno))};
    };
    std::FILE* const file = std::fopen(draft.c_str(), "wbx");
    if (file == nullptr) return failure(draft);
    const bool written = std::fwrite(text.data(), 1, text.size(), file) == text.size();
    if (std::fclose(file) == 0 && written && std::rename(draft.c_str(), path.c_str()) == 0) return {};
    const auto cause = failure(path.string());
    std::remove(draft.c_str());
    return cause;
}

Status write_arenas(const ImportOptions& options, std::span<const fs::path> files,
                    std::span<const arena::Arena> arenas) {
    if (std::error_code error; !fs::create_directories(options.folder, error) && error) {
        return tl::unexpected{fmt::format("{}: {}", options.folder.string(), error.message())};
    }
    const auto taken =
        std::ranges::find_if(files, [](const fs::path& file) { return fs::exists(fs::symlink_status(file)); });
    if (taken != files.end() && !options.overwrite) {
        return tl::unexpected{fmt::format("{} exists, so nothing was written; --force overwrites it", taken->string())};
    }
    for (std::size_t index = 0; index < files.size(); ++index) {
        if (Status written = write_file(files[index], arena::to_file_text(arenas[index])); !written) return written;
    }
    return {};
}

Status import_lbreakout(const ImportOptions& options) {
    const auto bytes = client::read_file(options.file, levels::max_set_bytes);
    if (!bytes) return tl::unexpected{fmt::format("{}: {}", options.file.string(), bytes.error())};
    const std::string set_name = options.file.filename().string();
    const auto set = levels::read_lbreakout_set(*bytes, set_name);
    if (!set) return tl::unexpected{fmt::format("{}: {}", options.file.string(), set.error())};

    const std::vector<fs::path> files = level_files(options.folder, set_name, set->levels.size());
    if (Status written = write_arenas(options, files, set->levels); !written) return written;

    if (set->stopped) complain(fmt::format("{}: {}", options.file.string(), *set->stopped));
    print_line(printable(
        fmt::format("wrote {} level{} to {}", files.size(), files.size() == 1 ? "" : "s", options.folder.string())));
    return {};
}

Status import_haxball(const ImportOptions& options) {
    const auto bytes = client::read_file(options.file, levels::max_stadium_bytes);
    if (!bytes) return tl::unexpected{fmt::format("{}: {}", options.file.string(), bytes.error())};
    const std::string name = options.file.stem().string();
    const auto stadium = levels::import_haxball(*bytes, name);
    if (!stadium) return tl::unexpected{fmt::format("{}: {}", options.file.string(), to_string(stadium.error()))};

    const fs::path file = options.folder / (name + ".json");
    if (Status written = write_arenas(options, {&file, 1}, {&stadium->arena, 1}); !written) return written;
    for (const std::string& note : stadium->notes) complain(fmt::format("{}: {}", options.file.string(), note));
    print_line(printable(fmt::format("wrote {}", file.string())));
    return {};
}

}  // namespace

void add_import(CLI::App& app, Chosen& chosen) {
    CLI::App& group =
        *app.add_subcommand("import", "Turn another game's levels into arena files")->require_subcommand(1);
    const auto add = [&](const char* name, const char* description, auto run) {
        CLI::App& command = *group.add_subcommand(name, description);
        auto& options = options_for<ImportOptions>(command, chosen, run);
        command.add_option("FILE", options.file, "The other game's file")->required();
        command.add_option("--out", options.folder, "The folder to write the arena files into")->required();
        command.add_flag("--force", options.overwrite, "Overwrite files of the same names");
    };
    add("lbreakout", "A level set of LBreakout2 or LBreakoutHD", import_lbreakout);
    add("haxball", "A HaxBall stadium (.hbs)", import_haxball);
}

}  // namespace carom::tools
