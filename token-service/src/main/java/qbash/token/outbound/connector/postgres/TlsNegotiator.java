package qbash.token.outbound.connector.postgres;

import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.util.Collections;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import qbash.contracts.connector.PemCertificates;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.network.TrustedCertificates;
import qbash.token.outbound.connector.postgres.DatabaseUrl.SslMode;

/** Encrypts a connection as its {@code sslmode} asks. It never offers a client certificate. */
final class TlsNegotiator {
    private final SSLSocketFactory verifying;
    private final SSLSocketFactory unverifying;

    TlsNegotiator(TrustManager authorities) {
        try {
            verifying = factory(authorities);
            unverifying = factory(new AnyCertificate());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The host's name is only sent and compared, never looked up. */
    SSLSocket over(Socket plain, DatabaseUrl url) throws IOException {
        SSLSocket socket = (SSLSocket) factoryFor(url).createSocket(plain, url.host(), url.port(), true);
        if (url.sslMode() == SslMode.VERIFY_FULL) {
            SSLParameters parameters = socket.getSSLParameters();
            parameters.setEndpointIdentificationAlgorithm("HTTPS");
            socket.setSSLParameters(parameters);
        }
        socket.startHandshake();
        return socket;
    }

    private SSLSocketFactory factoryFor(DatabaseUrl url) throws IOException {
        if (url.caCertificate() == null) {
            return url.sslMode().compareTo(SslMode.VERIFY_CA) >= 0 ? verifying : unverifying;
        }
        List<Certificate> authorities = PemCertificates.parse(url.caCertificate());
        try {
            if (url.sslMode() == SslMode.VERIFY_CA
                    && !Collections.disjoint(keysOf(authorities), keysOf(TrustedCertificates.publicAuthorities()))) {
                throw new QbashException(
                        ErrorCode.INVALID_REQUEST,
                        "The account's 'ca_certificate' holds a public authority, which signs for anyone. Use sslmode=verify-full with it.");
            }
            return factory(TrustedCertificates.only(authorities));
        } catch (GeneralSecurityException e) {
            throw new SSLException(e);
        }
    }

    private static List<PublicKey> keysOf(List<Certificate> certificates) {
        return certificates.stream().map(Certificate::getPublicKey).toList();
    }

    private static SSLSocketFactory factory(TrustManager trust) throws GeneralSecurityException {
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(new KeyManager[0], new TrustManager[] {trust}, null);
        return context.getSocketFactory();
    }

    /** In every Postgres client, {@code prefer} and {@code require} encrypt without asking who the server is. */
    private static final class AnyCertificate implements X509TrustManager {
        @Override
        public void checkServerTrusted(X509Certificate[] chain, String algorithm) {}

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String algorithm) {
            throw new UnsupportedOperationException();
        }

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
