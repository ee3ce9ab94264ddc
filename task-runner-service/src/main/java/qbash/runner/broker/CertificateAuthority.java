package qbash.runner.broker;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.SecureRandom;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509ExtensionUtils;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import qbash.contracts.network.TrustedCertificates;

/** Vouches for any host, to this runner's sandboxes alone. Its key is made at its first use, and is only ever in the runner's memory. */
final class CertificateAuthority {
    private static final X500Name NAME = new X500Name("CN=qbash broker");
    private static final char[] NO_PASSWORD = new char[0];
    private static final int MAX_HOSTS_KEPT = 1_000;

    private final KeyPair ownKey;
    private final KeyPair hostsKey;
    private final X509Certificate certificate;
    private final Path file;
    private final Cache<String, SSLContext> contexts =
            Caffeine.newBuilder().maximumSize(MAX_HOSTS_KEPT).build();

    CertificateAuthority() {
        try {
            KeyPairGenerator keys = KeyPairGenerator.getInstance("EC");
            keys.initialize(256);
            ownKey = keys.generateKeyPair();
            hostsKey = keys.generateKeyPair();
            certificate = sign(begin(NAME, ownKey)
                    .addExtension(Extension.basicConstraints, true, new BasicConstraints(0))
                    .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign)));
            file = Files.createTempFile("qbash-python-authority-", ".pem");
            file.toFile().deleteOnExit();
        } catch (IOException | GeneralSecurityException | OperatorCreationException e) {
            throw new IllegalStateException("The broker's authority cannot be made", e);
        }
    }

    /** It is written again if something that tidies the temporary folder has taken it. */
    synchronized Path file() {
        try {
            if (file.toFile().length() == 0) {
                Files.writeString(file, TrustedCertificates.pem(certificate));
                Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
            }
            return file;
        } catch (IOException e) {
            throw new IllegalStateException("The broker's certificate cannot be written", e);
        }
    }

    SSLContext contextFor(String host) {
        return contexts.get(host, _ -> {
            try {
                KeyStore store = KeyStore.getInstance("JKS");
                store.load(null, null);
                store.setKeyEntry(
                        "host", hostsKey.getPrivate(), NO_PASSWORD, new Certificate[] {issue(host), certificate});
                KeyManagerFactory keys = KeyManagerFactory.getInstance("SunX509");
                keys.init(store, NO_PASSWORD);
                SSLContext context = SSLContext.getInstance("TLS");
                context.init(keys.getKeyManagers(), new TrustManager[0], null);
                return context;
            } catch (IOException | GeneralSecurityException | OperatorCreationException e) {
                throw new IllegalStateException("A host's certificate cannot be made", e);
            }
        });
    }

    private X509Certificate issue(String host) throws IOException, GeneralSecurityException, OperatorCreationException {
        String bare = host.replaceAll("[\\[\\]]", "");
        int kind = NetUtil.isValidIpV4Address(bare) || NetUtil.isValidIpV6Address(bare)
                ? GeneralName.iPAddress
                : GeneralName.dNSName;
        return sign(begin(new X500Name("CN=qbash broker host"), hostsKey)
                .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(new GeneralName(kind, bare)))
                .addExtension(Extension.extendedKeyUsage, false, new ExtendedKeyUsage(KeyPurposeId.id_kp_serverAuth)));
    }

    /** Python's strict checks want both identifiers. */
    private X509v3CertificateBuilder begin(X500Name subject, KeyPair key) throws IOException, GeneralSecurityException {
        JcaX509ExtensionUtils identifiers = new JcaX509ExtensionUtils();
        Instant now = Instant.now();
        return new JcaX509v3CertificateBuilder(
                        NAME,
                        new BigInteger(120, new SecureRandom()),
                        Date.from(now.minus(Duration.ofDays(1))),
                        Date.from(now.plus(Duration.ofDays(3650))),
                        subject,
                        key.getPublic())
                .addExtension(
                        Extension.subjectKeyIdentifier, false, identifiers.createSubjectKeyIdentifier(key.getPublic()))
                .addExtension(
                        Extension.authorityKeyIdentifier,
                        false,
                        identifiers.createAuthorityKeyIdentifier(ownKey.getPublic()));
    }

    private X509Certificate sign(X509v3CertificateBuilder builder)
            throws GeneralSecurityException, OperatorCreationException {
        return new JcaX509CertificateConverter()
                .getCertificate(
                        builder.build(new JcaContentSignerBuilder("SHA256withECDSA").build(ownKey.getPrivate())));
    }
}
