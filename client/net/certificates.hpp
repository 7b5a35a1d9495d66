#pragma once

#include <openssl/types.h>

namespace carom::client {

// Makes the context trust what the system trusts, and the certificates in $SSL_CERT_FILE.
void trust_system_certificates(SSL_CTX* context);

}  // namespace carom::client
