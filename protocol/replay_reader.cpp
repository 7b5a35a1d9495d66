#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "protocol/binary/replay_records.hpp"
#include "protocol/replay.hpp"
#include "protocol/replay_migration.hpp"

namespace carom::protocol {
namespace {

// An entry in an index takes more memory than its record does in the file, so their number has a limit of its own.
constexpr std::size_t max_index_entries = 500'000;

tl::unexpected<Error> unreadable(std::string message) { return refuse(ErrorCode::bad_message, std::move(message)); }

// The last entry that starts at or before the frame. Every index has one for frame 0.
template <class Entry>
auto entry_for(const std::vector<Entry>& entries, std::size_t frame) {
    return std::ranges::upper_bound(entries, frame, {}, &Entry::frame) - 1;
}

}  // namespace

struct ReplayReader::Record {
    RecordKind kind;
    std::string_view body;
    std::size_t offset, end;
};

Result<ReplayReader> ReplayReader::open(std::string_view file) {
    auto bytes = decompress_replay(file);
    if (!bytes) return tl::unexpected{bytes.error()};
    ReplayReader reader;
    reader.bytes_ = std::move(*bytes);
    return reader.index().and_then([&] { return reader.seek(0); }).map([&] { return std::move(reader); });
}

std::optional<ReplayReader::Record> ReplayReader::record_at(std::size_t offset) const {
    ByteReader in{std::string_view{bytes_}.substr(offset)};
    const std::int64_t head = in.varint();
    const std::string_view body = in.take(static_cast<std::size_t>(head / record_kinds));
    if (!in.ok()) return std::nullopt;
    return Record{static_cast<RecordKind>(head % record_kinds), body, offset, bytes_.size() - in.remaining()};
}

Result<void> ReplayReader::index() {
    auto record = record_at(0);
    if (!record || record->kind != RecordKind::start || !record->body.starts_with(replay_magic)) {
        return unreadable("this is not a Carom replay, or it is cut off before its first frame");
    }
    lineups_.emplace_back();
    for (; record; record = record_at(record->end)) {
        if (record->kind == RecordKind::start && record->body.size() > replay_magic.size()) {
            const int format = static_cast<std::uint8_t>(record->body[replay_magic.size()]);
            if (format > replay_format) {
                return unreadable(fmt::format("this replay has format {}, and this version of Carom reads up to {}",
                                              format, replay_format));
            }
        }
        if (!index_record(*record)) break;
    }
    if (frame_count_ == 0) return unreadable("this replay is cut off before its first frame");
    std::erase_if(marks_, [&](const ReplayMark& mark) { return mark.frame >= frame_count_; });
    return {};
}

bool ReplayReader::index_record(const Record& record) {
    if (marks_.size() + levels_.size() + lineups_.size() + keyframes_.size() > max_index_entries) return false;
    RecordReader in{record.body};
    switch (record.kind) {
        case RecordKind::snapshot:
            cut_off_ = true;
            return index_snapshot(record);
        case RecordKind::arena:
            // A game that carries on after a crash names its arena again.
            if (levels_.empty() || record.body != bytes_.substr(levels_.back().offset, levels_.back().size)) {
                levels_.push_back({frame_count_, record.end - record.body.size(), record.body.size()});
            }
            break;
        case RecordKind::players:
            if (lineups_.back().frame != frame_count_) lineups_.push_back({.frame = frame_count_});
            in.list(lineups_.back().players, max_seats);
            if (in.remaining() > 0) lay_out_departures(in, lineups_.back().players);
            break;
        case RecordKind::mark:
            lay_out(in, marks_.emplace_back(ReplayMark{.frame = frame_count_}));
            if (!in.ok()) marks_.pop_back();  // A newer kind of mark.
            return true;
        case RecordKind::game:
            lay_out(in, kind_.emplace());
            break;
        case RecordKind::clock:
            next_tick_ = in.varint();
            break;
        case RecordKind::end:
            cut_off_ = false;
            break;
        default:
            break;
    }
    return in.ok();
}

bool ReplayReader::index_snapshot(const Record& record) {
    if (levels_.empty()) return false;
    if (is_keyframe(record.body)) keyframes_.push_back({frame_count_, record.offset, next_tick_});
    if (keyframes_.empty() || frame_count_ - keyframes_.back().frame > max_frames_per_keyframe) return false;
    next_tick_ += ticks_per_snapshot;
    ++frame_count_;
    return true;
}

Result<void> ReplayReader::seek(std::size_t frame) {
    frame = std::min(frame, frame_count_ - 1);
    const Keyframe& keyframe = *entry_for(keyframes_, frame);
    if (!next_offset_ || frame < frame_ || frame_ < keyframe.frame) {
        decoder_.expect_tick(keyframe.near_tick);
        next_offset_ = keyframe.offset;
        frame_ = keyframe.frame;
        if (auto decoded = decode_next(); !decoded) return decoded;
    }
    while (frame_ < frame) {
        ++frame_;
        if (auto decoded = decode_next(); !decoded) return decoded;
    }
    return {};
}

Result<void> ReplayReader::decode_next() {
    // Indexing has shown that the frame's record is there and whole.
    Record record = record_at(*next_offset_).value();
    while (record.kind != RecordKind::snapshot) record = record_at(record.end).value();
    next_offset_ = record.end;

    const auto decoded = decoder_.decode(record.body);
    if (decoded && !kind_) migrate_frame();
    if (decoded) return {};
    next_offset_.reset();
    return unreadable(fmt::format("the replay is damaged {:.1f} s in: {}",
                                  static_cast<double>(frame_) / replay_frames_per_s, decoded.error().message));
}

void ReplayReader::migrate_frame() {
    const game::Snapshot before = std::exchange(migrated_, decoder_.snapshot());
    const auto marks = std::ranges::equal_range(marks_, frame_, {}, &ReplayMark::frame);
    add_missing_events(migrated_, before.tick + ticks_per_snapshot == migrated_.tick ? before : decoder_.snapshot(),
                       {marks.begin(), marks.end()});
}

std::size_t ReplayReader::arena_index() const {
    return static_cast<std::size_t>(entry_for(levels_, frame_) - levels_.begin());
}

std::string_view ReplayReader::arena_json() const {
    const Level& level = levels_[arena_index()];
    return std::string_view{bytes_}.substr(level.offset, level.size);
}

const std::vector<Participant>& ReplayReader::players() const { return entry_for(lineups_, frame_)->players; }

}  // namespace carom::protocol
