package qbash.contracts.credential;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.stream.Stream;

/** What a token may be narrowed to. */
public enum Scope {
    /** Connect to servers, call their tools, and run tasks. */
    TOOLS_CALL("mcp:tools:call"),
    API_READ("api:read"),
    /** Includes reading. */
    API_WRITE("api:write"),
    /** Use the App Builder server, which saves apps and their tasks. */
    APPS_BUILD("apps:build");

    private final String word;

    Scope(String word) {
        this.word = word;
    }

    /** The mapper's naming of enums would otherwise win over {@link JsonValue} when reading. */
    @JsonCreator
    static Scope of(String word) {
        return Stream.of(values())
                .filter(scope -> scope.word.equals(word))
                .findFirst()
                .orElseThrow();
    }

    @JsonValue
    @Override
    public String toString() {
        return word;
    }
}
