package qbash.contracts.guardrail;

import java.util.Optional;
import java.util.function.Consumer;

/** Finds the parts of a text that a check is about. */
public interface Finder {
    /** {@code kind} is the word that masks it. */
    record Finding(int start, int end, String kind) {}

    void find(String text, Consumer<Finding> found);

    /** The kind of a field's whole value, if the field's name gives that away. */
    default Optional<String> kindOfField(String name, String value) {
        return Optional.empty();
    }
}
