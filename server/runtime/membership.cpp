#include "server/runtime/membership.hpp"

#include <spdlog/spdlog.h>

#include "server/lobby/lobby.hpp"
#include "server/lobby/password.hpp"
#include "server/runtime/hosted_room.hpp"
#include "server/runtime/notice_board.hpp"

namespace carom::server {
namespace {

constexpr std::chrono::milliseconds slow_message{1};

// Hashing a password is slow on purpose, so only guesses within the address's limit get that far.
protocol::Result<Admission> vet(Lobby& lobby, Quotas& quotas, const std::string& room_id, protocol::Join request,
                                const std::string& address) {
    if (request.password) {
        const auto allowed = quotas.count_guess(address, Clock::now());
        if (!allowed && !request.token) return tl::unexpected{allowed.error()};
        if (!allowed) request.password.reset();  // A token brings its holder back without one.
    }
    auto admission = lobby.admit(room_id, request, address);
    if (request.password && (!admission || admission->password_ok)) quotas.forgive_guess(address);
    return admission;
}

}  // namespace

void Membership::act_on(const protocol::ClientMessage& message) {
    if (!member_) {
        const auto* const request = std::get_if<protocol::Join>(&message);
        return request != nullptr ? join(*request) : peer_.refuse(not_joined());
    }
    if (std::holds_alternative<protocol::Input>(message)) return ask(message);
    const Clock::time_point start = Clock::now();
    ask(message);
    // A restart lays a whole arena out, so after one the other rooms have their turn.
    if (Clock::now() - start > slow_message) hold_messages()([] {});
}

void Membership::ask(const protocol::ClientMessage& message) {
    if (const Refusal refusal = room().receive(*member_, message)) return peer_.refuse(*refusal);
    if (const auto* const request = std::get_if<protocol::SetArena>(&message)) {
        change_arena([this, arena = request->arena] { return services_.lobby.resolve_arena(arena); });
    }
    if (const auto* const request = std::get_if<protocol::ChangeRules>(&message)) {
        change_arena([this, arena = room().state().spec.arena, rules = request->rules] {
            return services_.lobby.change_rules(arena, rules);
        });
    }
    if (const auto* const request = std::get_if<protocol::ChangeSettings>(&message); request && request->password) {
        change_password(*request->password);
    }
}

void Membership::leave_room(Departure departure) {
    const auto member = std::exchange(member_, std::nullopt);
    if (!member) return;
    spdlog::debug("Member {} {} room {}", *member, departure == Departure::left ? "left" : "dropped from",
                  hosted_->id());
    room().disconnect(*member, departure);
}

void Membership::join(protocol::Join request) {
    consult(Lane::joins, [this, request = std::move(request)]() -> Task {
        return [this, request, admission = vet(services_.lobby, services_.quotas, hosted_->id(), request, address_)] {
            const auto member =
                admission.and_then([&](const Admission& it) { return room().join(peer_, request, it); });
            if (!member) return peer_.send_away(member.error());
            member_ = *member;
            spdlog::debug("Member {} ({}) joined room {} from {}", *member, request.name, hosted_->id(), address_);
            for (const std::string& text : services_.notices.current(Clock::now())) {
                peer_.send(
                    text_frame(write_server_message(protocol::Notice{protocol::NoticeCode::announcement, text})));
            }
        };
    });
}

void Membership::change_arena(std::function<protocol::Result<ArenaChoice>()> find) {
    consult(Lane::arenas, [this, find = std::move(find)]() -> Task {
        const auto resolved = find();
        auto charge =
            resolved.and_then([&](const ArenaChoice& it) { return charge_room(services_.quotas, it, address_); });
        if (!charge) return [this, error = charge.error()] { peer_.refuse(error); };
        hosted_->prepare_for(*charge);
        return [this, choice = *resolved, paid = std::make_shared<RoomCharge>(std::move(*charge))] {
            if (const Refusal refusal = room().change_arena(*member_, choice)) return peer_.refuse(*refusal);
            hosted_->replace_charge(std::move(*paid));
        };
    });
}

// Setting a password costs as much as guessing one, and is limited alike.
void Membership::change_password(std::string text) {
    consult(Lane::requests, [this, text = std::move(text)]() -> Task {
        auto password =
            services_.quotas.count_guess(address_, Clock::now()).and_then([&] { return make_password(text); });
        return [this, password = std::move(password)] {
            const Refusal refusal = password ? room().change_password(*member_, *password) : password.error();
            if (refusal) peer_.refuse(*refusal);
        };
    });
}

void Membership::consult(Lane lane, std::function<Task()> work) {
    const auto go_on = hold_messages();
    services_.workers.submit(
        lane, address_, [go_on, work = std::move(work)] { go_on(work()); },
        [this, go_on](const protocol::Error& error) {
            go_on([this, error] { member_ ? peer_.refuse(error) : peer_.send_away(error); });
        });
}

std::function<void(Task)> Membership::hold_messages() {
    add_hold();
    return [self = shared_from_this()](Task next) {
        self->hosted_->post([self, next = std::move(next)] {
            if (self->peer_.is_open()) self->hosted_->guard(next);
            self->end_hold();
        });
    };
}

void Membership::add_hold() {
    ++holds_;
    peer_.hold();
}

void Membership::end_hold() {
    if (--holds_ == 0) peer_.release();
}

// An open peer's room is still there: a room that ends closes its peers first.
Room& Membership::room() const { return *hosted_->room(); }

}  // namespace carom::server
