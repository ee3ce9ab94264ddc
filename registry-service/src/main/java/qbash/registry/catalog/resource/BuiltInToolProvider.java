package qbash.registry.catalog.resource;

import java.util.List;
import qbash.contracts.model.Agent;
import qbash.contracts.operation.Tool;
import qbash.contracts.packages.Preset;
import qbash.contracts.packages.ToolPackage;

/** The definitions of the tools that work on qbash itself, for the packages that serve them. */
public interface BuiltInToolProvider {
    /** What a custom server can add. Together they are the official server. */
    List<BuiltInToolGroup> groups();

    /** What the official server, or one of the narrower ones, serves. */
    ToolPackage preset(Preset preset);

    /** With which an agent puts a question to whoever started its run. */
    Tool askQuestion();

    /** What {@code qbash.once} and {@code qbash.sleep} call. */
    List<Tool> checkpointTools();

    /** What a stored agent and its runner call for its conversation, plan, notes and files. */
    List<Tool> agentTools(Agent agent);

    Tool answerQuestion();

    Tool readFile();

    /** All that a turn of the builder can call, besides its model. */
    List<Tool> builderTools();
}
