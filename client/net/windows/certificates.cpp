// In this order, since OpenSSL undoes those of their macros that clash with its names.
#include <windows.h>

#include <wincrypt.h>

#include <openssl/ssl.h>

#include <cstdlib>
#include <memory>
#include <string>

#include "client/net/certificates.hpp"

namespace carom::client {
namespace {

template <class Object, auto release>
using Owned = std::unique_ptr<Object, decltype([](Object* object) { release(object); })>;

void close_store(HCERTSTORE store) { CertCloseStore(store, 0); }

using WindowsCertificate = Owned<const CERT_CONTEXT, CertFreeCertificateContext>;

WindowsCertificate add_to_store(HCERTSTORE store, X509* certificate) {
    unsigned char* bytes = nullptr;
    const int size = i2d_X509(certificate, &bytes);
    PCCERT_CONTEXT added = nullptr;
    if (size > 0)
        CertAddEncodedCertificateToStore(store, X509_ASN_ENCODING, bytes, size, CERT_STORE_ADD_ALWAYS, &added);
    OPENSSL_free(bytes);
    return WindowsCertificate{added};
}

// The root that Windows finds for a server's certificates, if it trusts them. Its store cannot just be copied: a root
// is downloaded only when a chain first needs it, and some are there but distrusted.
Owned<X509, X509_free> trusted_root_of(X509_STORE_CTX* check) {
    const Owned<void, close_store> sent{CertOpenStore(CERT_STORE_PROV_MEMORY, 0, 0, 0, nullptr)};
    const WindowsCertificate leaf = add_to_store(sent.get(), X509_STORE_CTX_get0_cert(check));
    STACK_OF(X509)* const others = X509_STORE_CTX_get0_untrusted(check);
    for (int index = 0; index < sk_X509_num(others); ++index) add_to_store(sent.get(), sk_X509_value(others, index));

    std::string server_use = szOID_PKIX_KP_SERVER_AUTH;
    char* uses = server_use.data();
    CERT_CHAIN_PARA wanted{.cbSize = sizeof wanted, .RequestedUsage = {USAGE_MATCH_TYPE_AND, {1, &uses}}};
    PCCERT_CHAIN_CONTEXT found = nullptr;
    if (!leaf || !CertGetCertificateChain(nullptr, leaf.get(), nullptr, sent.get(), &wanted, 0, nullptr, &found))
        return {};
    const Owned<const CERT_CHAIN_CONTEXT, CertFreeCertificateChain> chain{found};
    // OpenSSL checks the dates too, and then says what is wrong.
    if ((chain->TrustStatus.dwErrorStatus & ~DWORD{CERT_TRUST_IS_NOT_TIME_VALID}) != 0) return {};

    const CERT_SIMPLE_CHAIN& path = *chain->rgpChain[0];
    const CERT_CONTEXT& root = *path.rgpElement[path.cElement - 1]->pCertContext;
    const unsigned char* bytes = root.pbCertEncoded;
    return Owned<X509, X509_free>{d2i_X509(nullptr, &bytes, static_cast<long>(root.cbCertEncoded))};
}

// The root is trusted for this one check, since Windows may refuse another chain that ends in it.
int verify(X509_STORE_CTX* check, void* /*unused*/) {
    const auto root = trusted_root_of(check);
    const Owned<STACK_OF(X509), [](STACK_OF(X509) * stack) { sk_X509_free(stack); }> roots{sk_X509_new_null()};
    if (root && sk_X509_push(roots.get(), root.get()) > 0) X509_STORE_CTX_set0_trusted_stack(check, roots.get());
    return X509_verify_cert(check);
}

}  // namespace

// Not OpenSSL's default paths: on Windows those are folders that any user may make.
void trust_system_certificates(SSL_CTX* context) {
    if (const char* const file = std::getenv("SSL_CERT_FILE")) SSL_CTX_load_verify_file(context, file);
    SSL_CTX_set_cert_verify_callback(context, verify, nullptr);
}

}  // namespace carom::client
