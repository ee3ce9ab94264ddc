package qbash.deploy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The stack's ports, all on 127.0.0.1. They are kept in a file while it is up. */
public final class Ports {
    /** Below the range from which systems pick the ports of outgoing connections, so that none is taken meanwhile. */
    private static final int FIRST = 20_000;

    private static final InetAddress LOOPBACK = InetAddress.ofLiteral("127.0.0.1");
    private static final int LAST = 32_000;
    private static final int COUNT = Part.values().length + 2;

    /** One for each part, in order, then Kafka's controller's, then the public one. */
    private final List<Integer> numbers;

    private Ports(List<Integer> numbers) {
        this.numbers = numbers;
    }

    static Ports pick(int publicPort) {
        Stream<Integer> others = Stream.generate(Ports::anyFree)
                .filter(port -> port != publicPort)
                .distinct()
                .limit(COUNT - 1);
        return new Ports(Stream.concat(others, Stream.of(publicPort)).toList());
    }

    static Optional<Ports> load(Home home) {
        return Disk.read(home.run("ports"))
                .map(text -> new Ports(
                        Stream.of(text.split(",")).map(Integer::valueOf).toList()));
    }

    void save(Home home) {
        Disk.write(home.run("ports"), all());
    }

    public static int anyFree() {
        return ThreadLocalRandom.current()
                .ints(FIRST, LAST)
                .filter(Ports::isFree)
                .findFirst()
                .orElseThrow();
    }

    static boolean isFree(int port) {
        try (ServerSocket probe = new ServerSocket()) {
            probe.bind(new InetSocketAddress(LOOPBACK, port));
            return true;
        } catch (IOException taken) {
            return false;
        }
    }

    static boolean accepts(int port) {
        try (Socket probe = new Socket()) {
            probe.connect(new InetSocketAddress(LOOPBACK, port), 1000);
            return true;
        } catch (IOException refused) {
            return false;
        }
    }

    /** A part's own port. The gateway's is its internal one. */
    public int of(Part part) {
        return numbers.get(List.of(Part.values()).indexOf(part));
    }

    public String url(Part part) {
        return "http://127.0.0.1:" + of(part);
    }

    public int publicPort() {
        return numbers.getLast();
    }

    int kafkaController() {
        return numbers.get(COUNT - 2);
    }

    String all() {
        return numbers.stream().map(String::valueOf).collect(Collectors.joining(","));
    }
}
