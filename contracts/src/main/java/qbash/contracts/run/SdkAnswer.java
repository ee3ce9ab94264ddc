package qbash.contracts.run;

import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.HttpFailure;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.JsonText;

/**
 * What came of an {@link SdkCall}.
 *
 * @param http how an upstream answered, if that is the error
 * @param blocked whether it was a preview's write, and so was not made
 * @param held whether it waits for a person's approval, and is to be asked for again
 * @param childId the run that it started. From the gateway, that is still for the runner to carry out
 * @param view for an agent, the page of an MCP App that came in the result
 */
public record SdkAnswer(
        @Nullable JsonText value,
        @Nullable String error,
        @Nullable HttpFailure http,
        boolean blocked,
        boolean held,
        @Nullable UUID childId,
        @Nullable String view) {
    public static final SdkAnswer HELD = new SdkAnswer(null, null, null, false, true, null, null);
    public static final SdkAnswer BLOCKED = new SdkAnswer(null, null, true, null);

    public SdkAnswer(@Nullable JsonText value, @Nullable String error, boolean blocked, @Nullable UUID childId) {
        this(value, error, null, blocked, false, childId, null);
    }

    public static SdkAnswer of(JsonText value) {
        return new SdkAnswer(value, null, false, null);
    }

    public static SdkAnswer failed(String error) {
        return failed(error, null);
    }

    /** The broker answers a refusal as a server would. For any other failure it hangs up, as a network would. */
    public static SdkAnswer ofBrokered(QbashException failure) {
        boolean refused = failure.code().category() == ErrorCode.Category.USER || failure.code() == ErrorCode.TOO_LARGE;
        return refused ? failed(failure.getMessage(), new HttpFailure(403, null)) : failed(failure);
    }

    public static SdkAnswer failed(QbashException failure) {
        String doubt = failure.code() == ErrorCode.REPLY_LOST ? " The call's outcome is unknown." : "";
        return failed(failure.getMessage() + doubt);
    }

    public static SdkAnswer failed(String error, @Nullable HttpFailure http) {
        return new SdkAnswer(null, error, http, false, false, null, null);
    }

    public SdkAnswer withView(@Nullable String page) {
        return new SdkAnswer(value, error, http, blocked, held, childId, page);
    }
}
