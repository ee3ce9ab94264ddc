package qbash.memory.document;

import io.quarkus.runtime.configuration.MemorySize;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;

@ConfigMapping(prefix = "qbash.documents")
interface DocumentSettings {
    /** The most content in one document, as UTF-8. */
    @WithDefault("5M")
    MemorySize maxSize();

    /** The most metadata on one document, as JSON. */
    @WithDefault("64K")
    MemorySize maxMetadataSize();
}
