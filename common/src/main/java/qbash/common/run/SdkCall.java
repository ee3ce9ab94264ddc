package qbash.common.run;

import org.jspecify.annotations.Nullable;
import qbash.common.json.JsonText;
import qbash.common.operation.Source;

/**
 * A call from a task's code, as the runner passes it to the gateway.
 *
 * @param arguments as text, since only the gateway limits their size before they become a tree
 * @param source the name or id of a bound folder or account; may be left out when only one is bound
 */
public record SdkCall(int step, Source.Kind kind, @Nullable String source, String operation, JsonText arguments) {}
