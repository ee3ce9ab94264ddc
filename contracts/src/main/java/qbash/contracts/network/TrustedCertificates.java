package qbash.contracts.network;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** The JVM's certificate authorities, and those of the operator's own. */
public final class TrustedCertificates {
    private TrustedCertificates() {}

    public static X509TrustManager including(Optional<Path> pem) {
        try {
            if (pem.isEmpty()) {
                return managerOf(null);
            }
            List<Certificate> all = new ArrayList<>(publicAuthorities());
            try (InputStream in = Files.newInputStream(pem.get())) {
                all.addAll(CertificateFactory.getInstance("X.509").generateCertificates(in));
            }
            return only(all);
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalStateException(
                    "QBASH_OUTBOUND_TRUSTED_CERTIFICATES must name a PEM file of certificates.", e);
        }
    }

    public static List<Certificate> publicAuthorities() throws GeneralSecurityException {
        return List.of(managerOf(null).getAcceptedIssuers());
    }

    public static X509TrustManager only(List<Certificate> authorities) throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        for (Certificate certificate : authorities) {
            store.setCertificateEntry(Integer.toString(store.size()), certificate);
        }
        return managerOf(store);
    }

    public static String pem(Certificate... certificates) {
        StringBuilder pem = new StringBuilder();
        try {
            for (Certificate certificate : certificates) {
                pem.append("-----BEGIN CERTIFICATE-----\n")
                        .append(Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(certificate.getEncoded()))
                        .append("\n-----END CERTIFICATE-----\n");
            }
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
        return pem.toString();
    }

    private static X509TrustManager managerOf(@Nullable KeyStore store) throws GeneralSecurityException {
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        return (X509TrustManager) trust.getTrustManagers()[0];
    }
}
