package qbash.memory.model;

import io.smallrye.config.SmallRyeConfigBuilder;
import qbash.contracts.network.OutboundNetwork;

/** Fetches the model into its cache without starting the service, so that an image can hold it. */
final class ModelDownload {
    private ModelDownload() {}

    static void main() {
        ModelFiles.obtain(
                new SmallRyeConfigBuilder()
                        .addDefaultInterceptors()
                        .addSystemSources()
                        .withMapping(ModelSettings.class)
                        .build()
                        .getConfigMapping(ModelSettings.class),
                OutboundNetwork.from(System.getenv()));
    }
}
