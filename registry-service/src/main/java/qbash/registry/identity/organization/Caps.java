package qbash.registry.identity.organization;

import org.jspecify.annotations.Nullable;

/** What an organization allows itself. One that is missing is no limit. */
public record Caps(
        @Nullable Long monthlyModelTokens, @Nullable Long storedFilesMb) {

    public static final Caps NONE = new Caps(null, null);
}
