package qbash.gateway.edge.rest;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpServerResponse;
import java.util.stream.Stream;
import qbash.gateway.http.Reply;

/** Passes a service's answer on as it comes. */
final class Downloads {
    private Downloads() {}

    /** If either side breaks off, so does the other, so that a part never passes for the whole. */
    static Reply passOn(HttpClientResponse source, HttpServerResponse response, String... headers) {
        copyHeaders(source, response, headers);
        source.pipe().endOnFailure(false).to(response).onFailure(_ -> {
            source.request().reset();
            response.reset();
        });
        return Reply.STREAMED;
    }

    /** With other content in place of its own. */
    static Reply send(HttpClientResponse source, Buffer content, HttpServerResponse response, String... headers) {
        copyHeaders(source, response, headers);
        response.end(content);
        return Reply.STREAMED;
    }

    private static void copyHeaders(HttpClientResponse source, HttpServerResponse response, String... headers) {
        response.putHeader("X-Content-Type-Options", "nosniff").putHeader("Cache-Control", "no-store");
        Stream.of(headers).forEach(name -> response.putHeader(name, source.getHeader(name)));
    }
}
