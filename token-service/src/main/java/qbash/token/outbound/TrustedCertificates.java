package qbash.token.outbound;

import io.vertx.core.net.TrustOptions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** The JVM's certificate authorities, and those of the operator's own. */
final class TrustedCertificates {
    private TrustedCertificates() {}

    static TrustOptions including(Path pem) {
        try (InputStream in = Files.newInputStream(pem)) {
            TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
            trust.init((KeyStore) null);
            List<Certificate> all =
                    new ArrayList<>(List.of(((X509TrustManager) trust.getTrustManagers()[0]).getAcceptedIssuers()));
            all.addAll(CertificateFactory.getInstance("X.509").generateCertificates(in));
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            for (int index = 0; index < all.size(); index++) {
                store.setCertificateEntry(Integer.toString(index), all.get(index));
            }
            trust.init(store);
            return TrustOptions.wrap(trust);
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalStateException(
                    "qbash.outbound.trusted-certificates must name a PEM file of certificates", e);
        }
    }
}
