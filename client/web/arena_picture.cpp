#include "client/web/arena_picture.hpp"

#include "client/view/still_picture.hpp"

namespace carom::web {

std::string arena_picture(const arena::Arena& arena) {
    constexpr double width_px = 320;
    view::DrawList list;
    view::draw_still_picture(list, arena, width_px);
    std::string bytes;
    list.write(bytes);
    return bytes;
}

}  // namespace carom::web
