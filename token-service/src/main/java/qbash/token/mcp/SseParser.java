package qbash.token.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.function.Consumer;

/** Cuts a stream of server-sent events into the data of each event, however the bytes are split into chunks. */
final class SseParser {
    private static final byte[] DATA = "data:".getBytes(UTF_8);

    private final Consumer<byte[]> onEvent;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final ByteArrayOutputStream data = new ByteArrayOutputStream();
    private boolean afterCarriageReturn;

    /** Comments, and the empty events that servers send to prime a stream, are not passed on. */
    SseParser(Consumer<byte[]> onEvent) {
        this.onEvent = onEvent;
    }

    void feed(byte[] chunk) {
        int start = 0;
        for (int at = 0; at < chunk.length; at++) {
            byte next = chunk[at];
            if (next == '\r' || next == '\n') {
                line.write(chunk, start, at - start);
                start = at + 1;
                if (next == '\r' || !afterCarriageReturn) {
                    endLine();
                }
            }
            afterCarriageReturn = next == '\r';
        }
        line.write(chunk, start, chunk.length - start);
    }

    private void endLine() {
        byte[] text = line.toByteArray();
        line.reset();
        if (text.length == 0) {
            byte[] event = data.toByteArray();
            data.reset();
            if (event.length > 1) {
                onEvent.accept(Arrays.copyOf(event, event.length - 1));
            }
        } else if (Arrays.equals(text, 0, Math.min(text.length, DATA.length), DATA, 0, DATA.length)) {
            int start = text.length > DATA.length && text[DATA.length] == ' ' ? DATA.length + 1 : DATA.length;
            data.write(text, start, text.length - start);
            data.write('\n');
        }
    }
}
