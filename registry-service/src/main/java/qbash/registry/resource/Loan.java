package qbash.registry.resource;

import java.util.UUID;

/** One member's access to one source, put behind a server's tools or a task's script. */
public record Loan(UUID resourceId, UUID lenderId) {}
