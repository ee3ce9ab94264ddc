package qbash.memory.source;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import qbash.contracts.text.StoredText;

/** What a change feed has told of a drive so far. A feed names a file's parent and not its path, so that a directory can move with one change. */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
final class FileTree {
    /** A directory has no {@code revision}. {@code detail} is the feed's own. */
    record Node(
            String name,
            String parentId,
            @Nullable String revision,
            @Nullable String detail) {
        Node {
            name = StoredText.clean(name);
        }
    }

    record Placed(String id, String path, Node node) {}

    /** Where the feed goes on. */
    @Nullable
    String cursor;

    private final Map<String, Node> nodes = new HashMap<>();

    void put(String id, Node node) {
        nodes.put(id, node);
        if (nodes.size() > SourceFile.MAX_PER_SOURCE) {
            throw SourceFile.tooMany();
        }
    }

    void remove(String id) {
        nodes.remove(id);
    }

    void clear() {
        cursor = null;
        nodes.clear();
    }

    /** Forgets all that is not below this directory. */
    void keepOnly(String rootId) {
        nodes.keySet().retainAll(below(rootId).stream().map(Placed::id).collect(Collectors.toSet()));
    }

    /** Files and directories. Where several in one directory have the same name, all but one get their id in it. */
    List<Placed> below(String rootId) {
        Map<String, List<String>> children = nodes.keySet().stream()
                .sorted()
                .filter(id -> !id.equals(rootId))
                .collect(Collectors.groupingBy(
                        id -> requireNonNull(nodes.get(id)).parentId()));
        List<Placed> placed = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        BiConsumer<String, String> place = (parentId, directory) -> children.getOrDefault(parentId, List.of())
                .forEach(id -> {
                    Node node = requireNonNull(nodes.get(id));
                    String path = directory + node.name();
                    placed.add(
                            new Placed(id, taken.add(path) ? path : directory + "(" + id + ") " + node.name(), node));
                });
        place.accept(rootId, "");
        for (int next = 0; next < placed.size(); next++) {
            place.accept(
                    placed.get(next).id(), StoredText.clean(placed.get(next).path(), 2_000) + "/");
        }
        return placed;
    }
}
