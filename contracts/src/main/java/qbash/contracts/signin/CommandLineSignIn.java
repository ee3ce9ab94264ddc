package qbash.contracts.signin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.interfaces.RSAPublicKey;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;
import java.util.Optional;
import javax.crypto.Cipher;

/**
 * How {@code qbash login} gets a platform key from a browser. The command puts a public key in the link, and the page
 * encrypts the platform key with it. So what passes through the browser's history or a clipboard opens nothing.
 */
public final class CommandLineSignIn {
    public static final String PATH = "/sign-in/command-line";
    public static final String PUBLIC_KEY = "public_key";
    public static final String PORT = "port";
    public static final String CODE = "code";

    private static final String TRANSFORMATION = "RSA/ECB/OAEPWithSHA-256AndMGF1Padding";
    private static final int KEY_BITS = 2048;

    private CommandLineSignIn() {}

    public static KeyPair newKeys() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
            generator.initialize(KEY_BITS);
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    public static String write(PublicKey key) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(key.getEncoded());
    }

    public static Optional<PublicKey> readPublicKey(String text) {
        try {
            PublicKey key = KeyFactory.getInstance("RSA")
                    .generatePublic(
                            new X509EncodedKeySpec(Base64.getUrlDecoder().decode(text)));
            return Optional.of(key)
                    .filter(_ ->
                            key instanceof RSAPublicKey rsa && rsa.getModulus().bitLength() == KEY_BITS);
        } catch (GeneralSecurityException | IllegalArgumentException malformed) {
            return Optional.empty();
        }
    }

    public static String encrypt(String platformKey, PublicKey key) {
        try {
            return Base64.getUrlEncoder()
                    .withoutPadding()
                    .encodeToString(cipher(Cipher.ENCRYPT_MODE, key).doFinal(platformKey.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Nothing, if the code was not made for this key. */
    public static Optional<String> decrypt(String code, PrivateKey key) {
        try {
            return Optional.of(new String(
                    cipher(Cipher.DECRYPT_MODE, key)
                            .doFinal(Base64.getUrlDecoder().decode(code)),
                    UTF_8));
        } catch (GeneralSecurityException | IllegalArgumentException foreign) {
            return Optional.empty();
        }
    }

    private static Cipher cipher(int mode, Key key) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance(TRANSFORMATION);
        cipher.init(mode, key);
        return cipher;
    }
}
