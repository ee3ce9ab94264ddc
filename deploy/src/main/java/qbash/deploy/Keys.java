package qbash.deploy;

import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import java.util.function.Function;

/** The installation's keys and passwords, one to a file, each generated when first needed. */
public final class Keys {
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Home home;

    Keys(Home home) {
        this.home = home;
    }

    /** A password, or a service's key. */
    public String get(String name) {
        return getOrCreate(name, HexFormat.of()::formatHex);
    }

    /** What secrets are encrypted with. Without it they are lost. */
    String encryption() {
        return getOrCreate("encryption", Base64.getEncoder()::encodeToString);
    }

    private String getOrCreate(String name, Function<byte[], String> encode) {
        return Disk.read(home.key(name)).orElseGet(() -> {
            byte[] bits = new byte[32];
            RANDOM.nextBytes(bits);
            String key = encode.apply(bits);
            Disk.write(home.key(name), key + "\n");
            return key;
        });
    }
}
