#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cstdlib>
#include <map>
#include <nlohmann/json.hpp>

#include "shared/arena/keys.hpp"
#include "shared/game/arenas.hpp"
#include "shared/game/mode.hpp"
#include "shared/json/spelling.hpp"
#include "tests/shared/arena/file_contents.hpp"

// The schema is made from the descriptions in keys.hpp and from the manual's tables, which must agree for it to be
// made.
namespace carom::arena {
namespace {

using Json = nlohmann::ordered_json;

constexpr const char* manual_path = "docs/arenas.md";
constexpr const char* schema_path = "docs/arena.schema.json";

struct Row {
    std::string default_value;
    std::string meaning;
};

std::string trimmed(const std::string& cell) {
    const std::size_t first = cell.find_first_not_of(" `");
    return first == std::string::npos ? "" : cell.substr(first, cell.find_last_not_of(" `") + 1 - first);
}

// The rows of the table under a heading, by the name in their first cell.
std::map<std::string, Row> rows_under(const std::string& heading) {
    std::istringstream manual{file_contents(manual_path)};
    std::map<std::string, Row> rows;
    bool inside = false;
    for (std::string line; std::getline(manual, line);) {
        if (line.starts_with("##")) inside = trimmed(line.substr(line.find(' '))) == heading;
        if (!inside || !line.starts_with("| `")) continue;
        std::istringstream row{line.substr(1)};
        std::array<std::string, 3> cells;
        for (std::string& cell : cells) std::getline(row, cell, '|');
        rows[trimmed(cells[0])] = {trimmed(cells[1]), trimmed(cells[2])};
    }
    return rows;
}

Json number(double value) { return value == std::floor(value) ? Json(static_cast<std::int64_t>(value)) : Json(value); }

Json bounded(const char* type, json::Range range) {
    return {{"type", type}, {"minimum", number(range.least)}, {"maximum", number(range.most)}};
}

Json pair_within(json::Range range) {
    return {{"type", "array"}, {"items", bounded("number", range)}, {"minItems", 2}, {"maxItems", 2}};
}

// A codec that makes the schema of a record from its description, its defaults and the manual's table for it.
class ObjectSchema {
public:
    template <Described Record>
    static Json of(const std::string& heading) {
        ObjectSchema codec{heading};
        const Record defaults{};
        describe(codec, defaults);
        for (const auto& [key, row] : codec.rows_) ADD_FAILURE() << heading << ", " << key << " is only in the manual";
        return codec.schema_;
    }

    void required(const std::string& key, const auto& value, auto... bounds) {
        schema_["required"].push_back(key);
        EXPECT_EQ(add(key, schema(key, value, bounds...)), "required") << heading_ << ", " << key;
    }

    template <class T>
    void optional(const std::string& key, const T& value, auto... bounds) {
        const std::string documented = add(key, schema(key, value, bounds...));
        if (Described<T>) return;
        std::string text;
        json::Writer{text}.write(value, bounds...);
        if (Json::accept(documented)) {
            EXPECT_EQ(Json::parse(documented), Json::parse(text)) << heading_ << ", " << key;
            schema_["properties"][key]["default"] = Json::parse(documented);
        } else {
            // A default that is given in words is worked out from the rest, in place of an empty value.
            EXPECT_NE(documented, "required") << heading_ << ", " << key;
            EXPECT_THAT(text, testing::AnyOf("0", "null", "[]", R"("")")) << heading_ << ", " << key;
        }
    }

private:
    explicit ObjectSchema(const std::string& heading) : heading_{heading}, rows_{rows_under(heading)} {}

    // Returns the default that the manual gives.
    std::string add(const std::string& key, const Json& form) {
        const auto found = rows_.extract(key);
        EXPECT_TRUE(found) << heading_ << ", " << key << " is missing from the manual";
        const Row row = found ? found.mapped() : Row{};
        (schema_["properties"][key] = {{"description", row.meaning}}).update(form);
        return row.default_value;
    }

    using Key = const std::string&;

    static Json schema(Key, bool) { return {{"type", "boolean"}}; }
    static Json schema(Key, double, json::Range range) { return bounded("number", range); }
    static Json schema(Key, int, json::Range range) { return bounded("integer", range); }
    static Json schema(Key, Color, json::Colour) { return {{"$ref", "#/definitions/color"}}; }
    static Json schema(Key, Vec2, json::Range range) { return pair_within(range); }
    static Json schema(Key, Range, json::Range range) {
        return {{"anyOf", {bounded("number", range), pair_within(range)}}};
    }

    template <class Enum>
        requires std::is_enum_v<Enum>
    static Json schema(Key, Enum, json::Names names) {
        return {{"enum", names.names}};
    }

    static Json schema(Key key, const std::string&, Text) {
        Json text{{"type", "string"}, {"maxLength", max_text_bytes}};
        if (key == "mode") {
            for (const game::ModeEntry& mode : game::modes()) text["enum"].push_back(mode.defaults.name);
        }
        if (key == "bonus" || key == "drops") text["$ref"] = "#/definitions/bonus";
        return text;
    }

    template <Described Record>
    static Json schema(Key key, const Record&) {
        return of<Record>(key);
    }

    template <class T>
    static Json schema(Key key, const std::optional<T>&, auto... bounds) {
        return {{"anyOf", {schema(key, T{}, bounds...), {{"type", "null"}}}}};
    }

    template <class T>
    static Json schema(Key key, const std::vector<T>&, json::Count count, auto... bounds) {
        return {{"type", "array"}, {"maxItems", count.most}, {"items", schema(key, T{}, bounds...)}};
    }

    std::string heading_;
    std::map<std::string, Row> rows_;
    Json schema_{{"type", "object"}, {"additionalProperties", false}};
};

Json make_schema() {
    Json schema{{"$schema", "https://json-schema.org/draft/2019-09/schema"}, {"title", "Carom arena"}};
    schema.update(ObjectSchema::of<Arena>("Top level"));
    schema["properties"]["$schema"] = {{"type", "string"}};

    Json color{{"pattern", "^#([0-9a-fA-F]{3}){1,2}$"}};
    Json named_color;
    for (const auto& [name, value] : json::color_names) named_color["enum"].push_back(name);
    schema["definitions"]["color"] = {{"type", "string"}, {"anyOf", {color, named_color}}};
    for (const Bonus& bonus : standard_bonuses()) schema["definitions"]["bonus"]["examples"].push_back(bonus.name);
    return schema;
}

TEST(Reference, TheManualAndTheSchemaHaveTheReadersKeysDefaultsAndRanges) {
    const std::string schema = make_schema().dump(2) + '\n';
    if (std::getenv("CAROM_WRITE_SCHEMA")) std::ofstream{schema_path} << schema;
    EXPECT_TRUE(file_contents(schema_path) == schema) << "run this test with CAROM_WRITE_SCHEMA=1 to write it again";
}

TEST(Reference, TheManualHasEveryModeEffectColourAndStandardBonus) {
    const std::string manual = file_contents(manual_path);
    const auto expect_named = [&](std::string_view name) {
        EXPECT_TRUE(manual.find(fmt::format("`{}`", name)) != std::string::npos) << name;
    };
    for (const Bonus& bonus : standard_bonuses()) expect_named(bonus.name);
    for (const auto& [name, value] : json::color_names) expect_named(name);
    for (const std::string_view effect : effect_names)
        EXPECT_TRUE(rows_under("Effects").contains(std::string{effect})) << effect;
    for (const game::ModeEntry& mode : game::modes())
        EXPECT_TRUE(rows_under("Modes").contains(std::string{mode.defaults.name}));
}

TEST(Reference, TheManualsExampleIsAnArena) {
    const std::string manual = file_contents(manual_path);
    const std::size_t start = manual.find('{');
    EXPECT_EQ(game::read_arena(manual.substr(start, manual.find("```", start) - start)).value().bricks.size(), 3);
}

}  // namespace
}  // namespace carom::arena
