package qbash.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Python packages for a test's own index. */
public final class Wheels {

    private Wheels() {}

    /** Version 1.0 of a package that has one empty module. */
    public static byte[] empty(String name) throws IOException {
        String info = name + "-1.0.dist-info/";
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> entry : Map.of(
                            name + ".py",
                            "",
                            info + "METADATA",
                            "Metadata-Version: 2.1\nName: %s\nVersion: 1.0\n".formatted(name),
                            info + "WHEEL",
                            "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
                            info + "RECORD",
                            "%s.py,,\n%sRECORD,,\n".formatted(name, info))
                    .entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue().getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }
}
