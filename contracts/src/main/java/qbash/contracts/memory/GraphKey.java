package qbash.contracts.memory;

import java.util.UUID;

public record GraphKey(UUID organizationId, UUID graphId) {}
