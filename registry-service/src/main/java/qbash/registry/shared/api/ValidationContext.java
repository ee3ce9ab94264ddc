package qbash.registry.shared.api;

import com.fasterxml.jackson.core.JsonPointer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.error.Violation;

/** A position in the document being saved. Faults are collected, not thrown, so that the author sees them all at once. */
public final class ValidationContext {
    private final JsonPointer pointer;
    private final Map<Violation, ErrorCode> errors;
    private final List<Violation> warnings;

    public ValidationContext() {
        this(JsonPointer.empty(), new LinkedHashMap<>(), new ArrayList<>());
    }

    private ValidationContext(JsonPointer pointer, Map<Violation, ErrorCode> errors, List<Violation> warnings) {
        this.pointer = pointer;
        this.errors = errors;
        this.warnings = warnings;
    }

    public ValidationContext at(String key) {
        return new ValidationContext(pointer.appendProperty(key), errors, warnings);
    }

    /** Visits the items of the list under a key, each with its own position. */
    public <T> void each(String key, List<T> items, BiConsumer<T, ValidationContext> visit) {
        for (int index = 0; index < items.size(); index++) {
            visit.accept(items.get(index), at(key).at(Integer.toString(index)));
        }
    }

    /** Rejects each item of the list under a key that has the identity of an earlier one. */
    public <T> void rejectRepeats(String key, List<T> items, Function<T, String> identity) {
        Set<String> seen = new HashSet<>();
        each(key, items, (item, validation) -> {
            if (!seen.add(identity.apply(item))) {
                validation.reject("'%s' is listed twice".formatted(identity.apply(item)));
            }
        });
    }

    public void checkName(String name) {
        if (name.isBlank() || !name.equals(name.strip()) || name.chars().anyMatch(Character::isISOControl)) {
            at("name").reject("must be one line, with no space at either end");
        }
    }

    public void reject(String detail) {
        reject(ErrorCode.INVALID_REQUEST, detail);
    }

    public void forbid(String detail) {
        reject(ErrorCode.FORBIDDEN, detail);
    }

    public void reject(ErrorCode code, String detail) {
        errors.put(violation(detail), code);
    }

    public Violation violation(String detail) {
        return new Violation(pointer.toString(), detail);
    }

    public void warn(String detail) {
        warnings.add(violation(detail));
    }

    public void warn(String code, String detail) {
        warnings.add(new Violation(pointer.toString(), detail, code));
    }

    /** Throws if there is any fault in the whole document, with the code of the first. */
    public void refuseIfFaulty() {
        if (!errors.isEmpty()) {
            List<Violation> faults = List.copyOf(errors.keySet());
            throw new QbashException(
                    errors.values().iterator().next(), "Nothing was changed: " + Violation.join(faults) + ".", faults);
        }
    }

    public List<Violation> warnings() {
        return List.copyOf(warnings);
    }
}
