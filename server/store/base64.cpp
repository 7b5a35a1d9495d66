#include "server/store/base64.hpp"

#include <openssl/evp.h>

// OpenSSL's codec, because libsodium's takes constant time and is several times slower for it.
namespace carom::server::store {

std::string to_base64(std::string_view bytes) {
    std::string text((bytes.size() + 2) / 3 * 4, '\0');
    EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()), reinterpret_cast<const unsigned char*>(bytes.data()),
                    static_cast<int>(bytes.size()));
    return text;
}

std::string from_base64(std::string_view text) {
    std::string bytes(text.size() / 4 * 3, '\0');
    const int size =
        EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                        reinterpret_cast<const unsigned char*>(text.data()), static_cast<int>(text.size()));
    if (size <= 0) return {};
    const int padding = text.ends_with("==") ? 2 : static_cast<int>(text.ends_with('='));
    bytes.resize(static_cast<std::size_t>(size - padding));
    return bytes;
}

}  // namespace carom::server::store
