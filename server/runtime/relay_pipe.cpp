#include "server/runtime/relay_pipe.hpp"

#include <utility>

#include "protocol/binary/bytes.hpp"

namespace carom::server {

void RelayRecord::append_to(std::string& records) const {
    protocol::ByteWriter out{records};
    out.byte(static_cast<std::uint8_t>(kind));
    out.varint(number);
    out.varint(detail);
    out.block(bytes);
}

RelayRecord RelayRecord::take(std::string_view& records) {
    protocol::ByteReader in{records};
    const RelayRecord record{static_cast<Kind>(in.byte()), in.varint(), static_cast<int>(in.varint()), in.block()};
    records.remove_prefix(records.size() - in.remaining());
    if (in.ok()) return record;
    return {.detail = static_cast<int>(CloseCode::failed), .bytes = "The room's relay failed."};
}

void Mailbox::put(std::initializer_list<RelayRecord> records) {
    std::string bytes;
    for (const RelayRecord& record : records) record.append_to(bytes);
    put_bytes(bytes);
}

void Mailbox::put_bytes(std::string_view records) {
    const std::scoped_lock lock{mutex_};
    if (records_.empty()) {
        filled_at_ = Clock::now();
        if (wake_) wake_();
    }
    records_ += records;
}

std::string Mailbox::take() {
    const std::scoped_lock lock{mutex_};
    return std::exchange(records_, {});
}

Seconds Mailbox::delay() const {
    const std::scoped_lock lock{mutex_};
    return records_.empty() ? Seconds{} : Clock::now() - filled_at_;
}

void Mailbox::set_reader(Task wake) {
    const std::scoped_lock lock{mutex_};
    wake_ = std::move(wake);
    if (wake_) wake_();
}

void RelayPipe::end(CloseCode code, std::string_view reason) {
    if (has_ended.exchange(true)) return;
    const RelayRecord record{.kind = RelayRecord::Kind::end, .detail = static_cast<int>(code), .bytes = reason};
    to_room.put({record});
    to_relay.put({record});
}

}  // namespace carom::server
