package qbash.memory.passage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.UUID;

/**
 * A part of a document that search can point to.
 *
 * @param heading names the sections that it is in, outermost first
 * @param repeated how many characters at the start of its text are the header of a table that began further up
 */
public record Passage(String heading, String text, int repeated) {
    static final Passage EMPTY = new Passage("", "");

    public Passage(String heading, String text) {
        this(heading, text, 0);
    }

    /** Alone, a passage often does not say what it is about. */
    public String inContext(String documentName) {
        return String.join("\n", documentName, heading, text);
    }

    public UUID digest(String documentName) {
        return UUID.nameUUIDFromBytes(inContext(documentName).getBytes(UTF_8));
    }
}
