#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cstdlib>
#include <map>
#include <nlohmann/json.hpp>

#include "shared/arena/keys.hpp"
#include "shared/arena/spelling.hpp"
#include "shared/game/arenas.hpp"
#include "shared/game/mode.hpp"
#include "tests/shared/arena/file_contents.hpp"

// The schema is made from the reader's tables of keys and from the manual's tables, which must agree for it to be made.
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

// For each type, its schema and a default's written form.
struct Forms {
    static Json bounded(const char* type, const Rule& rule) {
        return {{"type", type}, {"minimum", number(rule.min)}, {"maximum", number(rule.max)}};
    }

    static Json pair(const Rule& rule) {
        return {{"type", "array"}, {"items", bounded("number", rule)}, {"minItems", 2}, {"maxItems", 2}};
    }

    template <class Value>
    static Json schema(const std::string& name, const Rule& rule) {
        if constexpr (Described<Value>) return object<Value>(name);
        if constexpr (Named<Value>) return {{"enum", names_of(Value{})}};
        if constexpr (std::same_as<Value, double>) return bounded("number", rule);
        if constexpr (std::same_as<Value, int>) return bounded("integer", rule);
        if constexpr (std::same_as<Value, bool>) return {{"type", "boolean"}};
        if constexpr (std::same_as<Value, Color>) return {{"$ref", "#/definitions/color"}};
        if constexpr (std::same_as<Value, Vector>) return pair(rule);
        if constexpr (std::same_as<Value, Range>) return {{"anyOf", {bounded("number", rule), pair(rule)}}};
        if constexpr (std::same_as<Value, std::string>) {
            return text(name);
        } else if constexpr (requires(Value list) { list.front(); }) {
            const Json items = schema<typename Value::value_type>(name, {});
            return {{"type", "array"}, {"maxItems", number(rule.max)}, {"items", items}};
        } else if constexpr (requires(Value optional) { optional.has_value(); }) {
            return {{"anyOf", {schema<typename Value::value_type>(name, rule), {{"type", "null"}}}}};
        }
    }

    static Json text(const std::string& name) {
        Json schema{{"type", "string"}, {"maxLength", max_text_bytes}};
        if (name == "mode") {
            for (const game::ModeEntry& mode : game::modes()) schema["enum"].push_back(mode.defaults.name);
        }
        if (name == "bonus" || name == "drops") schema["$ref"] = "#/definitions/bonus";
        return schema;
    }

    template <Described Object>
    static Json object(const std::string& heading) {
        std::map<std::string, Row> rows = rows_under(heading);
        Json result{{"type", "object"}, {"additionalProperties", false}};
        const Object defaults;
        for_each_key<Object>([&]<class Value>(const Key<Object, Value>& key) {
            const std::string name{key.name};
            SCOPED_TRACE(heading + ", " + name);
            const auto row = rows.extract(name);
            ASSERT_TRUE(row) << "is missing from the manual";
            EXPECT_EQ(row.mapped().default_value == "required", key.rule.required);

            Json property{{"description", row.mapped().meaning}};
            property.update(schema<Value>(name, key.rule));
            if (key.rule.required) {
                result["required"].push_back(name);
            } else if (!key.rule.derived && !Described<Value>) {
                property["default"] = Json::parse(row.mapped().default_value);
                EXPECT_EQ(property["default"], written(defaults.*key.member));
            }
            result["properties"][name] = property;
        });
        for (const auto& [name, row] : rows) ADD_FAILURE() << heading << ", " << name << " is only in the manual";
        return result;
    }

    template <class Value>
    static Json written(const Value& value) {
        if constexpr (Named<Value>) return names_of(value)[static_cast<std::size_t>(value)];
        if constexpr (std::same_as<Value, Color>) return fmt::format("#{:06x}", value);
        if constexpr (std::same_as<Value, Vector>) return {value.x, value.y};
        if constexpr (std::same_as<Value, Range>) return {value.min, value.max};
        if constexpr (std::is_arithmetic_v<Value> || std::same_as<Value, std::string>) return value;
        if constexpr (requires { value.has_value(); }) return value ? written(*value) : Json();
        return Json::array();
    }
};

Json make_schema() {
    Json schema{{"$schema", "https://json-schema.org/draft/2019-09/schema"}, {"title", "Carom arena"}};
    schema.update(Forms::object<Arena>("Top level"));
    schema["properties"]["$schema"] = {{"type", "string"}};

    Json color{{"pattern", "^#([0-9a-fA-F]{3}){1,2}$"}};
    Json named_color;
    for (const auto& [name, value] : color_names) named_color["enum"].push_back(name);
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
    for (const auto& [name, value] : color_names) expect_named(name);
    for (const std::string_view effect : names_of(Effect{}))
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
