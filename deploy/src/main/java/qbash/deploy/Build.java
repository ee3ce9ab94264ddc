package qbash.deploy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What the {@code qbash} script leaves in a checkout's {@code .build} folder, or a release archive has in {@code lib}. */
public record Build(Path checkout) {
    /** The checkout that the script, or Maven, has named. */
    public static Build current() {
        if (!isPresent()) {
            throw new StackException(
                    "This needs a checkout or the whole release archive, and has to be started through its ./qbash.");
        }
        return new Build(Path.of(System.getProperty("qbash.checkout")));
    }

    /** It is not, where only the command line has been downloaded. */
    public static boolean isPresent() {
        return System.getProperty("qbash.checkout") != null;
    }

    public Path folder() {
        return checkout.resolve(Files.exists(checkout.resolve("pom.xml")) ? ".build" : "lib");
    }

    /** Builds those of the parts whose sources have changed. */
    public void update(Set<Part> parts) throws IOException, InterruptedException {
        List<String> products =
                parts.stream().flatMap(part -> part.product().stream()).toList();
        if (!products.isEmpty()) {
            List<String> command =
                    new ArrayList<>(List.of(checkout.resolve("qbash").toString(), "build"));
            command.addAll(products);
            CommandRunner.require("build " + String.join(", ", products), command, System.getenv(), "");
        }
    }

    long builtAt(Part part) {
        return folder().resolve(part.product().orElseThrow() + ".stamp")
                .toFile()
                .lastModified();
    }

    /** A program of the toolchain, by its real path: a process that runs as nobody may not see into the checkout. */
    public String tool(String name) {
        try {
            // An unpacked archive may be read-only, so there the script names the toolchain and leaves no link.
            String named = System.getProperty("qbash.tools");
            Path tools = named == null ? Files.readSymbolicLink(folder().resolve("tools")) : Path.of(named);
            return tools.resolve(name.equals("java") ? "lib/jvm/bin" : "bin")
                    .resolve(name)
                    .toString();
        } catch (IOException e) {
            throw new StackException("The toolchain is missing. Run ./qbash up or ./qbash test, which install it.");
        }
    }

    /** A JVM with this one's trust store, sized for a machine that runs the whole stack. */
    public List<String> java(int heapMegabytes) {
        List<String> command = new ArrayList<>(List.of(
                tool("java"),
                "@" + checkout.resolve("deploy/images/jvm.options"),
                "-XX:+UseSerialGC",
                // With less room for new objects, a twelfth of a busy gateway's time goes to collecting them.
                "-Xmn64m",
                "-Xms112m",
                "-Xmx" + heapMegabytes + "m"));
        Optional.ofNullable(System.getProperty("javax.net.ssl.trustStore"))
                .ifPresent(store -> command.add("-Djavax.net.ssl.trustStore=" + store));
        return command;
    }
}
