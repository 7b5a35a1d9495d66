#include "server/rooms/look_alikes.hpp"

#include <unicode/uspoof.h>

namespace carom::server {

std::string merge_look_alikes(const std::string& text) {
    static const icu::LocalUSpoofCheckerPointer checker{[] {
        UErrorCode status = U_ZERO_ERROR;
        return uspoof_open(&status);
    }()};
    UErrorCode status = U_ZERO_ERROR;
    icu::UnicodeString skeleton;
    uspoof_getSkeletonUnicodeString(checker.getAlias(), 0, icu::UnicodeString::fromUTF8(text), skeleton, &status);
    std::string merged;
    return skeleton.foldCase().toUTF8String(merged);
}

}  // namespace carom::server
