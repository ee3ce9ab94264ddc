package qbash.runner.backend;

import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.internal.Blocking;
import qbash.common.internal.Service;
import qbash.common.internal.ServiceClient;
import qbash.common.internal.ServiceClients;
import qbash.common.run.SdkAnswer;
import qbash.common.run.SdkCall;

/** Passes a task's SDK calls to the pipeline. The runner adds the attempt's token, which task code never sees. */
@Singleton
public class GatewayClient {
    /** A backstop. The run's own time limit ends a call that takes too long. */
    private static final Duration TIMEOUT = Duration.ofHours(1);

    private static final Duration RETRY_DELAY = Duration.ofSeconds(1);
    private static final int MAX_TRIES = 300;

    private final ServiceClient client;

    GatewayClient(ServiceClients clients) {
        this.client = clients.connect(Service.GATEWAY);
    }

    /** Always gives an answer. Only a call that was surely not carried out is tried again. */
    public SdkAnswer call(String token, SdkCall call, BooleanSupplier stillWanted) {
        for (int tries = 1; ; tries++) {
            try {
                return Blocking.await(client.post("/internal/sdk/calls", call)
                        .header("Authorization", "Bearer " + token)
                        .timeout(TIMEOUT)
                        .receive(SdkAnswer.class));
            } catch (QbashException failure) {
                if (failure.code() != ErrorCode.UNAVAILABLE || tries == MAX_TRIES || !stillWanted.getAsBoolean()) {
                    String doubt = failure.code() == ErrorCode.REPLY_LOST ? " The call's outcome is unknown." : "";
                    return SdkAnswer.failed(failure.getMessage() + doubt);
                }
                Blocking.sleep(RETRY_DELAY);
            }
        }
    }
}
