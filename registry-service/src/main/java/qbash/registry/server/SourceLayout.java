package qbash.registry.server;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import qbash.common.operation.Operation;
import qbash.registry.naming.ToolNames;
import qbash.registry.organization.Member;
import qbash.registry.resource.OperationSource;
import qbash.registry.resource.Place;

/** Lays out a server's sources anew. A tool that is served already keeps its name, whatever is added around it. */
final class SourceLayout {
    private static final int SAFE_NAME_LENGTH = 40;

    record Request(OperationSource source, ToolChoice choice, Place place) {}

    private record Wish(UUID resourceId, String operation, String wantedName) {}

    private final Member editor;
    private final Map<UUID, ServerSource> before = new HashMap<>();
    private final Map<Wish, String> namesBefore = new HashMap<>();
    private final ToolNames names = new ToolNames();

    private SourceLayout(Member editor, List<ServerSource> present) {
        this.editor = editor;
        for (ServerSource source : present) {
            before.put(source.resourceId(), source);
            source.served()
                    .forEach(tool ->
                            namesBefore.put(wish(source.resourceId(), source.choice(), tool.operation()), tool.name()));
        }
    }

    static List<ServerSource> arrange(Member editor, List<ServerSource> present, List<Request> requests) {
        SourceLayout layout = new SourceLayout(editor, present);
        requests.forEach(layout::keepNames);
        return requests.stream().map(layout::place).toList();
    }

    private void keepNames(Request request) {
        for (Operation operation : request.choice().select(request.source().operations())) {
            String name = namesBefore.get(wish(request.source().id(), request.choice(), operation.name()));
            if (name != null) {
                names.keep(name);
            }
        }
    }

    private ServerSource place(Request request) {
        UUID id = request.source().id();
        List<ServerSource.Served> served = request
                .choice()
                .select(request.source().operations())
                .stream()
                .map(operation ->
                        new ServerSource.Served(operation.name(), operation.writes(), name(request, operation)))
                .toList();
        ServerSource earlier = before.get(id);
        // Whoever widens a source puts their own access behind it.
        UUID adder = earlier != null && abilities(earlier.served()).containsAll(abilities(served))
                ? earlier.addedBy()
                : editor.personId();
        return new ServerSource(id, adder, request.choice(), served);
    }

    private String name(Request request, Operation operation) {
        OperationSource source = request.source();
        Wish wish = wish(source.id(), request.choice(), operation.name());
        String name = namesBefore.get(wish);
        if (name == null) {
            name = names.assign(wish.wantedName(), source.kind() + "/" + source.name() + "/" + operation.name());
        }
        if (name.length() > SAFE_NAME_LENGTH) {
            request.place()
                    .warn("the tool name '%s' is over %d characters, and some clients drop such tools"
                            .formatted(name, SAFE_NAME_LENGTH));
        }
        return name;
    }

    private static Set<String> abilities(List<ServerSource.Served> served) {
        return served.stream()
                .map(tool -> tool.writes() + "/" + tool.operation())
                .collect(Collectors.toSet());
    }

    private static Wish wish(UUID resourceId, ToolChoice choice, String operation) {
        return new Wish(resourceId, operation, choice.wantedName(operation));
    }
}
