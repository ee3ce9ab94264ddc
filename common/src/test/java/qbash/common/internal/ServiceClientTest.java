package qbash.common.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerRequest;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;

@Timeout(60)
class ServiceClientTest {
    private final Vertx vertx = Vertx.vertx();

    @AfterEach
    void close() {
        Blocking.await(vertx.close());
    }

    @Test
    void anUploadThatBreaksOffDoesNotArriveAsWhole() throws IOException {
        CompletableFuture<Void> begun = new CompletableFuture<>();
        CompletableFuture<Boolean> whole = new CompletableFuture<>();
        ServiceClient client = clientOf(request -> {
            begun.complete(null);
            request.body().onComplete(body -> whole.complete(body.succeeded()));
        });
        int relay = serve(request -> client.post("/", "").upload(request.pause()));

        try (Socket sender = new Socket(InetAddress.getLoopbackAddress(), relay)) {
            sender.getOutputStream()
                    .write("POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 100\r\n\r\nhalf"
                            .getBytes(StandardCharsets.UTF_8));
            begun.join();
        }

        assertThat(whole.join()).isFalse();
    }

    @Test
    void aProxysOwnErrorIsAnOutage() {
        ServiceClient client =
                clientOf(request -> request.response().setStatusCode(502).end("{\"message\": \"no upstream\"}"));

        assertThatThrownBy(() -> Blocking.await(client.get("/").send()))
                .isInstanceOfSatisfying(
                        QbashException.class,
                        failure -> assertThat(failure.code()).isEqualTo(ErrorCode.UNAVAILABLE));
    }

    private ServiceClient clientOf(Handler<HttpServerRequest> server) {
        return new ServiceClient(
                vertx, Service.REGISTRY, URI.create("http://127.0.0.1:" + serve(server)), "key", _ -> {});
    }

    private int serve(Handler<HttpServerRequest> server) {
        return Blocking.await(vertx.createHttpServer().requestHandler(server).listen(0, "127.0.0.1"))
                .actualPort();
    }
}
