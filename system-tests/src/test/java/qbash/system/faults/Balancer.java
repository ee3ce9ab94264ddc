package qbash.system.faults;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;

/** Does as a Kubernetes Service: it gives each new connection to a ready replica, and leaves the old ones where they are. */
final class Balancer implements AutoCloseable {
    private static final InetAddress LOOPBACK = InetAddress.ofLiteral("127.0.0.1");
    private static final int BACKLOG = 1024;

    private final int port;
    private final Supplier<List<Integer>> ready;
    private ServerSocket listener;

    Balancer(int port, Supplier<List<Integer>> ready) {
        this.port = port;
        this.ready = ready;
    }

    /** With no replica it refuses connections, which tells callers that nothing was sent. */
    synchronized void update() {
        if (ready.get().isEmpty()) {
            close();
        } else if (listener == null) {
            try {
                ServerSocket opened = new ServerSocket(port, BACKLOG, LOOPBACK);
                Thread.startVirtualThread(() -> accept(opened));
                listener = opened;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private void accept(ServerSocket from) {
        try {
            while (true) {
                Socket caller = from.accept();
                Thread.startVirtualThread(() -> join(caller));
            }
        } catch (IOException closed) {
            // It listens anew when a replica is ready.
        }
    }

    private void join(Socket caller) {
        List<Integer> ports = ready.get();
        try (caller;
                Socket replica = ports.isEmpty()
                        ? null
                        : new Socket(
                                LOOPBACK, ports.get(ThreadLocalRandom.current().nextInt(ports.size())))) {
            if (replica != null) {
                Thread.startVirtualThread(() -> pour(caller, replica));
                pour(replica, caller);
            }
        } catch (IOException gone) {
            // The replica has died since its last probe, and the caller finds its connection closed.
        }
    }

    private static void pour(Socket from, Socket to) {
        try (to) {
            to.setTcpNoDelay(true);
            from.getInputStream().transferTo(to.getOutputStream());
        } catch (IOException broken) {
            // The end of either side is the end of both.
        }
    }

    @Override
    public synchronized void close() {
        try (ServerSocket _ = listener) {
            listener = null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
