package qbash.memory.document;

import java.util.UUID;

/** The event, within its transaction, that a document no longer says what it did, or has been archived. */
public record ContentChanged(UUID documentId, boolean archived) {}
