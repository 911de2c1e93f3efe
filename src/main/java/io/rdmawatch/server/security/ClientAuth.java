package io.rdmawatch.server.security;

import java.util.Map;

/** What the server asks of a client's certificate. */
enum ClientAuth {
    NONE(false, false),
    REQUESTED(false, false),
    ANY_REQUIRED(true, false),
    VERIFIED_IF_GIVEN(false, true),
    VERIFIED(true, true);

    static final Map<String, ClientAuth> BY_NAME = Map.of(
            "NoClientCert", NONE,
            "RequestClientCert", REQUESTED,
            "RequireAnyClientCert", ANY_REQUIRED,
            "RequireClientCert", ANY_REQUIRED,
            "VerifyClientCertIfGiven", VERIFIED_IF_GIVEN,
            "RequireAndVerifyClientCert", VERIFIED);

    final boolean required;
    final boolean verified;

    ClientAuth(boolean required, boolean verified) {
        this.required = required;
        this.verified = verified;
    }
}
