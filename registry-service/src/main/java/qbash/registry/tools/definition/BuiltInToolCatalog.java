package qbash.registry.tools.definition;

import jakarta.inject.Singleton;
import java.util.List;
import qbash.contracts.model.Agent;
import qbash.contracts.operation.Tool;
import qbash.contracts.packages.Preset;
import qbash.contracts.packages.ToolPackage;
import qbash.registry.catalog.resource.BuiltInToolGroup;
import qbash.registry.catalog.resource.BuiltInToolProvider;

/** Gives the lower layers the tools that this package defines. */
@Singleton
class BuiltInToolCatalog implements BuiltInToolProvider {
    private final List<BuiltInToolGroup> groups = BuiltInToolsets.GROUPS.stream()
            .map(toolset -> new BuiltInToolGroup(toolset.source(), toolset.tools()))
            .toList();

    @Override
    public List<BuiltInToolGroup> groups() {
        return groups;
    }

    @Override
    public ToolPackage preset(Preset preset) {
        return PresetPackages.of(preset);
    }

    @Override
    public Tool askQuestion() {
        return BuiltInToolsets.ASK;
    }

    @Override
    public Tool answerQuestion() {
        return BuiltInToolsets.ANSWER;
    }

    @Override
    public Tool readFile() {
        return BuiltInToolsets.READ_FILE;
    }

    @Override
    public List<Tool> builderTools() {
        return BuiltInToolsets.BUILDER;
    }

    @Override
    public List<Tool> checkpointTools() {
        return BuiltInToolsets.CHECKPOINTS;
    }

    @Override
    public List<Tool> agentTools(Agent agent) {
        return BuiltInToolsets.ofAgent(agent);
    }
}
