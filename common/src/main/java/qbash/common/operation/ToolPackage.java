package qbash.common.operation;

import java.util.List;

/**
 * A list of operations. It holds only those that the person who added them may still use.
 *
 * @param waitSeconds how long a call waits for a run before it hands back an execution id
 * @param readOnly whether operations that write are refused
 */
public record ToolPackage(String name, String instructions, int waitSeconds, boolean readOnly, List<Tool> tools) {}
