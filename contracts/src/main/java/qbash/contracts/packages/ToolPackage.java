package qbash.contracts.packages;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import qbash.contracts.guardrail.AttachedGuardrails;
import qbash.contracts.operation.Tool;

/**
 * A list of operations. It holds only those that the person who added them may still use.
 *
 * @param toolSearch whether clients are given a few tools that find and call the rest
 * @param ownAccess by a tool's name or a relay's label, the permissions that a token must have been given for it
 */
public record ToolPackage(
        String name,
        String instructions,
        @Nullable Guide guide,
        Waits waits,
        boolean toolSearch,
        List<Tool> tools,
        List<Relay> relays,
        Map<String, List<String>> ownAccess,
        AttachedGuardrails guardrails) {
    /** The Redis channel on which the registry publishes an organization's id, once a change of its is sure to show. */
    public static final String CHANGED_CHANNEL = "qbash:organizations:changed";

    public ToolPackage(
            String name,
            String instructions,
            @Nullable Guide guide,
            Waits waits,
            boolean toolSearch,
            List<Tool> tools,
            List<Relay> relays) {
        this(name, instructions, guide, waits, toolSearch, tools, relays, Map.of(), AttachedGuardrails.NONE);
    }

    public ToolPackage needing(Map<String, List<String>> permissions) {
        return new ToolPackage(name, instructions, guide, waits, toolSearch, tools, relays, permissions, guardrails);
    }

    public ToolPackage guardedBy(AttachedGuardrails attached) {
        return new ToolPackage(name, instructions, guide, waits, toolSearch, tools, relays, ownAccess, attached);
    }

    /** The tools and relays that a token with these permissions does not get, in order. */
    public List<String> withheldFrom(Set<String> consent) {
        return ownAccess.entrySet().stream()
                .filter(needed -> !consent.containsAll(needed.getValue()))
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
    }

    /** What clients must read first. The token proves that they have, and is new after every edit of the text. */
    public record Guide(String text, String token) {}

    /**
     * How long calls wait for a run.
     *
     * @param callSeconds how long a call waits before it hands back an execution id, and the most that anything waits
     * @param statusSeconds how long {@code check_task_status} waits when it is not told
     */
    public record Waits(int callSeconds, int statusSeconds) {
        /** For a call's {@code wait_seconds}, which may be missing. */
        public int seconds(@Nullable Double asked) {
            return (int) Math.min(callSeconds, asked == null ? statusSeconds : asked);
        }
    }

    /** A package that no MCP client sees. */
    public static ToolPackage bare(String name, int waitSeconds, List<Tool> tools) {
        return new ToolPackage(name, "", null, new Waits(waitSeconds, 0), false, tools, List.of());
    }
}
